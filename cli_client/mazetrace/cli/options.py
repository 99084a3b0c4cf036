"""Every command's options and help, in one place that is quick to import."""

from argparse import SUPPRESS
from typing import Any

from mazetrace.command_line import options as common
from mazetrace.command_line.program import Parser
from mazetrace.formats.read_options import WRITTEN_FORMATS
from mazetrace.limits import DEFAULT_DELAY_MS, MAX_LISTED_RUNS, MAX_SAMPLES

_EXAMPLES = """examples:
  mazetrace solve loops queue --delay 40
  mazetrace compare lure
  mazetrace generate --size 20x30 --style walls -o my-maze.txt

exit status: 0 done or path found, 1 no path, 2 bad input, 3 service unreachable or refuses"""

_ALGORITHMS = "stack, queue, heap, walker, astar, or any other that the service offers"
_DEFAULT_SEARCH = "astar where there are costs or diagonals, and otherwise heap"


def build_parser() -> Parser:
    parser = Parser(
        prog="mazetrace",
        description="See and measure how a search solves a maze.",
        epilog=_EXAMPLES,
    )
    parser.add_version()
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for add in (
        _solve,
        _compare,
        _generate,
        _watch,
        _analyze,
        _info,
        _convert,
        _render,
        _mazes,
        _status,
        _check,
        _grade,
        _assign,
        _mouse,
        _scen,
    ):
        add(commands)
    return parser


def _command(commands: Any, name: str, summary: str, *, needs_service: bool = True) -> Parser:
    description = f"{summary[0].upper()}{summary[1:]}."
    parser: Parser = commands.add_parser(name, help=summary, description=description)
    parser.set_defaults(needs_service=needs_service)
    common.add_connect_option(parser)
    return parser


def _add_json(parser: Parser, what: str) -> None:
    parser.add_argument("--json", action="store_true", help=f"print {what} as JSON")


def _add_force(parser: Parser, what: str = "other results or edited files in DIR") -> None:
    parser.add_argument("--force", action="store_true", help=f"replace {what}")


def _names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(","))


def _add_search(parser: Parser) -> None:
    common.add_search_options(parser)
    common.add_open_list_option(parser)
    parser.add_argument("--seed", metavar="N", type=common.seed, help="fixes the walker's choices")


def _add_algorithms(parser: Parser, default: list[str], in_words: str = "") -> None:
    parser.add_argument(
        "algorithms",
        metavar="ALGORITHM",
        nargs="*",
        default=default,
        help=f"{_ALGORITHMS} (default: {in_words or ' '.join(default)})",
    )
    _add_search(parser)
    common.add_heuristic_options(parser)


def _solve(commands: Any) -> None:
    parser = _command(commands, "solve", "search a maze, and show the path and the counts")
    common.add_maze_argument(parser)
    parser.add_argument(
        "algorithm",
        metavar="ALGORITHM",
        nargs="?",
        help=f"{_ALGORITHMS} (default: {_DEFAULT_SEARCH})",
    )
    _add_search(parser)
    common.add_heuristic_options(parser)
    _add_json(parser, "the result")
    parser.add_argument(
        "--table", choices=["md", "csv", "tex"], help="print the open list after each step"
    )
    parser.add_argument(
        "--delay",
        metavar="MS",
        type=common.delay,
        help="animate, waiting this long after each step",
    )


def _compare(commands: Any) -> None:
    parser = _command(commands, "compare", "search one maze in several ways, and tabulate them")
    common.add_maze_argument(parser)
    _add_algorithms(parser, ["stack", "queue", "heap"])
    _add_json(parser, "a list of results")


def _generate(commands: Any) -> None:
    parser = _command(commands, "generate", "make a random maze")
    parser.add_argument(
        "--size", metavar="RxC", type=common.size, help="rows and columns, as 20x30"
    )
    parser.add_argument(
        "--contest",
        action="store_true",
        help="keep the rules of micromouse; by default 16x16, with loops of 0.1, written for mms",
    )
    parser.add_argument(
        "--generator",
        metavar="NAME",
        default="backtracker",
        help="backtracker, prim, kruskal, wilson, aldous-broder, hunt-and-kill, growing-tree, "
        "binary-tree, sidewinder, eller or division, which leave one path between any two cells; "
        "or scatter (default: %(default)s)",
    )
    parser.add_argument(
        "--style",
        choices=["blocks", "walls"],
        help="walls as whole cells, or thin walls between cells (default: blocks)",
    )
    parser.add_argument(
        "--loops",
        metavar="0..1",
        type=common.share,
        help="the share of the inner walls to open afterwards (default: 0)",
    )
    parser.add_argument(
        "--density",
        metavar="0..1",
        type=common.share,
        help="how much is wall, for scatter (default: 0.3)",
    )
    parser.add_argument(
        "--costs",
        metavar="0..1",
        type=common.share,
        default=0.0,
        help="the share of the maze that is in patches costing 2 to 9 (default: 0)",
    )
    parser.add_argument("--solvable", action="store_true", help="give a scattered maze a path")
    parser.add_argument("--seed", metavar="N", type=common.seed, help="fixes the maze")
    parser.add_argument("--animate", metavar="FILE.gif", help="also show the maze being made")
    parser.add_argument(
        "--beside",
        metavar="NAME",
        action="append",
        default=[],
        help="another generator to animate next to it, or walker, the backtracker's twin",
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="save the maze, instead of printing")
    parser.add_argument("--to", choices=WRITTEN_FORMATS, help="the format, whatever the extension")
    _add_json(parser, "the maze and its recipe")


def _watch(commands: Any) -> None:
    summary = "follow a run on a shared service, step by step"
    parser = _command(commands, "watch", summary, needs_service=False)
    parser.add_argument(
        "run",
        metavar="RUN",
        nargs="?",
        type=common.number(int, 0, 2**53),
        help="the run's number (default: the newest, or the first to come)",
    )
    parser.add_argument(
        "--retry-seconds",
        metavar="N",
        type=common.number(float, 0, 86_400),
        default=20,
        help="how long to try again when the connection is lost (default: %(default)g)",
    )
    _add_json(parser, "the result, at the end,")


def _analyze(commands: Any) -> None:
    parser = _command(commands, "analyze", "write a report that answers: stack, queue or heap?")
    common.add_maze_argument(parser, nargs="*")
    parser.add_argument("--out", metavar="DIR", required=True, help="the folder for the report")
    parser.add_argument("--seed", metavar="N", type=common.seed, help="fixes the whole report")
    parser.add_argument(
        "--samples",
        metavar="N",
        type=common.number(int, 1, MAX_SAMPLES),
        help="random mazes of each family (default: 200)",
    )
    parser.add_argument(
        "--size", metavar="RxC", type=common.size, help="the random mazes' size (default: 31x31)"
    )
    parser.add_argument(
        "--algorithms",
        metavar="A,B,C",
        type=_names,
        help="what to compare (default: stack,queue,heap)",
    )
    common.add_search_options(parser)
    common.add_heuristic_options(parser)
    common.add_open_list_option(parser)
    _add_force(parser)
    _add_json(parser, "the seed, the verdict and the files' names")


def _info(commands: Any) -> None:
    summary = "show how a maze file is read, and measure the maze"
    parser = _command(commands, "info", summary, needs_service=False)
    common.add_maze_argument(parser)
    _add_json(parser, "the facts")


def _convert(commands: Any) -> None:
    parser = _command(commands, "convert", "write a maze in another format", needs_service=False)
    common.add_maze_argument(parser, name="IN")
    parser.add_argument(
        "output", metavar="OUT", help="a file, whose extension picks the format, or - to print"
    )
    _add_force(parser, "IN, if OUT is the same file")
    parser.add_argument("--to", choices=WRITTEN_FORMATS, help="the format, whatever the extension")


def _render(commands: Any) -> None:
    parser = _command(commands, "render", "draw a search, or several side by side, with no display")
    common.add_maze_argument(parser)
    _add_algorithms(parser, [], f"the one most like your program, or {_DEFAULT_SEARCH}")
    common.add_student_search_options(parser)
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        required=True,
        help=".png, .svg, .pdf, .tex or an animated .gif",
    )
    _add_force(parser, "MAZE, if FILE is the same file")
    parser.add_argument(
        "--step", metavar="N", type=common.number(int, 0, 2**53), help="stop at this step"
    )
    parser.add_argument("--theme", choices=["light", "dark", "print"], default="light")
    shown = parser.add_argument_group("what is shown")
    shown.add_argument("--show", choices=["maze", "solution", "search"], default="search")
    shown.add_argument(
        "--labels",
        choices=["order", "g", "h", "f", "ghf", "distance"],
        help="in each cell: its order of retrieval; its cost so far, its estimate, their sum or "
        "all three; or the true distance to an exit",
    )
    shown.add_argument("--heat", action="store_true", help="the labels as colours")
    shown.add_argument("--tree", action="store_true", help="an arrow to each cell's parent")
    shown.add_argument("--axes", action="store_true", help="number the rows and the columns")
    shown.add_argument("--no-caption", action="store_true")
    parser.add_argument(
        "--pixels",
        metavar="N",
        type=common.number(int, 64, 8_000),
        help="the most for the maze's longer side (default: 1200, or 640 for a GIF)",
    )
    parser.add_argument(
        "--delay",
        metavar="MS",
        type=common.delay,
        default=DEFAULT_DELAY_MS,
        help="between a GIF's frames (default: %(default)g)",
    )


def _mazes(commands: Any) -> None:
    parser = _command(commands, "mazes", "manage the service's named mazes and its history")
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)

    def action(name: str, summary: str) -> Parser:
        made: Parser = actions.add_parser(name, help=summary, description=summary)
        # With no default, so that a link given before the action still counts.
        made.add_argument("--connect", metavar="LINK", default=SUPPRESS, help="a service's link")
        return made

    add = action("add", "store a maze under a name")
    common.add_maze_argument(add, name="FILE")
    add.add_argument("--name", required=True, help="any text")
    add.add_argument("--replace", action="store_true", help="even if another maze has that name")
    _add_json(action("list", "list the stored mazes"), "the list")
    get = action("get", "print or save a stored maze")
    get.add_argument("name", metavar="NAME")
    get.add_argument("-o", "--output", metavar="FILE", help="save it, instead of printing")
    action("remove", "remove a stored maze").add_argument("name", metavar="NAME")

    history = action("history", "list past runs, newest first")
    how_many = common.number(int, 1, MAX_LISTED_RUNS)
    history.add_argument("--last", metavar="N", type=how_many, default=20, help="(default: 20)")
    history.add_argument("--clear", action="store_true", help="forget them all")
    _add_json(history, "the list")
    rerun = action("rerun", "make a past run again, step for step")
    rerun.add_argument("entry", metavar="ENTRY", type=common.number(int, 1, 2**53))
    rerun.add_argument(
        "--delay", metavar="MS", type=common.delay, default=0, help="for its viewers"
    )
    _add_json(rerun, "a list of results")


def _status(commands: Any) -> None:
    summary = "check that a service answers, and list its runs"
    _add_json(_command(commands, "status", summary, needs_service=False), "the answer")


def _check(commands: Any) -> None:
    parser = _command(commands, "check", "judge whether your own solver's search is legal")
    common.add_maze_argument(parser)
    parser.add_argument("algorithm", metavar="ALGORITHM", help="what your solver is meant to be")
    common.add_student_search_options(parser)
    parser.add_argument(
        "--any-convention",
        action="store_true",
        help="exit with 0 for any legal search, and not only for one that is the same as ours",
    )
    _add_search(parser)
    _add_json(parser, "the verdict")


def _add_homework_algorithms(parser: Parser) -> None:
    parser.add_argument(
        "--algorithms",
        metavar="A,B,C",
        type=_names,
        default=("stack", "queue", "heap"),
        help="the searches that the homework asks for (default: stack,queue,heap)",
    )


def _grade(commands: Any) -> None:
    summary = "build, run and mark a class's programs"
    parser = _command(commands, "grade", summary, needs_service=False)
    parser.add_argument(
        "folder", metavar="FOLDER", nargs="?", help="it holds a folder or a zip for each student"
    )
    parser.add_argument(
        "--run", metavar="COMMAND", required=True, help='such as "java Solver {maze} {algorithm}"'
    )
    parser.add_argument("--build", metavar="COMMAND", help='run once, such as "javac *.java"')
    parser.add_argument("--out", metavar="DIR", help="the folder for the marks and the feedback")
    parser.add_argument(
        "--gradescope", metavar="FILE.zip", help="write an autograder, in place of marking"
    )
    parser.add_argument(
        "--mazes",
        metavar="MAZE",
        nargs="+",
        default=[],
        help="in a format that the programs read (default: five of ours, in # . S and E)",
    )
    _add_homework_algorithms(parser)
    parser.add_argument(
        "--strict", action="store_true", help="give marks only for our own steps and counts"
    )
    parser.add_argument(
        "--require-summary",
        action="store_true",
        help="give marks only if the verdict, the path, its length and both counts are printed",
    )
    parser.add_argument(
        "--unconfined",
        action="store_true",
        help="mark without a sandbox: a submission can then read and change all that you can",
    )
    _add_force(parser)
    common.add_seconds_option(parser)
    common.add_reading_options(parser)
    common.add_search_options(parser)
    _add_json(parser, "each student's marks")


def _assign(commands: Any) -> None:
    parser = _command(commands, "assign", "give each student mazes of their own, and you the keys")
    parser.add_argument("roster", metavar="ROSTER", help="a CSV file with a line for each student")
    parser.add_argument("--out", metavar="DIR", required=True, help="the folder for it all")
    parser.add_argument(
        "--seed",
        metavar="N",
        type=common.seed,
        help="whoever knows it can make the keys (default: the one in DIR, or a new random one)",
    )
    _add_force(parser)
    parser.add_argument(
        "--count",
        metavar="N",
        type=common.number(int, 1, 100),
        default=3,
        help="mazes for each student (default: 3)",
    )
    parser.add_argument(
        "--size", metavar="RxC", type=common.size, default=(11, 15), help="(default: 11x15)"
    )
    _add_homework_algorithms(parser)
    common.add_search_options(parser)


def _mouse(commands: Any) -> None:
    summary = "run a micromouse program that was written for mms, in one maze or many"
    parser = _command(commands, "mouse", summary, needs_service=False)
    parser.set_defaults(for_a_mouse=True)
    common.add_maze_argument(parser, nargs="+")
    parser.add_argument(
        "--program", metavar="COMMAND", help='such as "python Main.py" (default: our flood fill)'
    )
    parser.add_argument("--folder", metavar="DIR", help="where the program starts")
    parser.add_argument(
        "--ignore-marks",
        action="store_true",
        help="run from the bottom left to the centre, as mms does, whatever a file marks",
    )
    parser.add_argument("--log", action="store_true", help="show its standard error")
    parser.add_argument(
        "--reset-after",
        metavar="STEP",
        type=common.number(int, 0, 2**53),
        action="append",
        default=[],
        help="press Reset after so many steps",
    )
    parser.add_argument(
        "--jobs",
        metavar="N",
        type=common.number(int, 1, 61),
        help="how many mazes to run at once (default: one a core, or 1 if the mouse keeps files)",
    )
    common.add_mouse_limits(parser)
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print a list of results as JSON")
    form.add_argument("--csv", action="store_true", help="print the results as CSV")


def _scen(commands: Any) -> None:
    parser = _command(commands, "scen", "check a Moving AI scenario file's published lengths")
    parser.add_argument("file", metavar="FILE.scen")
    parser.add_argument("--map", metavar="FILE", help="(default: the map beside it that it names)")
    parser.add_argument(
        "--algorithm", metavar="NAME", help="run this search, such as jps, and count its work"
    )
    _add_json(parser, "the totals and the lines that disagree")
