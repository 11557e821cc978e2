"""Build Google's sentence compression corpus, with the splits of Zhao et al. (2018)."""

import argparse
import sys
import tempfile
from collections.abc import Iterable
from itertools import chain, islice
from pathlib import Path
from urllib.request import urlretrieve

from hf_sentcomp.corpora.builder import CorpusBuilder, find_files, write_dataset
from hf_sentcomp.corpora.google import read_google
from hf_sentcomp.corpora.labelling import Outcome
from hf_sentcomp.corpora.script import run_script

UPSTREAM = (
    "https://raw.githubusercontent.com/google-research-datasets/sentence-compression/"
    "f03882c806888835822ed9ac57c117b80d17e932/data"
)
NAMES = {"train": [f"sent-comp.train{part:02}.json.gz" for part in range(1, 11)], "eval": ["comp-data.eval.json.gz"]}
EVAL_ROWS = {"validation": (1000, 2000), "test": (0, 1000)}


class GoogleCompression(CorpusBuilder):
    """`data_files` has `train`, `eval` or both."""

    TITLE = "Google sentence compression"
    LANGUAGE = "en"
    SOURCE = (
        "News sentences from Filippova and Altun (2013), github.com/google-research-datasets/sentence-compression. "
        "They made the labels automatically, by pruning a parse tree to match the headline. As in Zhao, Luo and Aizawa "
        "(2018), test is the first 1,000 records of the evaluation file, and validation the next 1,000."
    )
    TERMS = 'Upstream provides the data "as is", with no licence text.'
    REDISTRIBUTABLE = True

    def splits(self) -> list[str]:
        return (["train"] if self.files("train") else []) + (list(EVAL_ROWS) if self.files("eval") else [])

    def outcomes(self, split: str) -> Iterable[Outcome]:
        records = chain.from_iterable(map(read_google, self.files("train" if split == "train" else "eval")))
        return records if split == "train" else islice(records, *EVAL_ROWS[split])


def build(args: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        if args.train or args.eval:
            files = {"train": find_files(args.train), "eval": find_files(args.eval)}
        else:
            files = {role: [download(args.url, Path(folder, name)) for name in names] for role, names in NAMES.items()}
        write_dataset(GoogleCompression, args.output, files)


def download(folder_url: str, path: Path) -> Path:
    url = f"{folder_url.rstrip('/')}/{path.name}"
    print(f"downloading {url}", file=sys.stderr)
    try:
        urlretrieve(url, path)
    except OSError as error:
        raise OSError(
            f"cannot download {url} ({error}); fetch the files yourself and pass --train and --eval"
        ) from None
    return path


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, epilog="Without --train or --eval, it downloads the files.")
    parser.add_argument("--train", nargs="+", default=[], metavar="FILE", help="sent-comp.train*.json.gz")
    parser.add_argument("--eval", nargs=1, default=[], metavar="FILE", help="comp-data.eval.json.gz")
    parser.add_argument("--url", default=UPSTREAM, help="a mirror of upstream's data folder")
    run_script(parser, build)
