"""`mazetrace generate`"""

import sys
from argparse import Namespace

from msgspec.structs import asdict, replace

from cli_client.output import put_out
from cli_client.progress import ProgressBar
from cli_client.results import print_json
from cli_client.service import Service
from shared.errors import BadInput
from shared.formats.writers import write_maze
from shared.limits import check_size
from shared.specs.recipe import Recipe


def run(args: Namespace, service: Service) -> int:
    rows, cols = args.size
    check_size(rows, cols)
    recipe = Recipe(
        rows, cols, args.generator, args.style, args.loops, seed=args.seed, costs=args.costs
    )
    if args.density is not None:
        if args.generator.lower() != "scatter":
            raise BadInput("--density goes with --generator scatter")
        recipe = replace(recipe, density=args.density)
    with ProgressBar("Generating") as progress:
        maze, recipe = service.client.generate(recipe, progress)

    if args.output or not args.json:
        put_out(maze, args.output)
    if args.json:
        ends = {"id": maze.id, "entrance": maze.entrance, "exits": maze.exits}
        text = {} if args.output else {"text": write_maze(maze).data.decode()}
        print_json(asdict(recipe) | ends | text)
        return 0
    if args.seed is None:
        print(
            f"Seed {recipe.seed}: give --seed {recipe.seed} for this maze again.", file=sys.stderr
        )
    return 0
