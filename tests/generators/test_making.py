"""Watching a maze being made."""

import numpy as np
import pytest
from msgspec.structs import replace
from scipy import ndimage

from mazetrace import BadInput
from mazetrace.generators.carvers import catalog
from mazetrace.generators.from_recipe import CARVERS, generate
from mazetrace.generators.watching import INFOS, makings_of
from mazetrace.render.frame import Frame
from mazetrace.render.prediction import Question
from mazetrace.search.recorded_search import Search
from mazetrace.specs.recipe import Recipe
from mazetrace.specs.search import SearchSpec
from mazetrace.trace.kinds import new_replay, replay_of
from mazetrace.trace.noted import writer


def replays_of(recipe, *beside):
    maze, makings = makings_of(recipe, beside)
    return [replay_of(Search(maze, SearchSpec(name), makings).finish().trace) for name in makings]


def layout(cells, style):
    return (cells == 16 if style == "blocks" else cells).tolist()


@pytest.mark.parametrize("style", ["blocks", "walls"])
@pytest.mark.parametrize("generator", CARVERS)
def test_what_is_carved_step_by_step_is_the_seeds_maze(generator, style):
    [lines] = [info.pseudocode for info in INFOS if info.name == generator]
    for rows, cols in [(1, 1), (1, 6), (2, 2), (7, 9), (8, 6)]:
        recipe = Recipe(rows, cols, generator, style, seed=rows + cols)
        [replay], made = replays_of(recipe), generate(recipe)
        assert layout(Frame.at(replay, len(replay)).walls(), style) == layout(made.cells, style)
        assert (replay.maze.entrance, replay.maze.exits) == (made.entrance, made.exits)
        if (rows, cols) == (7, 9):  # The last step only adds loops and the gaps at the ends.
            before = Frame.at(replay, len(replay) - 1).walls()
            assert layout(before, style) == layout(made.cells, style)
        for step in range(1, len(replay)):
            assert any(replay.events(step) & set(line.lit_by) for line in lines)


def test_nothing_is_asked_of_a_generator_whose_steps_arrive_after_its_frame_was_looked_at():
    [whole] = replays_of(Recipe(3, 4, seed=2))
    assert [Question.at(Frame.at(whole, step)) for step in range(len(whole))] == [None] * len(whole)
    replay = new_replay(whole.maze, whole.trace.kind)
    frame = Frame.at(replay, 0)
    assert frame.figures == []
    replay.extend(whole.trace.batch(0, len(whole)))
    assert Question.at(frame) is None


def test_nothing_is_asked_of_a_generator_while_its_first_steps_are_being_added():
    [whole] = replays_of(Recipe(3, 4, "kruskal", "walls", seed=1))
    replay, asked = new_replay(whole.maze, whole.trace.kind), []
    batch = whole.trace.batch(0, len(whole))
    replay.trace.append(batch, lambda _: asked.append(Question.at(Frame.at(replay, 0))))
    assert asked == [None]


@pytest.mark.parametrize("style", ["blocks", "walls"])
def test_the_walker_takes_the_backtrackers_very_steps(style):
    carver, walker = replays_of(Recipe(9, 11, style=style, seed=5), "walker")
    assert len(carver) == len(walker) > 30
    for step in range(len(carver)):
        assert np.array_equal(carver.path(step), walker.path(step))


def test_its_figures_count_the_passages_and_dead_ends():
    recipe = Recipe(6, 7, "kruskal", "walls", seed=1)
    [replay], dead_ends = replays_of(recipe), (np.bitwise_count(generate(recipe).cells) == 1).sum()
    assert replay.figures(len(replay)) == [("Passages", "41"), ("Dead ends", str(dead_ends))]


def test_a_making_with_too_many_steps_still_ends_in_its_maze(monkeypatch):
    monkeypatch.setattr(writer, "MAX_NOTES", 2_000)
    recipe = Recipe(9, 9, "aldous-broder", "walls", seed=1)
    [replay] = replays_of(recipe)
    assert np.array_equal(Frame.at(replay, len(replay)).walls(), generate(recipe).cells)
    assert replay.achievement(len(replay)).startswith("Made in over")


def test_what_cannot_be_watched_is_refused():
    recipe = Recipe(101, 100, style="walls")
    with pytest.raises(BadInput, match="10,100 rooms is too large"):
        makings_of(recipe, [])
    with pytest.raises(BadInput, match="'scatter' has no steps to watch"):
        makings_of(replace(recipe, rows=5), ["scatter"])


def test_its_last_figures_include_the_loops():
    [replay] = replays_of(Recipe(4, 4, "prim", "walls", loops=1, seed=1))
    assert replay.figures(len(replay)) == [("Passages", "24"), ("Dead ends", "0")]
    assert replay.achievement(len(replay)) == f"Made in {len(replay)} steps"


@pytest.mark.parametrize("generator", [name for name in CARVERS if catalog.CARVERS[name].cases])
def test_a_step_is_told_as_the_one_case_that_it_is(generator):
    [replay], cases = (
        replays_of(Recipe(6, 6, generator, "walls", seed=1)),
        catalog.CARVERS[generator].cases,
    )
    told = [replay.events(step) & set(cases) for step in range(2, len(replay))]
    assert {len(each) for each in told} == {1}
    assert set().union(*told) == set(cases)


@pytest.mark.parametrize("style", ["blocks", "walls"])
def test_each_of_kruskals_regions_has_a_colour_of_its_own_until_the_maze_is_made(style):
    [replay] = replays_of(Recipe(9, 11, "kruskal", style, seed=2))
    most_regions = 0
    for step in range(2, len(replay)):
        frame = Frame.at(replay, step)
        walls = frame.walls()
        floor = walls != 16
        if style == "walls":  # Each room and each passage becomes a cell.
            floor = np.zeros((2 * walls.shape[0], 2 * walls.shape[1]), bool)
            floor[::2, ::2], floor[::2, 1::2], floor[1::2, ::2] = True, walls & 2, walls & 4
        regions = ndimage.label(floor)[0][:: 1 + (style == "walls"), :: 1 + (style == "walls")]
        pairs = {(regions[mark.cell], mark.colour) for mark in frame.marks()}
        assert len(pairs) == len(dict(pairs)) == len(set(dict(pairs).values())) > 0
        most_regions = max(most_regions, len(pairs))
    assert (most_regions > 3, Frame.at(replay, len(replay)).marks()) == (True, [])
