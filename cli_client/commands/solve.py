"""`mazetrace solve`"""

from argparse import Namespace
from contextlib import AbstractContextManager

from msgspec.structs import replace

from cli_client import results
from cli_client.searching import StartedRun, collect_results, started_run, with_own_open_lists
from cli_client.service import Service
from cli_client.step_table import MOST_CELLS, step_table
from cli_client.terminal import follow_to_end, print_picture
from shared.client.subscriber import Subscriber
from shared.errors import BadInput
from shared.maze import Maze
from shared.protocol.messages import StartRun
from shared.render.frame import Frame
from shared.specs.search import default_algorithm


def run(args: Namespace, service: Service) -> int:
    names = with_own_open_lists([args.algorithm] if args.algorithm else [], args)
    if len(names) > 1:
        raise BadInput("solve runs one search; `mazetrace compare` takes several")
    if args.table:
        return _print_table(args, service, names)
    with _started(args, service, names) as started:
        maze, state = started.maze, started.state
        if args.delay is None:
            [search] = collect_results(service.client, maze, state)
            frame = Frame(maze, search.path)
        else:
            subscriber = Subscriber(service.client)
            mirror = subscriber.follow(state, maze)
            follow_to_end(subscriber, animate=not args.json)
            [search] = results.from_steps_received(mirror)
            frame = Frame.at(mirror.replays[0], mirror.position)
    if args.json:
        results.print_json(search.as_json())
    else:
        print_picture(frame.ending_in(search.outcome))
        print(search.summary())
    started.warn_if_a_guess_hid_the_path([search.outcome])
    return results.exit_status([search])


def _started(
    args: Namespace, service: Service, names: list[str]
) -> AbstractContextManager[StartedRun]:
    """With no search named, the heap stands in until the maze has been read."""

    def with_the_default(request: StartRun, maze: Maze) -> StartRun:
        [spec] = request.searches
        algorithm = spec.algorithm if names else default_algorithm(maze, spec.diagonals)
        return replace(request, searches=(replace(spec, algorithm=algorithm),))

    return started_run(service, args, names or ["heap"], args.delay or 0, amend=with_the_default)


def _print_table(args: Namespace, service: Service, names: list[str]) -> int:
    if args.json or args.delay is not None:
        raise BadInput("--table goes with neither --json nor --delay")
    with _started(args, service, names) as started:
        if started.maze.size > MOST_CELLS:
            raise BadInput(f"--table takes mazes of up to {MOST_CELLS:,} cells")
        mirror = service.client.fetch_run(started.maze, started.state)
    print(step_table(mirror, args.table), end="")
    return results.exit_status(results.from_steps_received(mirror))
