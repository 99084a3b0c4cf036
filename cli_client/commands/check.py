"""`mazetrace check`"""

from argparse import Namespace

from cli_client.checking.comparison import compare_judged, compare_steps
from cli_client.checking.printing import print_comparison, print_judgement, print_likeness
from cli_client.progress import ProgressBar
from cli_client.results import print_json
from cli_client.searching import started_run, with_own_open_lists
from cli_client.service import Service
from shared.cli.own_search_arguments import file_for_programs, own_search
from shared.client.client import Client
from shared.client.own_run import check_understood
from shared.errors import BadInput
from shared.judge.graph import Graph
from shared.judge.judge import judge
from shared.judge.output.readings import readings_of
from shared.judge.rules import SEARCHES
from shared.programs.own_search import judge_output
from shared.programs.running import Output
from shared.protocol.messages import MAX_CHECKED_STEPS
from shared.protocol.run_mirror import RunMirror

_NO_TAKING_OVER = (
    "Your open list runs in MazeSolver, where the first path to a cell keeps it, "
    "but in {} a cheaper path takes the cell over."
)


def run(args: Namespace, service: Service) -> int:
    names, own = with_own_open_lists([args.algorithm], args), own_search(args)
    if (own is not None) + len(names[1:]) != 1:
        raise BadInput("give one of --program COMMAND, --steps FILE and --open-list FILE.py:CLASS")
    if ":" in args.algorithm:
        raise BadInput("check takes the name of a search alone, with no heuristic or weight")
    with started_run(service, args, names) as started, ProgressBar("Searching") as progress:
        maze = started.maze
        ours = service.client.fetch_run(maze, started.state, progress)
        if own is None:
            steps = map(maze.cell_at, ours.replays[1].trace.cells)
            output = Output("\n".join(f"{row} {col}" for row, col in steps))
        else:
            file = file_for_programs(args.maze, args, maze)
            output = own.output(maze, file, args.algorithm, progress)

    search = ours.state.searches[0]
    check = _check_by_the_rules if search.spec.algorithm in SEARCHES else _check_by_our_steps
    passes = check(args, service.client, ours, output)
    started.warn_if_a_guess_hid_the_path([search.outcome])
    return 0 if passes else 1


def _check_by_the_rules(args: Namespace, client: Client, ours: RunMirror, output: Output) -> bool:
    spec = ours.state.searches[0].spec
    graph, is_open_list = Graph(ours.maze, spec.diagonals), len(ours.replays) > 1
    if is_open_list:
        judged = judge(graph, spec, output.text, is_in_maze_solver=True)
    else:
        judged = judge_output(graph, spec, output)
    check_understood(judged)
    with ProgressBar("Checking") as progress:
        compared = compare_judged(client, ours, judged, progress)
    passes = judged.is_legal and (compared.matches or args.any_convention)
    if args.json:
        fault = judged.fault and judged.fault._asdict()
        found = {"legal": judged.is_legal, "conventions": judged.conventions, "fault": fault}
        print_json(compared._asdict() | found)
        return passes

    print_judgement(graph, judged, output.errors)
    if judged.is_legal:
        print_likeness(ours, judged, compared)
    if is_open_list and not compared.matches and judged.rules.search.measure == "cost":
        print(_NO_TAKING_OVER.format(spec.algorithm))
    if judged.is_legal and not passes:
        print("With --any-convention, the exit status would be 0.")
    return passes


def _check_by_our_steps(args: Namespace, client: Client, ours: RunMirror, output: Output) -> bool:
    steps = next(readings_of(output.text, ours.maze, most_steps=MAX_CHECKED_STEPS))[0].steps
    if not steps:
        cause = output.failure.rule if output.failure else "found no steps"
        raise BadInput(f"{cause}; {args.algorithm} is checked by its steps, one `row col` a line")
    with ProgressBar("Checking") as progress:
        compared = compare_steps(client, ours, steps, progress)
    is_legal = compared.is_the_same_search and output.stop is None
    if args.json:
        fault = output.stop and output.stop._asdict()
        print_json(compared._asdict() | {"legal": is_legal, "conventions": [], "fault": fault})
    else:
        print_comparison(ours, compared)
        if output.stop is not None:
            print(*output.stop.sentences, sep="\n")
    return is_legal and (compared.matches or args.any_convention)
