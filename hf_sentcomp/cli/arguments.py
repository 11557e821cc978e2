"""Flags and checks that several subcommands share."""

import argparse
import codecs
from collections.abc import Sequence
from pathlib import Path

from hf_sentcomp.files.atomic import refuse_overwriting
from hf_sentcomp.options import Options


def add_model_arguments(parser: argparse.ArgumentParser) -> None:
    """Add `--model` and `--device`, the arguments of `Compressor.load`."""
    group = parser.add_argument_group("model")
    group.add_argument("--model", help="a folder or a Hub id (default: the bundled English and Russian model)")
    group.add_argument("--device", help="cpu, cuda, cuda:1, ...")


def add_option_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the flags that `options_from` reads."""
    group = parser.add_argument_group("compression", "With none of these, each sentence gets the length that suits it.")
    group.add_argument("--ratio", type=float, help="the share of words to aim for, in (0, 1]")
    group.add_argument("--max-words", type=int, metavar="N", help="a hard cap on the words of each text")
    group.add_argument("--max-chars", type=int, metavar="N", help="a hard cap on the characters of each text")
    group.add_argument("--max-tokens", type=int, metavar="N", help="a hard cap in the tokens of --length-tokenizer")
    group.add_argument("--length-tokenizer", metavar="NAME", help="a tokenizer's folder or Hub id")
    group.add_argument("--keep", action="append", default=[], metavar="PHRASE", help="a phrase that stays; repeatable")
    group.add_argument(
        "--syntax-check", action="store_true", help="leave a sentence whole if its compression fails the syntax check"
    )


def options_from(args: argparse.Namespace) -> Options:
    return Options(
        ratio=args.ratio,
        max_words=args.max_words,
        max_chars=args.max_chars,
        max_tokens=args.max_tokens,
        length_tokenizer=args.length_tokenizer,
        keep=tuple(args.keep),
        syntax_check=args.syntax_check,
    )


def add_encoding_argument(parser: argparse._ActionsContainer) -> None:
    """Add `--encoding`, which errors in reading a file name as the remedy."""
    parser.add_argument(
        "--encoding", type=_encoding, help="the input's encoding (default: UTF-8, UTF-16, cp1251 or cp1252, detected)"
    )


def check_destinations(inputs: Sequence[str], destinations: Sequence[str | None]) -> None:
    """Refuse, before any slow work, to write over an input or to write two things to one file."""
    paths = [path for path in destinations if path and path != "-"]
    if len({Path(path).resolve() for path in paths}) < len(paths):
        raise ValueError(f"{' and '.join(paths)} are the same file; choose two names")
    for path in paths:
        for source in inputs:
            refuse_overwriting(source, path)


def _encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise argparse.ArgumentTypeError(f"{name!r} is not an encoding; try utf-8, cp1251 or koi8-r") from None
    return codecs.lookup(name).name
