"""The Python examples of the manual run, and the README shows what the model really prints."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
EXAMPLE = re.compile(r"^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "hf_sentcomp/evaluation/metric/README.md"]
# Its examples load corpora that the reader has built.
RUNNABLE = [page for page in PAGES if EXAMPLE.search(page.read_text("utf-8")) and page.name != "datasets.md"]


@pytest.mark.parametrize("page", RUNNABLE, ids=lambda page: str(page.relative_to(ROOT)))
def test_examples_run(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    code = "\n".join(EXAMPLE.findall(page.read_text("utf-8")))
    exec(compile(code, page, "exec"), {})
    printed = capsys.readouterr().out
    assert printed
    assert all(line in printed for line in re.findall(r"^# → (.*)", code, re.MULTILINE))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    assert [link for link in re.findall(r"\]\((?!http|#)([^)#]+)", prose) if not (page.parent / link).exists()] == []
