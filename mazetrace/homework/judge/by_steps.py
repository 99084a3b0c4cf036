"""Judging a program by its steps, under each convention in turn until one makes them legal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from mazetrace.homework.judge.board import Board
from mazetrace.homework.judge.bugs import likely_bug
from mazetrace.homework.judge.claims import fault_after_steps, fault_in_best
from mazetrace.homework.judge.coordinates import Coordinates, all_coordinates
from mazetrace.homework.judge.findings import Fault, Possible
from mazetrace.homework.judge.habits import habits
from mazetrace.homework.judge.judgement import Judgement, conventions_of_summary
from mazetrace.homework.judge.output.readings import Reading
from mazetrace.homework.judge.paths import walk_of
from mazetrace.homework.judge.rules import LATE, Rules, estimates_for, markings_for
from mazetrace.homework.judge.steps import STOPS_EARLY, follow
from mazetrace.maze.direction import Cell
from mazetrace.specs.search import SearchSpec


@dataclass(frozen=True)
class StepJudge:
    board: Board
    spec: SearchSpec
    stop: Fault | None  # Why the program did not end as it should.
    is_in_maze_solver: bool = False  # If so, missing the cheapest path is our loop's doing.
    is_of_a_function: bool = False

    def judge(self, reading: Reading) -> Judgement:
        best: Judgement | None = None
        for judged in self._under_each_convention(reading):
            if judged.is_legal:
                return judged
            if best is None or judged.progress > best.progress:
                best = judged
        assert best is not None
        return best

    def explained(self, judged: Judgement) -> Judgement:
        """The judgement with its conventions named, and the likely bug behind an illegal step."""
        judged = replace(judged, is_of_a_function=self.is_of_a_function)
        steps, fault, marking = judged.steps, judged.fault, judged.rules.marking
        if fault is not None and (step := fault.step) is not None:
            if fault.kind == STOPS_EARLY and self.stop is not None:
                fault = self.stop._replace(step=step, cell=steps[-1])
            else:
                steps = steps[: step - (fault.kind != STOPS_EARLY)]
                if bug := likely_bug(self.board, judged):
                    fault = fault._replace(likely=bug.name)
                    judged = replace(judged, rules_of_bug=bug.rules)
        followed = judged.rules
        if judged.rules_of_bug is not None and judged.rules_of_bug.key is not None:
            followed = followed._replace(key=judged.rules_of_bug.key)  # Its ties are that key's.
        found, spec = habits(self.board, followed, steps, self.spec)
        if self.spec.marking == "added" or self.spec.algorithm == "walker":
            found += [marking.convention] if marking.convention else []
        elif marking != LATE:
            found.append(marking.convention or "cells are marked visited when added")
        return replace(judged, spec=spec, fault=fault, conventions=found + judged.conventions)

    def _under_each_convention(self, reading: Reading) -> Iterator[Judgement]:
        maze, algorithm = self.board.maze, self.spec.algorithm
        markings = markings_for(algorithm)
        if self.spec.marking == "retrieved":
            markings.sort(key=lambda marking: marking != LATE)
        for coordinates, lists_entrance in self._starts(reading.steps[0]):
            steps = [coordinates.read(cell, maze) for cell in reading.steps]
            conventions = coordinates.conventions
            if not lists_entrance:
                steps.insert(0, maze.entrance)
                conventions.append("the entrance is not listed")
            for (key, estimate), marking in product(estimates_for(algorithm, maze), markings):
                rules = Rules(algorithm, marking, key)
                _, fault, endings = follow(self.board, rules, steps)
                judged = Judgement(self.spec, reading, rules, fault, steps, lists_entrance)
                judged = replace(
                    judged, conventions=conventions + estimate, has_ended=self.stop is None
                )
                if fault is not None:
                    yield judged
                yield from (self._ending_in(each, judged) for each in endings)

    def _starts(self, first: Cell) -> list[tuple[Coordinates, bool]]:
        """The coordinates in which the first step is the entrance, or else beside it."""
        maze = self.board.maze
        beside = self.board.neighbours(maze.entrance)
        read = {each: each.read(first, maze) for each in all_coordinates()}
        starts = [(each, True) for each, cell in read.items() if cell == maze.entrance]
        starts += [(each, False) for each, cell in read.items() if cell in beside]
        return starts or [(Coordinates(), True)]

    def _ending_in(self, ending: Possible, judged: Judgement) -> Judgement:
        board, rules, summary = self.board, judged.rules, judged.reading.summary
        if not judged.lists_entrance:  # It may then go uncounted too.
            ending = ending._replace(
                retrieved=_or_one_less(ending.retrieved), created=_or_one_less(ending.created)
            )
        walk = summary.path and walk_of(board, rules.search, summary.path, solved=ending.solved)
        fault = fault_after_steps(board, rules, ending, summary, walk)
        is_sure = not ending.conventions and rules.marking.skips != "added"
        if (
            ending.solved
            and rules.search.measure == "cost"
            and not (is_sure or self.is_in_maze_solver)
        ):
            fault = (
                fault_in_best(board, rules.algorithm, ending.length or 0, ending.cost or 0) or fault
            )
        conventions = [
            *judged.conventions,
            *ending.conventions,
            *conventions_of_summary(judged.reading, walk, ending.length),
        ]
        return replace(
            judged,
            fault=self.stop or fault,
            walk=walk,
            ending=ending,
            conventions=list(dict.fromkeys(conventions)),
        )


def _or_one_less(spans: Sequence[range]) -> list[range]:
    return [*spans, *(range(span.start - 1, span.stop) for span in spans)]
