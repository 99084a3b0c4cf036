"""`mazetrace generate`"""

import sys
from argparse import Namespace
from functools import partial
from pathlib import Path

from msgspec.structs import asdict, replace

from mazetrace.cli.output import put_out
from mazetrace.cli.progress import ProgressBar
from mazetrace.cli.results import print_json
from mazetrace.cli.service import Service
from mazetrace.client.client import Client
from mazetrace.errors import BadInput
from mazetrace.formats.writers import format_for, write_maze
from mazetrace.limits import DEFAULT_DELAY_MS, check_size
from mazetrace.protocol import messages as m
from mazetrace.specs.recipe import Recipe
from mazetrace.system.disk import write_atomically

_CONTEST_SIZE, _CONTEST_LOOPS = (16, 16), 0.1


def run(args: Namespace, service: Service) -> int:
    client, recipe = service.client, _recipe_of(args)
    with ProgressBar("Generating") as progress:
        maze, recipe = client.generate(recipe, progress)
        has_path = recipe.generator != "scatter" or client.has_path(maze, progress)
    if args.animate:
        _animate(
            client, m.StartMaking(recipe, tuple(args.beside), playing=False), Path(args.animate)
        )

    is_text = args.to or args.output is None or format_for(Path(args.output)) == "txt"
    text_kind = "mms" if args.contest or args.to == "mms" else "txt"
    if args.output or not args.json:
        put_out(maze, args.output, args.to or (text_kind if is_text else None))
    if not has_path:
        print("This maze has no path. --solvable gives it one.", file=sys.stderr)
    if args.json:
        ends = {"id": maze.id, "entrance": maze.entrance, "exits": maze.exits, "has_path": has_path}
        text = {} if args.output else {"text": write_maze(maze, text_kind).data.decode()}
        print_json(asdict(recipe) | ends | text)
    elif args.seed is None:
        print(
            f"Seed {recipe.seed}: give --seed {recipe.seed} for this maze again.", file=sys.stderr
        )
    return 0


def _recipe_of(args: Namespace) -> Recipe:
    if args.size is None and not args.contest:
        raise BadInput("give the maze's --size, such as 20x30")
    rows, cols = args.size or _CONTEST_SIZE
    check_size(rows, cols)
    if args.beside and not args.animate:
        raise BadInput("--beside goes with --animate")
    if len(args.beside) > 3:
        raise BadInput("--beside can be given three times at most")
    if args.animate and not args.animate.lower().endswith(".gif"):
        raise BadInput("--animate writes a GIF, so its name must end in .gif")
    recipe = Recipe(
        rows,
        cols,
        args.generator,
        args.style or ("walls" if args.contest else "blocks"),
        _CONTEST_LOOPS * args.contest if args.loops is None else args.loops,
        seed=args.seed,
        costs=args.costs,
        solvable=args.solvable,
        contest=args.contest,
    )
    if args.density is None:
        return recipe
    if args.generator.lower() != "scatter":
        raise BadInput("--density goes with --generator scatter")
    return replace(recipe, density=args.density)


def _animate(client: Client, request: m.StartMaking, path: Path) -> None:
    from mazetrace.client.run_frames import named_frames
    from mazetrace.render import export  # Pillow is slow to load.
    from mazetrace.render.palette import LIGHT

    state = client.ask(request, m.RunState)
    with ProgressBar("Drawing") as progress:
        mirror = client.fetch_run(client.get_maze(state.maze), state, progress)
        client.ask(m.CancelRun(state.run), m.RunState)
        frames_at, length = partial(named_frames, mirror), mirror.state.length
        write_atomically(
            path, export.animation(frames_at, length, LIGHT, DEFAULT_DELAY_MS, progress)
        )
