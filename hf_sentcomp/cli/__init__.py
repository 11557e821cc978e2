"""The `sentcomp` command. Each subcommand is a module here with `add_arguments(parser)` and `run(args)`."""

import argparse
import importlib
import os
import sys
from collections.abc import Sequence

from hf_sentcomp import __version__

COMMANDS = {
    "compress": "shorten a text, standard input or a file",
    "align": "turn pairs of sentence and compression into keep/delete labels",
    "train": "train a model from a recipe or a table of pairs",
    "evaluate": "score a model or a file of outputs",
    "ratings": "have people rate systems blind, and measure their agreement",
    "export": "write a model's ONNX graph and tokenizer",
    "demo": "try the model in a browser",
}


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    parser = argparse.ArgumentParser(prog="sentcomp", description="Shorten sentences by deleting words.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name in argv[:1]:  # the others would import libraries that take seconds to load
            module = importlib.import_module(f"{__name__}.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    args = parser.parse_args(argv)
    try:
        args.run(args)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit fails again
        return 141
    except (ValueError, OSError) as error:
        print(f"sentcomp {argv[0]}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
