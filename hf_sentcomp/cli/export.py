"""`sentcomp export`."""

import argparse
from pathlib import Path

from hf_sentcomp.files.atomic import atomic_folder
from hf_sentcomp.runtime.loading import checkpoint_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FOLDER", help="a new or empty folder")
    parser.add_argument("--model", help="a folder or a Hub id (default: the bundled English and Russian model)")
    parser.add_argument("--float32", action="store_true", help="leave the weights unquantised")


def run(args: argparse.Namespace) -> None:
    checkpoint = checkpoint_folder(args.model)
    with atomic_folder(args.output) as folder:
        from hf_sentcomp.model.checkpoint import load_checkpoint
        from hf_sentcomp.model.export import export

        export(*load_checkpoint(checkpoint), folder, int8=not args.float32)
