"""The handler with no sockets, no threads and a clock that the test moves."""

from mazetrace.protocol import codec
from mazetrace.protocol import messages as m
from mazetrace.service.library.store import Store
from mazetrace.service.requests.handler import Handler
from mazetrace.service.sender import Sender
from mazetrace.service.settings import Settings
from mazetrace.specs.search import SearchSpec
from mazetrace.system.disk import data_dir


class InMemory:
    def __init__(self, **settings):
        self.now = 0.0
        self.held = None  # Set to a list, and background work waits there.
        self.handler = Handler(
            Settings(**settings), Store(data_dir(), is_shared=True), self._spawn, events_port=0
        )

    def _spawn(self, work):
        work() if self.held is None else self.held.append(work)

    def send(self, frames, role="control", sender=b"client"):
        return codec.decode_reply(self.handler.handle(frames, Sender(sender, role), self.now))

    def ask(self, request, **who):
        envelope = m.RequestEnvelope(m.VERSION, 7, request, self.handler.instance)
        reply = self.send([codec.encode(envelope)], **who)
        assert reply.id == 7
        return reply.body

    def put(self, maze):
        data = maze.to_bytes()
        return self.ask(m.PutMaze(maze.id, len(data), 0, data))

    def start(self, maze, *algorithms, shown=True, **options):
        self.put(maze)
        specs = tuple(SearchSpec(name, seed=1) for name in algorithms)
        return self.ask(m.StartRun(maze.id, specs, recorded=False, shown=shown, **options))

    def play_for(self, seconds):
        """Wake the handler whenever it asks, as the socket loop does. Returns what it published."""
        events, end = [], self.now + seconds
        while (due := max(self.now, self.handler.next_event_at())) <= end:
            self.now = due + 1e-6
            events += map(codec.decode_event, map(codec.encode, self.handler.events(self.now)))
        self.now = max(self.now, end)
        return events
