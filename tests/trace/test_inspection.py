from mazetrace import Heap, MazeSolver, Queue, Stack
from mazetrace.render.frame import Frame
from mazetrace.search.recorded_search import Search
from mazetrace.specs.search import SearchSpec
from mazetrace.trace.kinds import replay_of
from tests.support import any_maze, any_number, any_of, any_order, any_tie_rule, drawn, for_cases


def explain(replay, spec, ranking, step):
    return replay.explain(step, spec, ranking)


def inspected(maze, *spec):
    search = Search(maze, SearchSpec(*spec))
    replay = replay_of(search.finish().trace)
    return replay, search.spec, search.algorithm.ranking(search.spec)


@for_cases(
    any_maze(8), any_of(["stack", "queue", "heap"]), any_order, any_tie_rule, any_number(0, 2**32)
)
def test_the_whole_predicted_order_is_what_the_real_open_list_gives(maze, name, order, ties, roll):
    replay, spec, ranking = inspected(maze, name, order, ties)
    step = roll % (len(replay) + 1)
    open_list = {"stack": Stack(), "queue": Queue(), "heap": Heap(maze, ties)}[name]
    solver = MazeSolver(maze, open_list, order)
    for _ in range(step):
        solver.next_step()
    real = []
    while not open_list.is_empty():
        path = open_list.retrieve()
        real.append((path.cell, path.length, maze.distance_to_exit(path.cell)))
    waiting = replay.waiting(step, spec, ranking)
    assert [waiting[place][:3] for place in range(len(waiting))] == real


def test_each_step_is_explained():
    maze = drawn("S.", ".E")
    assert [explain(*inspected(maze, "heap"), step) for step in range(5)] == [
        "The open list starts with the entrance, (0,0), alone.",
        "Retrieved (0,0) because it was the only path waiting, and added (0,1) and (1,0).",
        "Retrieved (0,1) because its length + distance, 1 + 1 = 2, was the least "
        "(of 2 that tied, the oldest), and added (1,1).",
        "Retrieved (1,0) because its length + distance, 1 + 1 = 2, was the least "
        "(of 2 that tied, the shortest), and added nothing.",
        "Retrieved the exit, (1,1), because it was the only path waiting, and added nothing.",
    ]
    assert "the newest of 2 paths" in explain(*inspected(maze, "stack"), 2)
    walk = inspected(drawn("S.#E"), "walker")
    assert explain(*walk, 1) == "From (0,0), pushed (0,1), a random unvisited neighbour."
    assert explain(*walk, 2) == "Popped (0,1), because it has no unvisited neighbour."


def test_a_cell_tells_only_what_has_happened_so_far():
    maze = drawn("S..E#")
    replay = inspected(maze, "queue")[0]
    assert [Frame.at(replay, step).describe((0, 2)) for step in (1, 2, 3)] == [
        "(0,2): not added yet",
        "(0,2): added at step 2, not retrieved yet",
        "(0,2): added at step 2, retrieved at step 3",
    ]
    assert Frame.at(replay, 1).describe((0, 4)) == "(0,4): wall"
