"""`mazetrace solve`"""

from argparse import Namespace

from mazetrace.cli import results
from mazetrace.cli.searching import collect_results, started_run, with_student_open_lists
from mazetrace.cli.service import Service
from mazetrace.cli.step_table import MOST_CELLS, step_table
from mazetrace.cli.terminal import follow_to_end, print_picture
from mazetrace.client.subscriber import Subscriber
from mazetrace.errors import BadInput
from mazetrace.render.frame import Frame


def run(args: Namespace, service: Service) -> int:
    names = with_student_open_lists([args.algorithm] if args.algorithm else [], args)
    if len(names) > 1:
        raise BadInput("solve runs one search; `mazetrace compare` takes several")
    if args.table:
        return _print_table(args, service, names)
    with started_run(service, args, names or [None], args.delay or 0) as started:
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


def _print_table(args: Namespace, service: Service, names: list[str]) -> int:
    if args.json or args.delay is not None:
        raise BadInput("--table goes with neither --json nor --delay")
    with started_run(service, args, names or [None]) as started:
        if started.maze.size > MOST_CELLS:
            raise BadInput(f"--table takes mazes of up to {MOST_CELLS:,} cells")
        mirror = service.client.fetch_run(started.maze, started.state)
    print(step_table(mirror, args.table), end="")
    return results.exit_status(results.from_steps_received(mirror))
