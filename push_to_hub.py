"""Publish a model, a built dataset, the metric or the demo on the Hugging Face Hub. Repos are private by default."""

import argparse
import tempfile
from pathlib import Path

from huggingface_hub import HfApi
from huggingface_hub.utils import validate_repo_id

from hf_sentcomp.files.atomic import atomic_folder
from hf_sentcomp.hub.staging import refuse_private_text, stage_dataset, stage_demo, stage_metric, stage_model

SPACE_SDKS = {"metric": "static", "demo": "gradio"}


def stage(args: argparse.Namespace, folder: Path) -> None:
    if args.kind == "model":
        stage_model(args.folder, folder)
    elif args.kind == "dataset":
        stage_dataset(args.folder, folder, public=args.public)
    elif args.kind == "metric":
        stage_metric(args.repo.partition("/")[2], folder)
    else:
        stage_demo(folder)
    refuse_private_text(folder)


def publish(args: argparse.Namespace) -> str:
    validate_repo_id(args.repo)
    if "/" not in args.repo:
        raise ValueError(f"give the repo as NAMESPACE/NAME, not {args.repo}")
    if args.dry_run:
        with atomic_folder(args.dry_run) as folder:
            stage(args, folder)
        return f"Nothing was sent. {args.dry_run} holds what would be."

    api, sdk = HfApi(), SPACE_SDKS.get(args.kind)
    repo = {"repo_id": args.repo, "repo_type": "space" if sdk else args.kind}
    with tempfile.TemporaryDirectory() as scratch:
        stage(args, Path(scratch))
        url = api.create_repo(**repo, private=not args.public, space_sdk=sdk, exist_ok=True)
        if api.repo_info(**repo).private == args.public:  # creating leaves an existing repo as it is
            state, remedy = ("private", "Leave out") if args.public else ("public", "Add")
            raise ValueError(f"{args.repo} exists and is {state}. {remedy} --public, or choose another name.")
        api.upload_folder(**repo, folder_path=scratch)
    return url


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("repo", metavar="NAMESPACE/NAME")
    shared.add_argument("--public", action="store_true", help="let anyone see it")
    shared.add_argument("--dry-run", type=Path, metavar="FOLDER", help="write the files here, and send nothing")
    kinds = parser.add_subparsers(dest="kind", required=True)
    kinds.add_parser("model", parents=[shared]).add_argument("folder", nargs="?", help="default: the bundled model")
    kinds.add_parser("dataset", parents=[shared]).add_argument("folder", help="a folder from dataset_scripts/")
    for kind in SPACE_SDKS:
        kinds.add_parser(kind, parents=[shared])
    try:
        print(publish(parser.parse_args()))
    except (ValueError, OSError) as error:
        parser.exit(1, f"{parser.prog}: {error}\n")


if __name__ == "__main__":
    main()
