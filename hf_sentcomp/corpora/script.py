"""The command line that the programs in dataset_scripts/ share."""

import argparse
from collections.abc import Callable


def run_script(parser: argparse.ArgumentParser, build: Callable[[argparse.Namespace], None]) -> None:
    """Add `--output`, parse the arguments and `build`. A user's mistake ends the program without a traceback."""
    parser.add_argument("-o", "--output", required=True, metavar="FOLDER", help="the dataset's folder: new or empty")
    args = parser.parse_args()
    try:
        build(args)
    except (ValueError, OSError) as error:
        parser.exit(1, f"{parser.prog}: {error}\n")
