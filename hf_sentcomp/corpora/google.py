"""The upstream files of Filippova and Altun's (2013) corpus."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hf_sentcomp.corpora.labelling import Candidate, Outcome
from hf_sentcomp.corpora.marks import STOPS
from hf_sentcomp.corpora.resolution import Labelled
from hf_sentcomp.files.text_files import read_lines


def read_google(path: str | Path) -> Iterator[Outcome]:
    """Stream the records of one file, with upstream's own tokens and labels."""
    for number, (line, text) in enumerate(_objects(path), 1):
        try:
            yield _outcome(json.loads(text), f"{Path(path).name}:{number}")
        except json.JSONDecodeError as error:
            raise ValueError(
                f"{path}, line {line + error.lineno - 1}: record {number} is cut short or is not JSON ({error.msg}); "
                "download the file again"
            ) from None
        except (LookupError, TypeError, ValueError) as error:
            raise ValueError(
                f"{path}, line {line}: record {number} is not in the format of Google's corpus ({error!r})"
            ) from None


def _objects(path: str | Path) -> Iterator[tuple[int, str]]:
    """The first line and the text of each object. They are pretty-printed, so only a last brace is not indented."""
    lines: list[str] = []
    for number, line in enumerate(read_lines(path, "utf-8"), 1):
        if lines or line.strip():
            lines.append(line)
        if line.startswith("}"):
            yield number - len(lines) + 1, "".join(lines)
            lines = []
    if lines:
        yield number - len(lines) + 1, "".join(lines)


def _outcome(record: dict[str, Any], name: str) -> Outcome:
    tree, compression = record["source_tree"], record["compression_untransformed"]
    forms = {int(word["id"]): word["form"] for node in tree["node"] for word in node["word"]}
    ids = sorted(forms.keys() - {-1})  # -1 is the root
    kept = {int(edge["child_id"]) for edge in compression["edge"]}
    last = forms[ids[-1]]
    if last in STOPS and compression["text"].endswith(last):  # the train files' edges omit it
        kept.add(ids[-1])
    return Outcome(
        Candidate(
            name, tree["sentence"], record["headline"], is_headline=True, compression=record["compression"]["text"]
        ),
        Labelled([forms[i] for i in ids], [int(i in kept) for i in ids]),
    )
