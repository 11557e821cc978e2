"""`sentcomp train`."""

import argparse
from dataclasses import replace
from pathlib import Path

from hf_sentcomp.training.recipe import RECIPE_SUFFIXES, Recipe, Reinforce, Source, check_files, read_recipe

_RATE_SHARPNESS = 16  # a + b. At the paper's 4, the reward is too flat to pull against the anchor.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("recipe", type=Path, metavar="FILE", help="a YAML recipe, a table of pairs, or text for --rate")
    parser.add_argument("-o", "--output", type=Path, help="the model's folder; a run in it is resumed (runs/NAME)")
    parser.add_argument("--dev", type=Path, help="a table of pairs to choose the checkpoint on (a tenth of the pairs)")
    parser.add_argument("--base", help="the model or encoder to start from (the bundled model)")
    parser.add_argument("--epochs", dest="num_train_epochs", type=float, metavar="N")
    parser.add_argument("--batch-size", dest="per_device_train_batch_size", type=int, metavar="N")
    parser.add_argument("--learning-rate", type=float, metavar="RATE")
    parser.add_argument("--seed", type=int)
    group = parser.add_argument_group("reinforcement learning on unlabelled text")
    group.add_argument("--rate", type=float, help="the share of words to learn to keep")
    group.add_argument("--evaluator", help="a trained evaluator, which rewards fluency")
    group = parser.add_argument_group("recipes")
    group.add_argument("--data", type=Path, help="the folder of the recipe's files (the recipe's own)")
    group.add_argument("--small", action="store_true", help="use the recipe's settings for two cores")
    group.add_argument("--stages", type=Path, help="a folder for the runs that the recipe builds on, to share them")
    group.add_argument("--vectors", type=Path, help="word vectors in place of the recipe's: a text file, or navec's")


def run(args: argparse.Namespace) -> None:
    recipe = _recipe(args)
    check_files(recipe)
    from hf_sentcomp.training.run import train  # takes seconds, so a mistake above is reported first

    output = args.output or Path(args.stages or "runs", recipe.name)
    train(recipe, output, args.stages)
    print(f"The model is in {output}")


def _recipe(args: argparse.Namespace) -> Recipe:
    if args.recipe.suffix.lower() in RECIPE_SUFFIXES:
        recipe = read_recipe(args.recipe, args.data, small=args.small)
    elif args.data or args.small or args.stages:
        raise ValueError(f"--data, --small and --stages are for a YAML recipe, which {args.recipe} is not")
    else:
        source = Source(file=args.recipe, format="pairs" if args.rate is None else "text")
        recipe = Recipe(name=args.recipe.name.partition(".")[0], train=[source])

    reinforce = recipe.reinforce
    if args.rate is not None:
        if not 0 < args.rate < 1:
            raise ValueError(f"--rate must be above 0 and below 1, not {args.rate}")
        a, b = _RATE_SHARPNESS * args.rate, _RATE_SHARPNESS * (1 - args.rate)
        reinforce = replace(reinforce or Reinforce(), a=a, b=b, calibrate=True)
    elif args.evaluator and not reinforce:
        raise ValueError("--evaluator goes with --rate")
    names = ("num_train_epochs", "per_device_train_batch_size", "learning_rate", "seed")
    return replace(
        recipe,
        base=args.base or recipe.base,
        evaluator=args.evaluator or recipe.evaluator,
        vectors=args.vectors or recipe.vectors,
        reinforce=reinforce,
        dev=[Source(file=args.dev)] if args.dev else recipe.dev,
        arguments=recipe.arguments | {name: value for name in names if (value := getattr(args, name)) is not None},
    )
