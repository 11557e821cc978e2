import json
from html.parser import HTMLParser
from types import SimpleNamespace

import pytest

from hf_sentcomp.cli import main
from hf_sentcomp.files.tables import write_table
from hf_sentcomp.syntax.tree import ROOT, Parse

PAIRS = [
    {"sentence": "The old bridge reopened on Monday.", "compressions": ["The bridge reopened."]},
    {"sentence": "Старый мост снова открыт.", "compressions": ["Мост открыт.", "Мост снова открыт."]},
    {"sentence": "Type <script>alert(1)</script> here & wait.", "compressions": ["Type here."]},
]
OUTPUTS = ["The bridge reopened.", "", "<img src=x> Type <script>alert(1)</script>"]


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], {}
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(" ".join(filter(None, [tag, dict(attributes).get("class")])))
        self.open = self.tags[-1]

    def handle_endtag(self, tag):
        self.open = None

    def handle_data(self, data):
        self.text.setdefault(getattr(self, "open", None), []).append(data)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write_table("test.jsonl", ["sentence", "compressions"], PAIRS)
    (tmp_path / "ours.txt").write_text("\r\n".join(OUTPUTS) + "\r\n\r\n", encoding="utf-8-sig")

    def run(*arguments, status=0):
        assert main(["evaluate", *arguments]) == status
        return capsys.readouterr()[status]

    return run


def test_the_table_has_the_baselines_and_counts(run):
    header, *lines = run("test.jsonl", "--outputs", "ours.txt").splitlines()
    rows = {line[:24].strip(): line[24:].split() for line in lines}
    assert header.split() == ["ours", "first", "words", "copy", "gold"]
    assert rows["word F1"][0] == "40.00"  # (1 + 0 + 2/10) / 3
    assert rows["rate in words"][2] == "100.00"
    assert rows["empty (count)"] == ["1", "0", "0"]
    assert rows["not a deletion (count)"] == ["1", "0", "0", "0"]
    assert lines[-1].startswith("sentcomp|version:")


def test_a_table_of_outputs_is_read_and_tested_against_the_first_system(run):
    write_table("ours.csv", ["sentence", "short"], [{**p, "short": o} for p, o in zip(PAIRS, OUTPUTS, strict=True)])
    outputs = ["--outputs", "ours.txt", "--outputs", "ours.csv", "--column", "short"]
    results = json.loads(run("test.jsonl", *outputs, "--json", "-"))
    assert list(results) == ["ours.txt", "ours.csv", "first words", "copy"]
    assert results["ours.csv"]["comparison"]["word_f1"] == {"difference": 0, "interval": [0, 0], "p_value": 1}


def test_a_model_scores_as_a_file_of_its_outputs_does(run, shorten):
    outputs = ({"prediction": shorten(pair["sentence"], max_words=3)["compression"]} for pair in PAIRS)
    write_table("saved.jsonl", ["prediction"], outputs)
    model = ["--model", "bundled", "--max-words", "3", "--parser", "bundled"]
    results = json.loads(run("test.jsonl", *model, "--outputs", "saved.jsonl", "--json", "-"))
    assert list(results)[:2] == ["bundled", "saved"]
    assert {found["difference"] for found in results["saved"]["comparison"].values()} == {0}
    assert results["copy"]["syntax_pass"] == 1


def test_the_page_is_worst_first_and_text_stays_text(run, tmp_path, monkeypatch):
    def parse(sentences):
        return [Parse(s, s, range(ROOT, len(s) - 1), s) for s in sentences]

    monkeypatch.setattr("hf_sentcomp.evaluation.scorer.load_parser", lambda name: SimpleNamespace(parse=parse))
    name = "_$^$&amp"
    (tmp_path / "ours.txt").rename(tmp_path / f"{name}.txt")
    run("test.jsonl", "--outputs", f"{name}.txt", "--parser", "--html", "page.html", "--json", "scores.json")
    page = Page(tmp_path / "page.html")
    assert page.text["h1"] == [f"Evaluation of {name}"]
    assert page.text["h3"] == ["Sentence 2", "Sentence 3", "Sentence 1"]
    assert page.text["del wrong"][1:3] == ["мост", "открыт."]
    assert "<script>alert(1)</script>" in page.text["span wrong"]
    assert "script" not in page.tags
    assert page.tags.count("img") == 2
    assert json.loads((tmp_path / "scores.json").read_text())[name]["gold_syntax_pass"] == 0


@pytest.mark.parametrize(
    ("name", "text", "arguments", "message"),
    [
        ("ours.txt", "a\nb\n", "", "ours.txt has 2 outputs for 3 sentences"),
        ("ours.txt", "a\nb\nc\n\nd", "", "ours.txt has 5 outputs for 3 sentences"),
        ("test.jsonl", '{"sentence": "a b", "compression": " "}', "", "sentence 1, 'a b', has no compression"),
        ("test.jsonl", '{"sentence": "", "compression": "a"}', "", "sentence 1 is empty"),
        ("b.csv", "sentence,compression\nOther text,Other\n", "--outputs b.csv", "b.csv, line 2: the sentence should"),
        ("unused", "", "--ratio 0.5", "--outputs are scored as they are"),
        ("unused", "", "--json ours.txt", "is the input file"),
        ("unused", "", "--json a --html ./a", "are the same file"),
    ],
)
def test_mistakes_are_named(run, tmp_path, name, text, arguments, message):
    (tmp_path / name).write_text(text)
    assert message in run("test.jsonl", "--outputs", "ours.txt", *arguments.split(), status=1)
