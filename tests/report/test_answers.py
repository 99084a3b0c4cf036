"""What the report says, on made-up findings whose right answers are plain."""

import pytest

from mazetrace.report import charts
from mazetrace.report.answers import answer, verdict
from mazetrace.report.files import report_files
from mazetrace.report.generalising import generalising
from mazetrace.report.markdown import to_markdown
from mazetrace.report.merits import merits
from mazetrace.report.method import method
from mazetrace.report.statistics import FEWEST_TO_DECIDE, Comparison, wilson_interval
from mazetrace.report.study import Study
from mazetrace.search.catalog import ALGORITHMS
from mazetrace.specs.experiment import GIVEN, Experiment, Findings, Measurement
from mazetrace.specs.search import AlgorithmInfo


def study_of(*mazes, families=None):
    """A maze is, for each search, (moves above the shortest or None, retrieved, peak)."""
    rows = [
        Measurement(
            *("main", families[number] if families else GIVEN, number + 1, 0, 9, 9, name),
            *(above is not None, 99, effort, 9 + (above or 0), above, peak, 9 + (above or 0)),
        )
        for number, maze in enumerate(mazes)
        for name, (above, effort, peak) in maze.items()
    ]
    above = tuple(row.above_shortest for row in rows)
    findings = Findings(Experiment(1, algorithms=tuple(mazes[0])), (), tuple(rows), (), above)
    offered = [ALGORITHMS[n].info if n in ALGORITHMS else AlgorithmInfo(n, "") for n in mazes[0]]
    return Study(findings, offered, [] if families else [f"m{n}" for n in range(len(mazes))])


def text(section, study):
    return to_markdown(list(section(study)))


HEAP_WINS = {"stack": (4, 50, 9), "queue": (0, 60, 3), "heap": (0, 20, 3)}
STACK_WINS = {"stack": (0, 10, 3), "queue": (0, 60, 3), "heap": (0, 40, 3)}


@pytest.mark.parametrize(
    ("maze", "expected"),
    [
        (HEAP_WINS, "On this maze, choose the heap: no other search did better on any measure."),
        (STACK_WINS, "On this maze, choose the stack:"),
        (
            {"stack": (2, 5, 3), "queue": (0, 9, 3)},
            "No search is clearly superior, but on this maze the queue is the one to choose.",
        ),
        (HEAP_WINS | {"a.b": (0, 20, 3)}, "On this maze, choose the heap or a.b:"),
        ({"stack": (0, 5, 3), "queue": (0, 5, 3)}, "On this maze the searches tie on every"),
        ({"stack": (None, 5, 4), "queue": (None, 5, 3)}, "On this maze, choose the queue:"),
        ({"stack": (0, 5, 3)}, "There is no other search to compare with the stack."),
        # A walker that never backs out has retrieved nothing, but it pushed 99 cells.
        ({"walker": (0, 0, 3), "queue": (0, 50, 3)}, "On this maze, choose the queue:"),
    ],
)
def test_other_data_gives_another_verdict(maze, expected):
    assert verdict(study_of(maze)).startswith(expected)


@pytest.mark.parametrize(
    ("count", "happened", "holds"),
    [
        (1, "retrieved fewer nodes, 20 against 60.", "One maze is too few to say"),
        (5, "retrieved fewer nodes in all 5 mazes.", "5 mazes are too few to say"),
        (
            30,
            "retrieved fewer nodes in all 30 mazes.",
            "holds: where they differ, expect it to win",
        ),
    ],
)
def test_a_win_on_every_maze_is_stated_whether_or_not_it_generalises(count, happened, holds):
    study = study_of(*[HEAP_WINS] * count)
    assert f"It matched the queue on path length, and {happened}" in text(answer, study)
    assert "Least effort: 20 nodes retrieved" in text(merits, study)
    assert holds in text(generalising, study)


def test_it_says_when_to_choose_another():
    lean_queue = HEAP_WINS | {"queue": (0, 60, 2)}
    assert text(answer, study_of(lean_queue, lean_queue, STACK_WINS)).splitlines()[2:] == [
        "- If memory matters most, choose the queue: it needed a smaller open list than the heap "
        "in 2 of 3 mazes.",
        "- If you do not know where the exit is, choose the queue: the heap needs to know.",
        "- Not everywhere: on m2, the stack retrieved fewer nodes than the heap, 10 against 40.",
    ]


def test_beating_only_the_worst_of_many_is_no_advantage():
    efforts = {"heap": 10, "greedy": 20, "stack": 30, "dijkstra": 98, "queue": 99}
    shown = text(merits, study_of({name: (0, n, 3) for name, n in efforts.items()}))
    assert "Less effort than the queue: 20 nodes retrieved." in shown
    assert "| More effort than the heap: 98 nodes retrieved. |" in shown


def test_a_path_is_judged_only_where_there_is_one():
    walled_in = dict.fromkeys(HEAP_WINS, (None, 80, 3))
    shown = text(merits, study_of(HEAP_WINS, STACK_WINS, walled_in))
    assert "Path longer than the shortest in 1 of 2 mazes with a path, by 4 moves." in shown
    assert shown.count("Found a shortest path in both mazes with a path.") == 2
    assert "shortest" not in text(merits, study_of(walled_in))


def test_a_lead_that_rests_on_one_maze_is_not_called_a_rule():
    narrow_loss = {"stack": (0, 11, 3), "queue": (0, 10, 3)}
    study = study_of({"stack": (0, 10, 3), "queue": (0, 900, 3)}, *[narrow_loss] * 20)
    assert "in 1 of 21 mazes (more in 20), by enough to lead on average" in text(answer, study)
    assert "comes from a minority of mazes" in text(generalising, study)


def test_a_family_that_goes_the_other_way_is_named():
    mazes = [HEAP_WINS] * 40 + [HEAP_WINS | {"heap": (0, 70, 3)}] * 8
    study = study_of(*mazes, families=["open"] * 40 + ["tight"] * 8)
    shown = text(generalising, study)
    assert "It is clear in the family “open”. It is reversed in the family “tight”." in shown


@pytest.mark.parametrize("names", [["heap"], ["_$x^$<b>.mine", "heap"]])
def test_a_whole_report_is_made_for_any_searches_and_no_path(names):
    files = report_files(study_of(dict.fromkeys(names, (None, 5, 3))))
    assert "It has no path." in files["report.md"].decode()
    assert b"<b>" not in files["report.html"]


def test_intervals_match_worked_values():
    assert wilson_interval(50, 100) == pytest.approx((0.3753, 0.6247), abs=1e-4)
    sweeps = [Comparison(n, 0, n).is_won for n in (FEWEST_TO_DECIDE - 1, FEWEST_TO_DECIDE)]
    assert sweeps == [False, True]


@pytest.mark.parametrize(("wins", "is_doubted"), [(12, True), (20, False)])
def test_advice_says_so_where_its_lead_could_be_chance(wins, is_doubted):
    lean_queue, fat_queue = HEAP_WINS | {"queue": (0, 60, 1)}, HEAP_WINS | {"queue": (0, 60, 4)}
    study = study_of(*[lean_queue] * wins, *[fat_queue] * (20 - wins))
    opening, _, memory_advice, _ = text(answer, study).splitlines()
    assert memory_advice.startswith("- If memory matters most, choose the queue")
    assert ("could be chance" in memory_advice) == is_doubted
    assert ("in memory could be chance" in text(generalising, study)) == is_doubted
    assert "chance" not in opening


def test_the_verdict_says_so_where_its_own_lead_could_be_chance():
    slow_heap = HEAP_WINS | {"heap": (0, 61, 3)}
    shown = text(answer, study_of(*[HEAP_WINS] * 6, *[slow_heap] * 4))
    assert "in 6 of 10 mazes (more in 4), though that lead could be chance." in shown
    assert "Any lead on so few mazes could be chance." in text(answer, study_of(*[HEAP_WINS] * 5))


def test_a_family_won_by_another_search_has_its_measure_and_figures():
    walled_in = {"stack": (None, 80, 9), "queue": (None, 80, 2), "heap": (None, 80, 3)}
    study = study_of(*[HEAP_WINS] * 9, *[walled_in] * 3, families=["open"] * 9 + ["no path"] * 3)
    assert (
        "- Not everywhere: in the family “no path”, the queue needed a smaller open list than the "
        "heap in all 3 mazes, though that lead could be chance."
    ) in text(answer, study)


@pytest.mark.parametrize(
    ("maze", "figures"),
    [
        ({"stack": (2, 5, 3), "queue": (0, 9, 3)}, "than the stack, of 9 moves against 11."),
        ({"stack": (0, 5, 1), "queue": (0, 5, 3)}, "smaller open list, of 1 path against 3."),
        (
            {"walker": (0, 0, 3), "queue": (0, 50, 3)},
            "fewer nodes, 50 against 99 (counting pushes for the walker).",
        ),
    ],
)
def test_a_lead_on_one_maze_has_both_figures(maze, figures):
    assert figures in text(answer, study_of(maze))


def test_the_method_names_the_tie_rule_of_only_the_searches_that_have_one():
    rules = to_markdown(list(method(study_of(HEAP_WINS), [])))
    assert "Of paths that tie, heap takes the shorter, then the older." in rules
    assert rules.count("Of paths that tie") == 1


def test_each_chart_of_given_mazes_is_shown_with_its_caption_once():
    report = report_files(study_of(HEAP_WINS))["report.md"].decode()
    assert "![Bar chart of the measures](measures.png)" in report
    assert "![Chart of effort against size](growth.png)" in report
    assert report.count("Shorter is better.") == report.count("on logarithmic axes.") == 1


@pytest.mark.parametrize("efforts", [(19, 73), (42, 42), (0, 1), (100, 100), (3, 4_000_000)])
def test_the_chart_of_one_maze_has_numbers_around_its_points(monkeypatch, efforts):
    monkeypatch.setattr(charts, "_png", lambda figure: figure)
    study = study_of({"heap": (0, efforts[0], 3), "queue": (0, efforts[1], 3)})
    [axes] = charts.growth_chart(study).png.axes
    for axis in (axes.xaxis, axes.yaxis):
        low, high = axis.get_view_interval()
        least, most = axis.get_data_interval()
        ticks = [tick for tick in axis.get_majorticklocs() if low <= tick <= high]
        assert 1 <= ticks[0] <= least <= most < ticks[-1]


def test_the_chart_of_sizes_says_when_one_search_hides_another():
    tied = study_of(dict.fromkeys(HEAP_WINS, (None, 80, 3)))
    assert "on top of one another" in charts.growth_chart(tied).description
    assert "on top of one another" not in charts.growth_chart(study_of(HEAP_WINS)).description
