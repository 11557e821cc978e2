"""`sentcomp train`."""

import argparse
from dataclasses import replace
from pathlib import Path

from hf_sentcomp.training.recipe import Recipe, Source, read_recipe


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("recipe", type=Path, metavar="RECIPE", help="a YAML recipe, or a table of pairs")
    parser.add_argument("-o", "--output", type=Path, help="the model's folder; a run in it is resumed (runs/NAME)")
    parser.add_argument("--data", type=Path, help="the folder of the recipe's files (the recipe's own)")
    parser.add_argument("--dev", type=Path, help="a table of pairs to choose the checkpoint on (a tenth of the pairs)")
    parser.add_argument("--base", help="the model or encoder to start from (the bundled model)")
    parser.add_argument("--epochs", dest="num_train_epochs", type=float, metavar="N")
    parser.add_argument("--batch-size", dest="per_device_train_batch_size", type=int, metavar="N")
    parser.add_argument("--learning-rate", type=float, metavar="RATE")
    parser.add_argument("--seed", type=int)


def run(args: argparse.Namespace) -> None:
    is_recipe = args.recipe.suffix.lower() in (".yaml", ".yml")
    recipe = read_recipe(args.recipe, args.data) if is_recipe else Recipe(train=[Source(file=args.recipe)])
    names = ("num_train_epochs", "per_device_train_batch_size", "learning_rate", "seed")
    recipe = replace(
        recipe,
        base=args.base or recipe.base,
        dev=[Source(file=args.dev)] if args.dev else recipe.dev,
        arguments=recipe.arguments | {name: value for name in names if (value := getattr(args, name)) is not None},
    )
    from hf_sentcomp.training.run import train  # takes seconds, so a mistake above is reported first

    output = args.output or Path("runs", args.recipe.name.partition(".")[0])
    train(recipe, output)
    print(f"The model is in {output}")
