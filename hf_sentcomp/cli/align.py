"""`sentcomp align`: keep/delete labels for a table of pairs."""

import argparse
import json
import sys
import tempfile
from collections.abc import Iterator
from typing import Any

from hf_sentcomp.cli.arguments import add_encoding_argument, check_destinations
from hf_sentcomp.corpora.labelling import METHODS, Outcome, Tally, align_all, candidates, prune_all, to_row
from hf_sentcomp.corpora.pairs import read_headlines, read_pairs
from hf_sentcomp.corpora.resolution import Labelled
from hf_sentcomp.files.tables import write_table
from hf_sentcomp.syntax.parsers import load_parser


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pairs", help="a table with sentence and compression, compressions, rewrites or headline")
    parser.add_argument("-o", "--output", help="the labelled table (default: JSON Lines on standard output)")
    parser.add_argument("--dropped", metavar="FILE", help="also write the dropped pairs, with the reason for each")
    parser.add_argument(
        "--max-rate", type=float, help="drop pairs that keep a greater share of the words; Kuvshinova used 0.7"
    )
    parser.add_argument(
        "--method",
        choices=METHODS,
        default="align",
        help="align with the shorter text (default), or prune the parse tree, guided by the headline if there is one",
    )
    parser.add_argument("--parser", help="for ilp: stanza (default), bundled, or a model's folder")
    add_encoding_argument(parser)


def run(args: argparse.Namespace) -> None:
    if args.parser and args.method != "ilp":
        raise ValueError("--parser is used only with --method ilp")
    check_destinations([args.pairs], [args.output, args.dropped])

    tally = Tally()
    # The labelled table is written as the dropped pairs are first asked for, so a bad --dropped fails before the work.
    dropped = _write_labelled(_label(args), args.output, tally)
    if args.dropped:
        write_table(args.dropped, ["sentence", "target", "reason"], dropped)
    else:
        next(dropped, None)
    print(tally, file=sys.stderr)


def _label(args: argparse.Namespace) -> Iterator[Outcome]:
    if args.method == "align":
        return align_all(candidates(read_pairs(args.pairs, encoding=args.encoding), ""), max_rate=args.max_rate)
    return prune_all(
        lambda: candidates(read_headlines(args.pairs, encoding=args.encoding), ""),
        load_parser(args.parser or "stanza"),
        max_rate=args.max_rate,
    )


def _write_labelled(outcomes: Iterator[Outcome], output: str | None, tally: Tally) -> Iterator[dict[str, str]]:
    """Write the labelled pairs, then yield the dropped ones, which wait on disk as they may be most of the input."""
    with tempfile.TemporaryFile("w+") as waiting:

        def rows() -> Iterator[dict[str, Any]]:
            for candidate, result in outcomes:
                tally.add(result)
                if isinstance(result, Labelled):
                    yield to_row(candidate, result)
                else:
                    dropped = {"sentence": candidate.sentence, "target": candidate.target, "reason": result.reason}
                    print(json.dumps(dropped), file=waiting)

        write_table(output, ["sentence", "compression", "words", "labels"], rows())
        waiting.seek(0)
        yield from map(json.loads, waiting)
