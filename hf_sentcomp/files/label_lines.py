"""Files of keep and delete labels: a line of 0s and 1s for each sentence, as Zhao et al. (2018) published theirs."""

from pathlib import Path

from hf_sentcomp.files.text_files import read_lines


def read_label_lines(path: str | Path) -> list[list[int]]:
    sentences = [line.split() for line in read_lines(path)]
    for number, labels in enumerate(sentences, 1):
        if others := set(labels) - {"0", "1"}:
            raise ValueError(f"{path}, line {number}: {min(others)!r:.40} is no label; write 0s and 1s with spaces")
    return [list(map(int, labels)) for labels in sentences if labels]
