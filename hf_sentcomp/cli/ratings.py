"""`sentcomp ratings`: export a blind sheet for people to fill in, and read their judgements back."""

import argparse
import json
from pathlib import Path

from hf_sentcomp.cli.arguments import add_encoding_argument, check_destinations
from hf_sentcomp.cli.systems import add_system_arguments, systems_from
from hf_sentcomp.evaluation.agreement import cohen_kappa
from hf_sentcomp.evaluation.outputs import read_test_set
from hf_sentcomp.evaluation.rating_sheets import read_key, read_sheet, write_sheet
from hf_sentcomp.evaluation.report import GOLD, format_table
from hf_sentcomp.files.label_lines import read_label_lines


def add_arguments(parser: argparse.ArgumentParser) -> None:
    steps = parser.add_subparsers(required=True, metavar="STEP")

    export = steps.add_parser("export", help="write a shuffled sheet of systems and gold, and its key")
    add_system_arguments(export)
    export.add_argument("--sheet", required=True, metavar="FILE", help="the table for the raters, such as sheet.csv")
    export.add_argument("--key", required=True, metavar="FILE", help="the table that names each item's system")
    export.add_argument("--sample", type=int, metavar="N", help="how many sentences to draw (default: all)")
    export.add_argument("--seed", type=int, default=0, help="for the sample and the order (default: 0)")
    export.set_defaults(step=_export)

    report = steps.add_parser("report", help="means, agreement and significance from filled sheets")
    report.add_argument("sheets", nargs="+", metavar="SHEET", help="one filled sheet for each rater")
    report.add_argument("--key", required=True, metavar="FILE", help="the key that export wrote")
    report.add_argument("--json", action="store_true", help="print JSON in place of tables")
    add_encoding_argument(report)
    report.set_defaults(step=_report)

    kappa = steps.add_parser("kappa", help="Cohen's kappa between two sets of keep/delete labels")
    kappa.add_argument("files", nargs=2, metavar="FILE", help="a line of 0s and 1s, with spaces, for each sentence")
    kappa.set_defaults(step=_kappa)


def run(args: argparse.Namespace) -> None:
    args.step(args)


def _export(args: argparse.Namespace) -> None:
    check_destinations([args.data, *args.outputs], [args.sheet, args.key])
    for path in (args.sheet, args.key):
        if Path(path).exists():
            raise FileExistsError(f"{path} exists, and ratings may depend on it; remove it or choose another name")
    sources, references = read_test_set(args.data, args.encoding)
    systems = systems_from(args, sources) | {GOLD: [texts[0] for texts in references]}
    write_sheet(args.sheet, args.key, sources, systems, sample=args.sample, seed=args.seed)


def _report(args: argparse.Namespace) -> None:
    from hf_sentcomp.evaluation.ratings import summarize_ratings  # scipy is slow to load

    key = read_key(args.key)
    summary = summarize_ratings(key, {path: read_sheet(path, key, args.encoding) for path in args.sheets})
    if args.json:
        print(json.dumps(summary, ensure_ascii=False, indent=2))
        return
    for criterion, tables in summary.items():
        print(criterion.capitalize(), end="\n\n")
        for rows in filter(None, tables.values()):
            print(format_table([list(rows[0]), *(list(map(_cell, row.values())) for row in rows)]), end="\n\n")


def _cell(value: object) -> str:
    if isinstance(value, list):
        return " vs ".join(value)
    return "undefined" if value is None else f"{value:.3f}" if isinstance(value, float) else str(value)


def _kappa(args: argparse.Namespace) -> None:
    print(f"{cohen_kappa(*map(read_label_lines, args.files)):.3f}")
