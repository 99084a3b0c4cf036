"""`mazetrace mazes`"""

from argparse import Namespace

from mazetrace.cli import results
from mazetrace.cli.output import put_out
from mazetrace.cli.searching import collect_results, maze_named
from mazetrace.cli.service import Service
from mazetrace.errors import BadInput
from mazetrace.protocol import messages as m
from mazetrace.protocol.stored import check_name
from mazetrace.wording import local_time, printable, quoted


def run(args: Namespace, service: Service) -> int:
    actions = {"add": _add, "list": _list, "get": _get, "remove": _remove}
    (actions | {"history": _history, "rerun": _rerun})[args.action](args, service)
    return 0


def _add(args: Namespace, service: Service) -> None:
    check_name(args.name)
    service.client.save_maze(maze_named(args.maze, args, service), args.name, replace=args.replace)


def _list(args: Namespace, service: Service) -> None:
    mazes = service.client.ask(m.ListMazes(), m.MazeList).mazes
    rows = [
        [printable(e.name), e.style, local_time(e.saved_at), f"{e.rows}x{e.cols}"] for e in mazes
    ]
    if args.json:
        results.print_json(mazes)
    else:
        print(results.table([["Name", "Style", "Saved", "Size"], *rows], text_columns=3))


def _get(args: Namespace, service: Service) -> None:
    if (maze := service.client.stored_maze(args.name)) is None:
        raise BadInput(f"no maze is stored as {quoted(args.name)}")
    put_out(maze, args.output)


def _remove(args: Namespace, service: Service) -> None:
    service.client.ask(m.RemoveMaze(args.name), m.Done)


def _history(args: Namespace, service: Service) -> None:
    if args.clear:
        service.client.ask(m.ClearHistory(), m.Done)
    runs = service.client.ask(m.ListHistory(args.last), m.History).runs
    rows = [
        [
            str(past.entry),
            local_time(past.finished_at),
            printable(past.title),
            *results.row_of(s.spec, s.outcome),
        ]
        for past in runs
        for s in past.searches
    ]
    if args.json:
        results.print_json([results.run_as_json(past) for past in runs])
    else:
        print(results.table([["Entry", "Finished", "Maze", *results.COLUMNS], *rows], 5))


def _rerun(args: Namespace, service: Service) -> None:
    client = service.client
    runs = client.ask(m.ListHistory(1, args.entry), m.History).runs
    if not runs or runs[0].entry != args.entry:
        raise BadInput(f"the history has no entry {args.entry}")
    maze, specs = client.maze_of(runs[0]), tuple(search.spec for search in runs[0].searches)
    request = m.StartRun(maze.id, specs, args.delay, title=runs[0].title, shown=True)
    state = client.ask(request, m.RunState)
    results.print_comparison(client, collect_results(client, maze, state), as_json=args.json)
