"""`sentcomp demo`: a page on this machine to try the model on."""

import argparse
from importlib.util import find_spec

from hf_sentcomp.cli.arguments import add_model_arguments
from hf_sentcomp.compressor import Compressor


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="the port on 127.0.0.1 (default: the first free one from 7860)")
    add_model_arguments(parser)


def run(args: argparse.Namespace) -> None:
    if args.port is not None and not 0 < args.port < 1 << 16:
        raise ValueError(f"--port must be from 1 to 65535, not {args.port}")
    if find_spec("gradio") is None:
        raise ValueError("the demo needs Gradio: pip install gradio")
    from hf_sentcomp.demo import serve

    page = serve(Compressor.load(args.model, device=args.device), args.port)
    print(f"Open {page.local_url} in a browser. Ctrl+C stops it.", flush=True)
    page.block_thread()
