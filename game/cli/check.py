"""The command that validates files. It needs no kernels."""

from argparse import Namespace

from game.cli.inputs import data_folders, warn
from game.scenario import checks


def check(args: Namespace) -> None:
    found, warnings = checks.check(args.path, data_folders(args))
    warn(warnings, len(warnings))
    print(f"{args.path or args.data or 'the shipped data'}: ok ({found})")
