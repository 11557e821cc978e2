"""Build a Russian compression corpus by Kuvshinova's (2020) method, from ParaPlag's sheets or any table of pairs."""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from datasets import BuilderConfig

from hf_sentcomp.corpora.builder import CorpusBuilder, bucket, find_files, write_dataset
from hf_sentcomp.corpora.labelling import Candidate, Outcome, align_all, candidates
from hf_sentcomp.corpora.pairs import read_pairs
from hf_sentcomp.corpora.paraplag import read_paraplag
from hf_sentcomp.corpora.resolution import Dropped, Labelled
from hf_sentcomp.corpora.script import run_script
from hf_sentcomp.text.words import fold

# A tenth for testing, as in the paper, which had no validation set.
PERCENTILES = {"train": range(85), "validation": range(85, 90), "test": range(90, 100)}


@dataclass
class RussianConfig(BuilderConfig):
    max_rate: float = 0.7


class RussianCompression(CorpusBuilder):
    """`data_files` has `paraplag`, `pairs` or both."""

    BUILDER_CONFIG_CLASS = RussianConfig
    TITLE = "Russian sentence compression"
    LANGUAGE = "ru"
    SOURCE = (
        "Pairs labelled automatically by the method of Kuvshinova (2020): alignment, paraphrase resolution and a rate "
        "filter. Each `id` names its source file. Those from .xlsx sheets are ParaPlag's (Sochenkov, Zubarev and "
        "Smirnov 2017)."
    )
    TERMS = "The text stays under the terms of its sources. Publish this dataset only if they allow it."

    def splits(self) -> list[str]:
        return list(PERCENTILES)

    def outcomes(self, split: str) -> Iterator[Outcome]:
        # By sentence, so that its other rewrites cannot land in another split.
        chosen = (each for each in self._candidates() if bucket(fold(each.sentence), 100) in PERCENTILES[split])
        seen = set()
        for candidate, result in align_all(chosen, max_rate=self.config.max_rate):
            if isinstance(result, Labelled):
                key = hash((*result.words, *result.labels))
                result = Dropped("duplicate") if key in seen else result
                seen.add(key)
            yield Outcome(candidate, result)

    def _candidates(self) -> Iterator[Candidate]:
        for path in self.files("paraplag"):
            yield from read_paraplag(path)
        for path in self.files("pairs"):
            yield from candidates(read_pairs(path), Path(path).name)


def build(args: argparse.Namespace) -> None:
    if not args.paraplag and not args.pairs:
        raise ValueError("give --paraplag, --pairs or both")
    files = {"paraplag": find_files(args.paraplag, "sources_list.xlsx"), "pairs": find_files(args.pairs)}
    write_dataset(RussianCompression, args.output, files, max_rate=args.max_rate)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--paraplag", nargs="+", default=[], metavar="PATH", help="sheets, or folders of essays")
    parser.add_argument("--pairs", nargs="+", default=[], metavar="FILE", help="tables, as for sentcomp align")
    parser.add_argument("--max-rate", type=float, default=0.7, help="the rate filter (default: 0.7; 1 keeps all)")
    run_script(parser, build)
