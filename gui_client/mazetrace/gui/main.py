"""`mazetrace-gui`: options, and the checks that come before any window."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import asdict

from mazetrace.client.given_link import given_link
from mazetrace.client.mouse_arguments import mouse_limits, mouse_named
from mazetrace.client.student_search_arguments import file_named, student_search
from mazetrace.command_line import options as common
from mazetrace.command_line.maze_argument import read_maze_argument, read_options
from mazetrace.command_line.open_list_file import service_options
from mazetrace.command_line.program import Parser, run_command
from mazetrace.command_line.search_arguments import search_options
from mazetrace.errors import BadInput
from mazetrace.gui import preflight
from mazetrace.gui.model.document import LastRead, Loaded
from mazetrace.gui.model.lesson_file import read_lesson, shipped_lessons
from mazetrace.gui.model.service_thread import ServiceThread
from mazetrace.gui.model.sharing import EVERY_NETWORK
from mazetrace.gui.model.workbench import Workbench
from mazetrace.limits import DEFAULT_DELAY_MS, check_size
from mazetrace.maze.maze import Maze
from mazetrace.protocol.links import parse_address
from mazetrace.specs.recipe import Recipe
from mazetrace.specs.search import default_algorithm

_FIRST_SAMPLE = "loops"


def main(argv: Sequence[str] | None = None) -> int:
    return run_command("mazetrace-gui", lambda: _open(_parser().parse_args(argv)))


def _parser() -> Parser:
    parser = Parser(prog="mazetrace-gui", description="Watch a search solve a maze.")
    parser.add_version()
    common.add_maze_argument(parser, nargs="?")
    parser.add_argument("--generate", metavar="RxC", type=common.size, help="open on a new maze")
    parser.add_argument(
        "--style", choices=["blocks", "walls"], help="the new maze's style (default: blocks)"
    )
    parser.add_argument(
        "--algorithm",
        metavar="NAME",
        help="stack, queue, heap, walker, or another that the service offers "
        "(default: heap, or astar where there are costs or diagonals)",
    )
    parser.add_argument(
        "--delay",
        metavar="MS",
        type=common.delay,
        default=DEFAULT_DELAY_MS,
        help="the wait after each step (default: %(default)g)",
    )
    parser.add_argument(
        "--lesson",
        metavar="FILE",
        help=f"open a lesson's file, or one of ours: {', '.join(shipped_lessons())}",
    )
    parser.add_argument("--run", action="store_true", help="start the search at once")
    parser.add_argument(
        "--seed", metavar="N", type=common.seed, help="fixes the new maze and the walker's choices"
    )
    parser.add_argument(
        "--share-on",
        metavar="HOST:PORT",
        default=EVERY_NETWORK,
        help="where Teach > Share listens, once it is chosen (default: %(default)s)",
    )
    common.add_search_options(parser)
    common.add_heuristic_options(parser)
    common.add_open_list_option(parser)
    common.add_student_search_options(parser)
    parser.add_argument(
        "--mouse",
        action="store_true",
        dest="for_a_mouse",
        help="run --program as a micromouse or, with none, our flood-fill mouse",
    )
    parser.add_argument("--folder", metavar="DIR", help="where the mouse's program starts")
    common.add_mouse_limits(parser)
    common.add_connect_option(parser)
    return parser


def _open(args: Namespace) -> int:
    link = None if args.connect is None else given_link(args.connect)
    if parse_address(args.share_on)[1] is None:
        raise BadInput(f"--share-on needs a port, as in {EVERY_NETWORK}")
    if args.generate:
        check_size(*args.generate)
        if args.maze or args.entrance or args.exit:
            raise BadInput("--generate makes its own maze: leave out MAZE, --entrance and --exit")
    elif args.style:
        raise BadInput("--style goes with --generate")
    if args.maze and args.maze.lower().endswith(".toml"):
        args.lesson, args.maze = args.maze, None
    lesson = args.lesson and shipped_lessons().get(args.lesson, Path(args.lesson))
    if lesson:
        read_lesson(lesson)  # So that a mistake in it is told before any window opens.
    source, own = args.maze or _FIRST_SAMPLE, None if args.for_a_mouse else student_search(args)
    limits = mouse_limits(args)
    if args.folder is not None and not args.for_a_mouse:
        raise BadInput("--folder is for a mouse, so give --mouse too")
    mice = [mouse_named(args)] if args.for_a_mouse else []

    with ServiceThread(link, service_options(args.open_list, args.connect)) as service:

        def stored(name: str) -> Maze | None:
            with service.another_client() as client:
                return client.stored_maze(name)

        reading = None if args.generate else read_maze_argument(source, args, stored)
        preflight.check()
        bench = Workbench(service)
        bench.sharing.listen = args.share_on
        chosen = [args.algorithm, *(file.algorithm for file in args.open_list)]
        options = search_options(args)
        # A student's own search is taken for the homework's heap, whatever the maze.
        maze = None if reading is None else reading.maze
        usual = default_algorithm(maze, options.diagonals) if own is None else "heap"
        bench.choose([name for name in chosen if name] or [usual], options)
        bench.set_options(**asdict(options) | {"heuristic": "", "weight": 1.0})
        bench.set_delay(args.delay)
        if own is not None:
            bench.use_student_search(
                own, guesses=not args.algorithm and not own.is_told_the_algorithm
            )
        bench.mice.limits = limits
        bench.mice.use(mice)
        when_shown = bench.run_or_pause if args.run else None
        if reading is None:
            rows, cols = args.generate
            recipe = Recipe(rows, cols, style=args.style or "blocks", seed=args.seed)
            bench.document.generate(recipe, then=when_shown)
        else:
            name, file = Path(source).name, file_named(source)
            path = file if file == Path(source) else None
            read = LastRead(name, file, read_options(args)) if file else None
            bench.document.show(Loaded(reading.maze, name, reading.note, path, read), when_shown)

        from mazetrace.gui.app import run_window

        return run_window(bench, lesson)
