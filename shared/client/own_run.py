"""Putting a student's own search into a run, beside ours."""

from dataclasses import dataclass

from msgspec.structs import replace

from shared.client.client import Client
from shared.errors import BadInput
from shared.judge.graph import Graph
from shared.judge.judgement import FORM_UNDERSTOOD, Judgement
from shared.judge.tracing import ranking_of, trace_of
from shared.maze import Maze
from shared.programs.own_search import judge_output
from shared.programs.running import Output
from shared.protocol import messages as m
from shared.specs.search import Review, SearchSpec
from shared.system.progress import Progress
from shared.trace.trace import Trace

OWN_NAME = "your program"


@dataclass(frozen=True)
class OwnRun:
    judged: Judgement
    trace: Trace
    review: Review

    @classmethod
    def of(cls, maze: Maze, spec: SearchSpec, output: Output, *, guesses: bool) -> "OwnRun":
        """With `guesses`, it is judged as whichever search it is most like."""
        graph = Graph(maze, spec.diagonals)
        judged = judge_output(graph, spec, output, guesses_algorithm=guesses)
        check_understood(judged)
        return cls(judged, *trace_of(graph, judged, output.errors))

    def added_to(self, request: m.StartRun, client: Client, progress: Progress) -> m.StartRun:
        """Upload it. It goes first, and ours take on its conventions."""
        client.put_steps(OWN_NAME, self.trace, progress)
        spec = self.judged.spec
        names = [OWN_NAME, spec.algorithm, *(other.algorithm for other in request.searches[1:])]
        return replace(
            request,
            searches=tuple(replace(spec, algorithm=name) for name in names),
            uploads=(m.Upload(OWN_NAME, ranking_of(self.judged), self.review),),
        )


def check_understood(judged: Judgement) -> None:
    if judged.fault is not None and not judged.is_understood:
        refusal = BadInput(f"the output was not understood: {judged.fault.rule}")
        raise refusal.with_advice(FORM_UNDERSTOOD)
