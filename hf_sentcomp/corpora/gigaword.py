"""English Gigaword: LDC's SGML, Zhao et al.'s (2018) filter and test labels, and Rush et al.'s (2015) text files."""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

from sentencex import segment

from hf_sentcomp.corpora.labelling import Candidate
from hf_sentcomp.corpora.resolution import Dropped, Labelled
from hf_sentcomp.files.label_lines import read_label_lines
from hf_sentcomp.files.text_files import read_lines
from hf_sentcomp.text.words import word_texts

_OPENING = re.compile(r'<DOC id="([^"]+)"')
_HEADLINE = re.compile(r"<HEADLINE>(.*?)</HEADLINE>", re.DOTALL)
_FIRST_PARAGRAPH = re.compile(r"<TEXT>\s*(?:<P>)?(.*?)</(?:P|TEXT)>", re.DOTALL)
_PLAIN_SENTENCE = re.compile(r"(?:[A-Za-z,. ]|'s\b)+")
_RUSH_SIGNS = {"#": "0", "-lrb-": "(", "-rrb-": ")", "<unk>": "UNK"}


def read_sgml(path: str | Path, wanted: Callable[[str], bool] = bool) -> Iterator[Candidate]:
    """The id, first sentence and headline of each document whose id is `wanted`. What a document lacks is empty."""
    lines: list[str] = []
    start, name = 0, None
    # The corpus is ASCII but for stray bytes, which Latin-1 lets through to the filter.
    for number, line in enumerate(read_lines(path, "latin-1"), 1):
        if opening := _OPENING.match(line):
            if name:
                break
            start, name, lines = number, opening[1], []
        elif name and line.startswith("</DOC>"):
            if wanted(name):
                yield _lead(name, "".join(lines))
            name = None
        elif name:
            lines.append(line)
        elif line.strip():
            raise ValueError(f'{path}, line {number}: expected <DOC id="...">, but found {line.strip()[:60]!r}')
    if name:
        raise ValueError(f"{path}, line {start}: document {name} has no </DOC>; the file is cut short or damaged")


def _lead(name: str, document: str) -> Candidate:
    sentence = next(iter(segment("en", _field(_FIRST_PARAGRAPH, document))), "")
    return Candidate(name, sentence.strip(), _field(_HEADLINE, document), is_headline=True)


def _field(pattern: re.Pattern[str], document: str) -> str:
    found = pattern.search(document)
    return " ".join(html.unescape(found[1]).split()) if found else ""


def zhao_filter(candidate: Candidate) -> Dropped | None:
    """Why Zhao et al. would not use a document, if they would not."""
    if not candidate.sentence or not candidate.target:
        return Dropped("empty")
    if not 10 <= len(candidate.sentence.split()) <= 60:
        return Dropped("not 10 to 60 words")
    if not _PLAIN_SENTENCE.fullmatch(candidate.sentence):
        return Dropped("not only letters, commas, stops and 's")
    return None


def zhao_tokens(sentence: str) -> list[str]:
    """The tokens that Zhao's annotators labelled, in which 's stands alone."""
    return word_texts(re.sub(r"(?<=\S)'s\b", " 's", sentence))


def read_test_ids(path: str | Path) -> list[str]:
    return "".join(read_lines(path)).split()


def read_test_labels(path: str | Path, ids: Sequence[str]) -> dict[str, list[int]]:
    """One annotator's labels by document id. The file has a line of 0s and 1s for each of `ids`."""
    rows = read_label_lines(path)
    if len(rows) != len(ids):
        raise ValueError(f"{path} has {len(rows)} lines of labels, but there are {len(ids)} document ids")
    return dict(zip(ids, rows, strict=True))


def apply_test_labels(sentence: str, labels: list[int]) -> Labelled | Dropped:
    """Padding or cutting the labels would shift them onto the wrong words, so a mismatch drops the sentence."""
    words = zhao_tokens(sentence)
    return Labelled(words, labels) if len(words) == len(labels) else Dropped("label count differs")


def read_rush(sentences: str | Path, headlines: str | Path) -> Iterator[Candidate]:
    """The lines of a `.src.txt` and its `.tgt.txt`, with the preprocessing's signs made into words again."""
    lines = zip_longest(read_lines(sentences, "utf-8"), read_lines(headlines, "utf-8"))
    for number, (sentence, headline) in enumerate(lines, 1):
        if sentence is None or headline is None:
            short, long = (sentences, headlines) if sentence is None else (headlines, sentences)
            raise ValueError(f"{short} ends after line {number - 1}, but {long} goes on; unpack both again")
        yield Candidate(f"{Path(sentences).name}:{number}", unmask(sentence), unmask(headline), is_headline=True)


def unmask(text: str) -> str:
    for sign, word in _RUSH_SIGNS.items():
        text = text.replace(sign, word)
    return text.strip()
