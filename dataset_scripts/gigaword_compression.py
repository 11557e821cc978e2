"""Build the Gigaword compression corpus of Zhao et al. (2018), from LDC's SGML or from Rush et al.'s text files."""

import argparse
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain

from datasets import BuilderConfig

from hf_sentcomp.corpora import gigaword
from hf_sentcomp.corpora.builder import CorpusBuilder, bucket, find_files, write_dataset
from hf_sentcomp.corpora.labelling import METHODS, Candidate, Outcome, align_all, prune_all
from hf_sentcomp.corpora.resolution import Dropped
from hf_sentcomp.corpora.script import run_script
from hf_sentcomp.syntax.parsers import load_parser

RUSH_SPLITS = {"train": "train", "validation": "dev", "test": "test"}
TEST_SPLITS = ["test_a", "test_b"]
VALIDATION_ONE_IN = 200


@dataclass
class GigawordConfig(BuilderConfig):
    method: str = "ilp"
    parser: str = "stanza"


class GigawordBuilder(CorpusBuilder):
    BUILDER_CONFIG_CLASS = GigawordConfig
    LANGUAGE = "en"
    TERMS = "The text belongs to the Linguistic Data Consortium and needs its licence. Do not publish this dataset."

    def label(self, read: Callable[[], Iterable[Candidate]]) -> Iterator[Outcome]:
        return prune_all(read, load_parser(self.config.parser)) if self.config.method == "ilp" else align_all(read())


class GigawordCompression(GigawordBuilder):
    """`data_files` has `sgml`, and for Zhao's test set `test_ids` and one or two `test_labels`."""

    TITLE = "Gigaword sentence compression"
    SOURCE = (
        "First sentences and headlines of English Gigaword (LDC2011T07), filtered as by Zhao, Luo and Aizawa (2018). "
        "Train and validation are labelled automatically from the headline. test_a and test_b hold the labels of "
        "Zhao et al.'s two annotators (github.com/code4conference/Data)."
    )

    def splits(self) -> list[str]:
        # The test labels come first, so that a fault in them shows before hours of parsing.
        return [*TEST_SPLITS[: len(self.files("test_labels"))], "validation", "train"]

    def outcomes(self, split: str) -> Iterable[Outcome]:
        if split in TEST_SPLITS:
            return self._test(self.files("test_labels")[TEST_SPLITS.index(split)])
        rejected = (Outcome(each, why) for each in self._documents(split) if (why := gigaword.zhao_filter(each)))
        passing = self.label(lambda: (each for each in self._documents(split) if not gigaword.zhao_filter(each)))
        return chain(rejected, passing)

    @cached_property
    def _test_ids(self) -> list[str]:
        return [name for path in self.files("test_ids") for name in gigaword.read_test_ids(path)]

    @cached_property
    def _test_documents(self) -> dict[str, Candidate]:
        return {each.id: each for each in self._documents("test")}

    def _documents(self, split: str) -> Iterator[Candidate]:
        test_ids = set(self._test_ids)

        def in_split(name: str) -> bool:
            return split == (
                "test" if name in test_ids else "train" if bucket(name, VALIDATION_ONE_IN) else "validation"
            )

        return chain.from_iterable(gigaword.read_sgml(path, in_split) for path in self.files("sgml"))

    def _test(self, path: str) -> Iterator[Outcome]:
        for name, labels in gigaword.read_test_labels(path, self._test_ids).items():
            if (document := self._test_documents.get(name)) is None:
                yield Outcome(Candidate(name, "", ""), Dropped("document not in the files"))
                continue
            result = gigaword.apply_test_labels(document.sentence, labels)
            if isinstance(result, Dropped):
                tokens = gigaword.zhao_tokens(document.sentence)
                print(f"{path}: {name} has {len(labels)} labels for {len(tokens)} tokens: {tokens}", file=sys.stderr)
            yield Outcome(document, result)


class RushCompression(GigawordBuilder):
    """`data_files` has, for each split, its `.src.txt` and its `.tgt.txt`."""

    TITLE = "Gigaword sentence compression (Rush et al.)"
    SOURCE = (
        "First sentences and headlines of English Gigaword, as preprocessed and split by Rush, Chopra and Weston "
        "(2015): lower case, with every digit masked (here as 0). All labels are automatic, from the headline."
    )

    def splits(self) -> list[str]:
        return list(self.config.data_files)

    def outcomes(self, split: str) -> Iterable[Outcome]:
        return self.label(partial(gigaword.read_rush, *self.files(split)))


def build(args: argparse.Namespace) -> None:
    if bool(args.test_ids) != bool(args.test_labels) or len(args.test_labels) > 2 or (args.rush and args.test_ids):
        raise ValueError("Zhao's test set needs --sgml, --test-ids, and one or two files for --test-labels")
    builder: type[GigawordBuilder]
    if args.rush:
        builder = RushCompression
        files = {
            split: [find_files([args.rush], f"{stem}.{side}.txt")[0] for side in ("src", "tgt")]
            for split, stem in RUSH_SPLITS.items()
        }
    else:
        builder = GigawordCompression
        files = {role: find_files(getattr(args, role)) for role in ("sgml", "test_ids", "test_labels")}
    write_dataset(builder, args.output, files, method=args.method, parser=args.parser)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--sgml", nargs="+", metavar="PATH", help="LDC's files, gzipped or not, or folders of them")
    source.add_argument("--rush", metavar="FOLDER", help="holds {train,dev,test}.{src,tgt}.txt")
    parser.add_argument("--test-ids", nargs=1, default=[], metavar="FILE", help="Zhao's 200 document ids")
    parser.add_argument("--test-labels", nargs="+", default=[], metavar="FILE", help="each annotator's labels")
    parser.add_argument("--method", choices=METHODS, default="ilp", help="as in sentcomp align (default: ilp)")
    parser.add_argument("--parser", default="stanza", help="for ilp: stanza (default), bundled, or a model's folder")
    run_script(parser, build)
