"""`sentcomp compress`: shorten a text, standard input, a document, a table or subtitles."""

import argparse
import os
import sys
from pathlib import Path

from hf_sentcomp.cli.arguments import add_encoding_argument, add_model_arguments, add_option_arguments
from hf_sentcomp.cli.jobs import DEFAULT_MAX_CPS, Job
from hf_sentcomp.cli.processes import joined_processes
from hf_sentcomp.files.atomic import refuse_overwriting
from hf_sentcomp.files.documents import DOCUMENT_SUFFIXES
from hf_sentcomp.files.subtitles import SUBTITLE_SUFFIXES
from hf_sentcomp.files.tables import TABLE_SUFFIXES
from hf_sentcomp.files.text_files import suffix_of

_SUFFIXES = {"text": DOCUMENT_SUFFIXES, "tables": TABLE_SUFFIXES, "subtitles": SUBTITLE_SUFFIXES}
_LENGTH_FLAGS = ("ratio", "max_words", "max_chars", "max_tokens", "length_tokenizer", "keep", "syntax_check")
_FLAGS = {
    "text": ("lines", *_LENGTH_FLAGS),
    "tables": ("column", "output_column", *_LENGTH_FLAGS),
    "subtitles": ("max_cps", "max_line_length"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("text", nargs="?", metavar="TEXT", help="the text to shorten (default: standard input)")
    source.add_argument("-i", "--input", type=_path, metavar="FILE", help="a document, a table or subtitles")
    parser.add_argument("-o", "--output", type=_path, metavar="FILE", help="where to write (default: standard output)")
    add_encoding_argument(parser)
    parser.add_argument("--diff", action="store_true", help="print the input with its deletions struck out")
    parser.add_argument("-q", "--quiet", action="store_true", help="show no progress and no summary")
    add_option_arguments(parser)
    text = parser.add_argument_group("text and Markdown")
    text.add_argument("--lines", action="store_true", help="treat each line as a text of its own")
    tables = parser.add_argument_group("tables")
    tables.add_argument("--column", metavar="NAME", help="the column to shorten (default: sentence or text)")
    tables.add_argument("--output-column", metavar="NAME", help="the column to add (default: compression)")
    subtitles = parser.add_argument_group("subtitles", f"With neither limit, --max-cps is {DEFAULT_MAX_CPS}.")
    subtitles.add_argument("--max-cps", type=float, metavar="N", help="the reading speed, in characters a second")
    subtitles.add_argument("--max-line-length", type=int, metavar="N", help="the characters of a line")
    add_model_arguments(parser)


def run(args: argparse.Namespace) -> None:
    kind = _kind_of(args.input)
    _check_flags(args, kind)
    _check_paths(args, kind)
    with joined_processes() as processes:
        job = Job(args, processes)
        {"text": job.text, "tables": job.table, "subtitles": job.subtitles}[kind]()


def _path(name: str) -> Path | None:
    return None if name == "-" else Path(name)


def _kind_of(path: Path | None) -> str:
    suffix = suffix_of(path) if path else ""
    for kind, suffixes in _SUFFIXES.items():
        if suffix in suffixes:
            return kind
    known = " ".join(suffix for suffixes in _SUFFIXES.values() for suffix in suffixes if suffix)
    raise ValueError(f"{path}: cannot read {suffix} files; save it as one of {known}, or pipe it in as plain text")


def _check_flags(args: argparse.Namespace, kind: str) -> None:
    for other, names in _FLAGS.items():
        for name in names:
            value = getattr(args, name)
            if name not in _FLAGS[kind] and value is not False and value not in (None, []):
                usable = ", ".join(map(_flag, _FLAGS[kind][:2]))
                raise ValueError(f"{_flag(name)} is for {other}, not for {kind}; try {usable}")


def _check_paths(args: argparse.Namespace, kind: str) -> None:
    if args.text is None and args.input is None and sys.stdin.isatty():
        raise ValueError("nothing to shorten: give a TEXT or -i FILE, or pipe text in")
    if args.text and suffix_of(args.text) and os.path.isfile(args.text):  # noqa: PTH113 - Path raises on a long text
        raise ValueError(f"{args.text} is a file; to shorten what it holds, write -i {args.text}")
    if args.output is None:
        return
    if args.input:
        refuse_overwriting(args.input, args.output)
    elif args.text is None and Path("/dev/stdin").is_file():
        refuse_overwriting("/dev/stdin", args.output)
    wanted, suffix = suffix_of(args.input or ""), suffix_of(args.output)
    if kind == "subtitles" and suffix != wanted:
        raise ValueError(f"{args.output}: subtitles keep their format, so the name must end in {wanted}")
    if kind == "text" and suffix in TABLE_SUFFIXES + SUBTITLE_SUFFIXES:
        raise ValueError(f"{args.output}: the input is read as text, so it cannot be written as {suffix}")


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
