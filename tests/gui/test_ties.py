"""A cell that ties with the winner is a right answer."""

from dataclasses import replace

import pytest

from mazetrace.render.prediction import Question
from tests.gui.test_teaching import click
from tests.support import drawn

ROOM = drawn(".....", ".S...", ".....", "....E")


def test_predict_credits_a_tie_and_says_what_broke_it(open_window):
    gui = open_window(ROOM)
    gui.keys("3", "Q", ".")
    gui.until_step(1)
    click(gui, (2, 1))
    gui.until_step(2)
    said = gui.window.side.narration.text.text()
    assert said.startswith("Right! (2,1) tied with (1,2). Retrieved (1,2) because")
    assert "(of 2 that tied, the oldest)" in said
    click(gui, (0, 1))
    gui.until_step(3)
    assert gui.window.side.narration.text.text().startswith(
        "No. The length + distance of (0,1) was 7"
    )
    assert gui.window.side.narration.heading.text().startswith("1 of 2 right")


@pytest.mark.parametrize("diagonals", [False, True])
def test_just_the_cells_with_the_winners_rank_are_right(open_window, diagonals):
    gui, ties = open_window("open-room"), 0
    gui.bench.set_options(diagonals=diagonals)
    for name in ["heap", "astar", "dijkstra", "greedy", "stack", "queue"]:
        gui.bench.choose([name])
        gui.bench.seek(5)
        gui.until(lambda name=name: gui.view.frame.spec.algorithm == name)
        gui.until_step(5)
        gui.until(lambda: Question.at(gui.view.frame))  # The next step may still be on its way.
        question, waiting = Question.at(gui.view.frame), gui.bench.pane.waiting
        for entry in waiting:
            is_tie = waiting.shape == "heap" and entry.total == pytest.approx(waiting[0].total)
            assert question.is_right(entry.cell) == (is_tie or entry.cell == question.cell)
            if is_tie and entry.cell != question.cell:
                ties += 1
                assert "that tied, the" in question.feedback(entry.cell)
    assert ties


def test_no_answer_is_wrong_by_rounding(open_window):
    gui = open_window("swamp")
    gui.bench.set_options(diagonals=True)
    gui.bench.choose(["astar:euclidean"])
    gui.bench.seek(None)
    gui.until(lambda: gui.bench.pane.outcome)
    last, said = gui.bench.pane.frame, []
    for step in range(last.step):
        question = Question.at(replace(last, step=step))
        waiting = last.replay.waiting(step, last.spec, last.ranking)
        said += [question.feedback(e.cell) for e in waiting if e.total - waiting[0].total < 1e-4]
    assert all(each.startswith("Right!") for each in said)
    assert any("but for decimals" in each for each in said)
