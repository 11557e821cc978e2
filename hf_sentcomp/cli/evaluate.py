"""`sentcomp evaluate`: score a model or files of outputs, beside the baselines."""

import argparse
import json

from hf_sentcomp.cli.arguments import check_destinations
from hf_sentcomp.cli.systems import add_system_arguments, systems_from
from hf_sentcomp.evaluation.outputs import read_test_set
from hf_sentcomp.evaluation.report import Report, format_table
from hf_sentcomp.evaluation.scorer import Scorer
from hf_sentcomp.files.text_files import write_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_system_arguments(parser)
    group = parser.add_argument_group("scoring")
    group.add_argument("--rouge", action="store_true", help="add ROUGE-1, ROUGE-2 and ROUGE-L")
    group.add_argument(
        "--parser",
        nargs="?",
        const="stanza",
        metavar="NAME",
        help="add the syntactic scores, with stanza (the default), bundled, or a model's folder or Hub id",
    )
    group.add_argument("--pretokenized", action="store_true", help="take the tokens to be the text between spaces")
    group.add_argument("--json", metavar="FILE", help="write every score, interval and test; - prints them instead")
    group.add_argument("--html", metavar="FILE", help="write a page with plots and the sentences, worst first")


def run(args: argparse.Namespace) -> None:
    check_destinations([args.data, *args.outputs], [args.json, args.html])
    sources, references = read_test_set(args.data, args.encoding)
    scorer = Scorer(sources, references, pretokenized=args.pretokenized, rouge=args.rouge, parser=args.parser)
    report = Report(scorer, systems_from(args, sources))
    if args.json != "-":
        print(format_table(report.table()), report.signature, sep="\n\n")
    if args.json:
        with write_text(None if args.json == "-" else args.json) as file:
            print(json.dumps(report.results, ensure_ascii=False, indent=2), file=file)
    if args.html:
        from hf_sentcomp.evaluation.page import render_page  # matplotlib is slow to load

        with write_text(args.html) as file:
            file.write(render_page(report))
