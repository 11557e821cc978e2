"""The flags that name a test set and the systems to be judged on it, for `evaluate` and `ratings`."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from hf_sentcomp.cli.arguments import add_encoding_argument, add_model_arguments, add_option_arguments, options_from
from hf_sentcomp.evaluation.outputs import read_outputs
from hf_sentcomp.evaluation.report import COPY, FIRST_WORDS, GOLD
from hf_sentcomp.options import Options


def add_system_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="TABLE", help="a table with sentence, and compression or compressions")
    parser.add_argument(
        "--outputs",
        action="append",
        default=[],
        metavar="FILE",
        help="a system's compressions, one a line or in a table; repeatable (default: run a model)",
    )
    parser.add_argument("--column", help="the column of --outputs (default: prediction, or else compression)")
    add_encoding_argument(parser)
    add_model_arguments(parser)
    add_option_arguments(parser)


def systems_from(args: argparse.Namespace, sources: Sequence[str]) -> dict[str, list[str]]:
    """Each system's outputs by name: the model's first, if one is run, then those of the files."""
    options = options_from(args)
    model = args.model or (None if args.outputs else "bundled")
    if model is None and (options != Options() or args.device):
        raise ValueError("--outputs are scored as they are; add --model bundled to run a model with these flags too")
    if args.column and not args.outputs:
        raise ValueError(f"--column {args.column} names a column of --outputs; add --outputs {args.data}")

    # A stem that is taken, as by a/out.txt and b/out.txt, gives way to the path.
    taken = [GOLD, COPY, FIRST_WORDS, model, *(Path(path).stem for path in args.outputs)]
    names = {path: path if taken.count(Path(path).stem) > 1 else Path(path).stem for path in args.outputs}
    files = {name: read_outputs(path, sources, args.column, args.encoding) for path, name in names.items()}
    if model is None:
        return files

    from hf_sentcomp.compressor import Compressor

    compressor = Compressor.load(None if model == "bundled" else model, device=args.device)
    results = tqdm(compressor.compress(sources, options), total=len(sources), unit="sentence", disable=None)
    return {model: [result["compression"] for result in results]} | files
