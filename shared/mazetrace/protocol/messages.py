"""The schema of every message. Unknown fields are ignored, so that new ones can be added."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct

from mazetrace.errors import BadInput, MazetraceError, Refused
from mazetrace.limits import MAX_DELAY_MS, MAX_LISTED_RUNS
from mazetrace.protocol.links import Role
from mazetrace.protocol.presentation import Count, MazeId, Presentation
from mazetrace.protocol.stored import PastRun, StoredMaze
from mazetrace.specs.experiment import Experiment, Findings
from mazetrace.specs.recipe import Recipe
from mazetrace.specs.search import (
    AlgorithmInfo,
    Name,
    Outcome,
    Ranking,
    Review,
    SearchSpec,
    TraceKind,
)
from mazetrace.wording import printable

VERSION = 1

MAX_MESSAGE_BYTES = 2 << 20
MAX_VIEW_REQUEST_BYTES = 32 << 10
PIECE_BYTES = 1 << 20
BATCH_STEPS = 16_384
PAGE_STEPS = 65_536
MAX_SEARCHES = 16
MAX_TRIPS = 2_000
MAX_UPLOADED_TEXTS = 1_000
MAX_ANSWERS_PUT = 500
MAX_VOTERS = 20_000

Delay = Annotated[float, Meta(ge=0, le=MAX_DELAY_MS)]
Voter = Annotated[bytes, Meta(min_length=1, max_length=16)]

ErrorCode = Literal[
    "malformed",
    "version",
    "stale",
    "forbidden",
    "bad_input",
    "not_found",
    "limit",
    "storage",
    "failed",
]


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Message(Struct, frozen=True, tag_field="type", tag=_snake_case):
    pass


# Requests that any link may make.


class Hello(Message, frozen=True):
    pass


class GetMaze(Message, frozen=True):
    maze: MazeId
    offset: Count = 0


class ListRuns(Message, frozen=True):
    pass


class GetRun(Message, frozen=True):
    run: Count


class FetchSteps(Message, frozen=True):
    run: Count
    search: Count = 0
    first: Count = 0


class FetchPath(Message, frozen=True):
    run: Count
    search: Count = 0
    first: Count = 0


class Evaluate(Message, frozen=True):
    """A search whose outcome alone is wanted. It is no run, and nobody else sees it."""

    maze: MazeId
    spec: SearchSpec
    # A trip is a pair of u32 cells to take as the entrance and the exit, in place of the maze's.
    trips: Annotated[bytes, Meta(max_length=8 * MAX_TRIPS)] = b""
    costs_only: bool = False  # This asks for each trip's least cost, and no counts or length.


class ListMazes(Message, frozen=True):
    pass


class LoadMaze(Message, frozen=True):
    """Take a maze from the library, by name or by id, so that GetMaze and StartRun can use it."""

    name: Name | None = None
    maze: MazeId | None = None


class ListHistory(Message, frozen=True):
    most: Annotated[int, Meta(ge=1, le=MAX_LISTED_RUNS)] = 200
    up_to: Count = 2**53


class AwaitJob(Message, frozen=True):
    job: Name


class CancelJob(Message, frozen=True):
    job: Name


class GetPresentation(Message, frozen=True):
    """Ask for one presenter's presentation or, with none named, for one run's."""

    presenter: Name = ""
    run: Count | None = None


class PutAnswers(Message, frozen=True):
    """Each answer is a voter's random name and a cell, and replaces that voter's last."""

    question: Count
    answers: Annotated[tuple[tuple[Voter, Count], ...], Meta(max_length=MAX_ANSWERS_PUT)]


ViewRequest = (
    Hello
    | GetMaze
    | ListRuns
    | GetRun
    | FetchSteps
    | FetchPath
    | Evaluate
    | ListMazes
    | LoadMaze
    | ListHistory
    | AwaitJob
    | CancelJob
    | GetPresentation
    | PutAnswers
)


# Requests that need a control link.


class PutMaze(Message, frozen=True):
    maze: MazeId
    size: Count
    offset: Count
    data: bytes


class Generate(Message, frozen=True):
    recipe: Recipe


class PutSteps(Message, frozen=True):
    """Part of a noted trace that the client made. The next StartRun may name it as an Upload."""

    algorithm: Name
    first: Count
    cells: bytes
    masks: bytes
    notes: bytes = b""
    texts: tuple[str, ...] = ()


class Upload(Struct, frozen=True):
    algorithm: Name
    ranking: Annotated[tuple[Name, ...], Meta(max_length=8)] = ()
    review: Review | None = None


class StartRun(Message, frozen=True):
    maze: MazeId
    searches: Annotated[tuple[SearchSpec, ...], Meta(min_length=1, max_length=MAX_SEARCHES)]
    delay_ms: Delay = 0.0
    playing: bool = True
    title: Name = ""
    recorded: bool = True  # Whether it goes into the history.
    uploads: Annotated[tuple[Upload, ...], Meta(max_length=MAX_SEARCHES)] = ()
    keeps_faulty: bool = False  # Whether a student's open list that crashes merely gives up.
    shown: bool = False  # Whether viewers may see the run, its maze and its entry in the history.


class StartMaking(Message, frozen=True):
    """A run that shows a maze being made, on the maze as it is before the first step."""

    recipe: Recipe
    beside: Annotated[tuple[Name, ...], Meta(max_length=3)] = ()  # Other generators, or "walker".
    delay_ms: Delay = 0.0
    playing: bool = True
    shown: bool = False  # Whether viewers may see the run and its maze.


class Play(Message, frozen=True):
    run: Count
    backwards: bool = False


class Pause(Message, frozen=True):
    run: Count


class StepBy(Message, frozen=True):
    run: Count
    count: Annotated[int, Meta(ge=-(2**53), le=2**53)] = 1


class Seek(Message, frozen=True):
    run: Count
    position: Count | None = None  # None is the end.


class SetDelay(Message, frozen=True):
    run: Count
    delay_ms: Delay


class CancelRun(Message, frozen=True):
    run: Count


class Analyze(Message, frozen=True):
    experiment: Experiment


class SaveMaze(Message, frozen=True):
    maze: MazeId
    name: Name
    replace: bool = False


class RemoveMaze(Message, frozen=True):
    name: Name


class ClearHistory(Message, frozen=True):
    pass


class Present(Message, frozen=True):
    presenter: Name  # The client chooses this name at random.
    presentation: Presentation
    # Unless it is sent again within this time, it is withdrawn. With 0 it stays.
    lease_seconds: Annotated[float, Meta(ge=0, le=86_400)] = 0


class GetViewToken(Message, frozen=True):
    pass


LibraryRequest = ListMazes | LoadMaze | RemoveMaze | ListHistory | ClearHistory
PlayheadRequest = Play | Pause | StepBy | Seek | SetDelay
RunRequest = GetRun | FetchSteps | FetchPath | PlayheadRequest | CancelRun
Request = (
    ViewRequest
    | PutMaze
    | PutSteps
    | Generate
    | StartRun
    | StartMaking
    | PlayheadRequest
    | CancelRun
    | Analyze
    | SaveMaze
    | LibraryRequest
    | Present
    | GetViewToken
)


# Replies and events.


class Welcome(Message, frozen=True):
    instance: str
    service_version: str
    role: Role
    events_port: Annotated[int, Meta(ge=0, le=65_535)]
    max_cells: Count
    algorithms: tuple[AlgorithmInfo, ...]
    generators: tuple[str, ...]
    makers: tuple[AlgorithmInfo, ...] = ()  # What StartMaking can show.


class Error(Message, frozen=True):
    code: str
    message: str

    def as_exception(self) -> MazetraceError:
        is_input = self.code in ("bad_input", "malformed")
        return BadInput(self.message) if is_input else Refused(self.code, self.message)


class Done(Message, frozen=True):
    pass


class Working(Message, frozen=True):
    """The answer will take a while. Ask for it with AwaitJob."""

    job: str
    done: Count = 0
    total: Count = 0


class MazeReady(Message, frozen=True):
    maze: MazeId
    recipe: Recipe | None = None


class Piece(Message, frozen=True):
    """Some of the `size` bytes of a maze or a path."""

    size: Count
    data: bytes


class Steps(Message, frozen=True):
    run: Count
    search: Count
    first: Count
    cells: bytes
    masks: bytes
    notes: bytes = b""
    texts: tuple[str, ...] = ()


class SearchState(Struct, frozen=True):
    spec: SearchSpec
    kind: TraceKind
    ranking: Ranking
    length: Count  # Steps computed so far.
    outcome: Outcome | None
    review: Review | None = None


class RunState(Message, frozen=True):
    run: Count
    revision: Count
    maze: MazeId
    title: str
    searches: tuple[SearchState, ...]
    position: Count
    playing: bool
    backwards: bool
    delay_ms: Delay
    error: Error | None = None
    shown: bool = True  # A private run is for control links alone, and has no events.

    @property
    def length(self) -> int:
        return max(search.length for search in self.searches)

    @property
    def algorithms(self) -> str:
        return ", ".join(search.spec.algorithm for search in self.searches)

    @property
    def computed(self) -> bool:
        return all(search.outcome is not None for search in self.searches)

    @property
    def at_end(self) -> bool:
        return self.computed and self.position == self.length


class RunList(Message, frozen=True):
    runs: tuple[RunState, ...]


class MazeList(Message, frozen=True):
    mazes: tuple[StoredMaze, ...]


class History(Message, frozen=True):
    runs: tuple[PastRun, ...]


class Outcomes(Message, frozen=True):
    outcomes: tuple[Outcome, ...]


class Presented(Message, frozen=True):
    presentation: Presentation | None
    answered: Count = 0
    tally: tuple[tuple[Count, Count], ...] = ()  # Cells and their answers, once it is revealed.


class ViewToken(Message, frozen=True):
    token: bytes


class RunMark(Struct, frozen=True, array_like=True):
    run: Count
    revision: Count
    position: Count


class Status(Message, frozen=True):
    instance: str
    runs: tuple[RunMark, ...]  # The oldest run comes first.
    presented: Count = 0  # This number changes whenever a presentation does.


Reply = (
    Welcome
    | Error
    | Done
    | Working
    | MazeReady
    | Piece
    | Steps
    | RunState
    | RunList
    | MazeList
    | History
    | Outcomes
    | Findings
    | Presented
    | ViewToken
)
Event = Steps | RunState | Status


class RequestEnvelope(Struct, frozen=True):
    version: int
    id: Count
    body: Request
    instance: Name = ""


class ReplyEnvelope(Struct, frozen=True):
    id: Count | None
    body: Reply


STATUS_TOPIC = b"status/"


def run_topic(run: int) -> bytes:
    # Subscriptions match prefixes: without the closing slash, run 1 would also hear run 10.
    return b"run/%d/" % run


def topic_of(event: Event) -> bytes:
    return STATUS_TOPIC if isinstance(event, Status) else run_topic(event.run)


def as_title(text: str) -> str:
    """Any text, such as a file's name, made short and printable."""
    return printable(text[:100])
