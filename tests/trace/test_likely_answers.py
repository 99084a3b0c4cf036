"""The buttons of a question hold its answer, and cells are named as the axes number them."""

from dataclasses import replace

import pytest

from mazetrace import load_maze
from mazetrace.mouse.mouse_program import Mouse, MouseLimits, run_mouse
from mazetrace.render.frame import Frame
from mazetrace.render.prediction import Question, likely_answers, question_about
from mazetrace.search.catalog import ALGORITHMS
from mazetrace.search.recorded_search import Search
from mazetrace.specs.search import SearchSpec
from mazetrace.system.progress import no_progress
from mazetrace.trace.kinds import replay_of


def questions_of(trace, **about):
    replay = replay_of(trace)
    frames = (replace(Frame.at(replay, step), **about) for step in range(min(len(replay), 40)))
    return list(filter(None, map(Question.at, frames)))


@pytest.mark.parametrize("name", ALGORITHMS)
def test_the_right_answer_is_among_those_offered(name):
    result = Search(load_maze("corridor"), SearchSpec(name, seed=1)).finish()
    ranking = ALGORITHMS[name].ranking(result.spec)
    questions = questions_of(result.trace, spec=result.spec, ranking=ranking)
    # Nothing waits, and so nothing is offered, before a pass or a filling begins.
    offers = [(each.cell, cells) for each in questions if (cells := likely_answers(each.frame))]
    assert len(offers) > len(questions) / 2
    assert [cell for cell, cells in offers if cell not in cells] == []


def test_a_mouses_question_has_one_system_of_coordinates(tmp_path):
    mouse, maze = Mouse.of(None, tmp_path, MouseLimits()), load_maze("corridor")
    questions = questions_of(run_mouse(mouse, maze, [], no_progress, records=True).trace)
    question = questions[-1]
    assert question.cell in likely_answers(question.frame)
    said = question.feedback(maze.entrance)
    assert f"and not to x {maze.entrance[1]}, y {maze.rows - 1 - maze.entrance[0]}." in said
    assert "(" not in said
    on_an_edge = next(
        each.frame for each in questions if each.frame.agent and each.frame.agent.side
    )
    assert question_about(on_an_edge).endswith(f"after {on_an_edge.name_of(on_an_edge.tip)}?")
