"""A judgement, or a comparison with our steps, as text."""

from itertools import compress

from cli_client.checking.comparison import Comparison, difference_from
from cli_client.results import table
from cli_client.terminal import print_picture
from shared.direction import Cell
from shared.judge.graph import Graph
from shared.judge.judgement import Judgement
from shared.judge.tracing import ranking_of, trace_of
from shared.protocol.run_mirror import RunMirror
from shared.render.fault_frame import frame_at_fault
from shared.render.frame import Frame
from shared.trace.notes import MAX_NOTED_CELLS
from shared.trace.open_list_view import Waiting
from shared.wording import escaped, figure, listed, named

_ENTRIES_SHOWN = 12
_ERROR_LINES_SHOWN = 12


def print_judgement(graph: Graph, judged: Judgement, errors: str) -> None:
    print(*map(escaped, judged.sentences), sep="\n")
    if judged.is_legal and judged.unchecked and not judged.reading.summary.is_empty:
        print(f"Not found in its output, and so not checked: {listed(judged.unchecked)}.")
    if judged.fault is None:
        return
    if judged.fault.cell is not None and graph.maze.size <= MAX_NOTED_CELLS:
        frame = frame_at_fault(*trace_of(graph, judged))
        print()
        print_picture(frame)
        if frame.replay is not None and judged.fault.step is not None and frame.step > 1:
            waiting = frame.replay.waiting(frame.step - 1, judged.spec, ranking_of(judged))
            _print_open_list(waiting, "waiting before that step")
    if errors.strip():
        print("\nIts last lines on standard error:")
        for line in errors.strip().splitlines()[-_ERROR_LINES_SHOWN:]:
            print(f"  {escaped(line[:200].expandtabs(4))}")


def print_likeness(ours: RunMirror, judged: Judgement, compared: Comparison) -> None:
    """For a legal search."""
    if judged.spec.algorithm == "walker":
        return
    if not compared.matches:
        print(f"It need not be the same as ours, and is not: {difference_from(ours, judged)}.")
    elif judged.steps:
        print(f"All {compared.agreed:,} steps match {judged.spec.algorithm}.")
    else:
        print("Its counts and its path's length match ours.")


def print_comparison(ours: RunMirror, compared: Comparison) -> None:
    """For a search that has no rules to be judged by."""
    replay, search = ours.replays[0], ours.state.searches[0]
    if compared.matches:
        print(f"All {compared.agreed:,} steps match {search.spec.algorithm}.")
        return
    both = f"{_did('your solver', compared.got)}, and {_did('ours', compared.expected)}"
    print(f"Step {compared.agreed + 1:,} differs: {both}.\n\nJust before that step:")
    step = len(replay)
    if compared.expected is not None:
        step = int(replay.trace.retrievals()[0][compared.agreed]) - 1
    print_picture(Frame.at(replay, step))
    if replay.is_inspectable and step < len(replay):
        _print_open_list(replay.waiting(step, search.spec, search.ranking), "waiting")
        print(f"Ours: {replay.explain(step + 1, search.spec, search.ranking)}")
    print()
    for place, differences in enumerate(compared.explanations):
        lead = "Or if" if place else "All your steps are explained if"
        print(f"{lead} {', and '.join(differences)}.")
    if not compared.explanations:
        print("No other convention that Mazetrace knows explains all your steps.")


def _did(who: str, cell: Cell | None) -> str:
    return f"{who} has stopped" if cell is None else f"{who} retrieves {named(cell)}"


def _print_open_list(waiting: Waiting, when: str) -> None:
    rows = [["Open list", *filter(None, waiting.titles)]]
    for entry in (waiting[place] for place in range(min(len(waiting), _ENTRIES_SHOWN))):
        numbers = compress((entry.length, entry.distance, entry.total), waiting.titles)
        rows.append([named(entry.cell), *map(figure, numbers)])
    print(f"\n{table(rows, text_columns=1)}\n({len(waiting):,} {when}, the next out first)")
