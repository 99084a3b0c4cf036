"""The search options that a command line gives."""

from argparse import Namespace

from msgspec.structs import replace

from mazetrace.specs.search import CONVENTIONS, SearchSpec


def search_options(args: Namespace) -> SearchSpec:
    """A spec with no algorithm. --order and --ties override those of --conventions."""
    named = CONVENTIONS[args.conventions]
    return replace(
        named,
        order=named.order if args.order is None else args.order,
        ties=args.ties or named.ties,
        seed=getattr(args, "seed", None),
        diagonals=args.diagonals,
        heuristic=getattr(args, "heuristic", None) or "",
        weight=getattr(args, "weight", 1.0),
    )
