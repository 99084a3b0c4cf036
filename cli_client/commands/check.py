"""`mazetrace check`"""

from argparse import Namespace

import numpy as np

from cli_client.progress import ProgressBar
from cli_client.results import print_json, table
from cli_client.searching import started_run, with_own_open_lists
from cli_client.service import Service
from cli_client.steps_file import read_steps
from cli_client.terminal import print_picture
from shared.direction import Cell
from shared.errors import BadInput
from shared.protocol import messages as m
from shared.render.frame import Frame
from shared.trace.replay import Replay
from shared.wording import figure, named

_ENTRIES_SHOWN = 12
_NO_TAKING_OVER = (
    "Your open list may be right all the same. It runs in MazeSolver, where the first path to a "
    "cell keeps it, but in {} a cheaper path takes the cell over."
)


def run(args: Namespace, service: Service) -> int:
    names = with_own_open_lists([args.algorithm], args)
    if (args.steps is not None) + len(names[1:]) != 1:
        raise BadInput("give either --steps FILE or one --open-list FILE.py:CLASS")
    steps = [] if args.steps is None else read_steps(args.steps)
    with started_run(service, args, names) as started, ProgressBar("Checking") as progress:
        maze = started.maze
        mirror = service.client.fetch_run(maze, started.state, progress)
        ours, search = mirror.replays[0], mirror.state.searches[0]
        steps = steps or [maze.cell_at(index) for index in mirror.replays[1].trace.cells]
        if len(steps) > m.MAX_CHECKED_STEPS:
            raise BadInput(f"at most {m.MAX_CHECKED_STEPS:,} steps can be checked")
        request = m.Check(maze.id, search.spec, np.array(steps, "<i4").tobytes())
        verdict = service.client.ask(request, m.Verdict, progress)

    agreed = verdict.agreed
    our_steps, our_cells = ours.trace.retrievals()
    expected = maze.cell_at(our_cells[agreed]) if agreed < len(our_cells) else None
    theirs = steps[agreed] if agreed < len(steps) else None
    if args.json:
        facts = {"matches": verdict.matches, "agreed": agreed, "expected": expected, "got": theirs}
        print_json(facts | {"explanations": verdict.explanations})
    elif verdict.matches:
        print(f"All {agreed:,} steps match {search.spec.algorithm}.")
    else:
        both = f"{_did('your solver', theirs)}, and {_did('ours', expected)}"
        print(f"Step {agreed + 1:,} differs: {both}.")
        _show_moment(ours, search, int(our_steps[agreed]) - 1 if expected else len(ours))
        for place, differences in enumerate(verdict.explanations):
            lead = "Or if" if place else "All your steps are explained if"
            print(f"{lead} {', and '.join(differences)}.")
        if args.open_list and search.spec.algorithm in ("astar", "dijkstra"):
            print(_NO_TAKING_OVER.format(search.spec.algorithm))
        elif not verdict.explanations:
            print("No other convention that Mazetrace knows explains all your steps.")
    started.warn_if_a_guess_hid_the_path([search.outcome])
    return 0 if verdict.matches else 1


def _did(who: str, cell: Cell | None) -> str:
    return f"{who} has stopped" if cell is None else f"{who} retrieves {named(cell)}"


def _show_moment(replay: Replay, search: m.SearchState, step: int) -> None:
    print("\nJust before that step:")
    print_picture(Frame.at(replay, step))
    if replay.is_inspectable and step < len(replay):
        waiting = replay.waiting(step, search.spec, search.ranking)
        rows = [["Open list", *waiting.titles]]
        for entry in (waiting[place] for place in range(min(len(waiting), _ENTRIES_SHOWN))):
            rows.append(
                [named(entry.cell), *map(figure, (entry.length, entry.distance, entry.total))]
            )
        print(f"\n{table(rows, text_columns=1)}\n({len(waiting):,} waiting, the next out first)")
        print(f"Ours: {replay.explain(step + 1, search.spec, search.ranking)}")
    print()
