"""A student with the view link, who listens to every topic and makes every request."""

import msgpack
import zmq

from mazetrace.errors import Refused
from mazetrace.protocol import messages as m
from mazetrace.protocol.curve import client_secret_key, public_key
from mazetrace.specs.search import SearchSpec


class Eavesdropper:
    def __init__(self, service):
        self._client = service.client("view")
        self._heard = []
        self._socket = socket = zmq.Context().socket(zmq.SUB)
        socket.rcvhwm, socket.rcvtimeo = 0, 60_000
        socket.curve_secretkey = client_secret_key(service.view.token)
        socket.curve_publickey = public_key(client_secret_key(service.view.token))
        socket.curve_serverkey = service.view.service_key
        socket.subscribe(b"")
        socket.connect(f"tcp://127.0.0.1:{self._client.welcome.events_port}")
        self._hear()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._socket.context.destroy(linger=0)

    def runs_heard_of(self):
        """The numbers in every event so far, up to a status that is published after this call."""
        while self._socket.poll(0):
            self._hear()
        for _ in range(2):  # The first may have been on its way already.
            while self._hear()["type"] != "status":
                pass
        marks = [mark for e in self._heard for mark in e.get("runs", ())]
        return {e["run"] for e in self._heard if "run" in e} | {mark[0] for mark in marks}

    def findings(self, *mazes):
        """The kinds of request that gave anything, about the first runs and about these mazes."""
        requests = [m.ListRuns(), m.ListHistory(), m.ListMazes()]
        for run in range(1, 20):
            requests += [m.GetRun(run), m.FetchSteps(run), m.FetchPath(run)]
            requests.append(m.GetPresentation(run=run))
        for maze in mazes:
            requests += [m.GetMaze(maze.id), m.Evaluate(maze.id, SearchSpec("queue"))]
            requests.append(m.LoadMaze(maze=maze.id))
        nothing = None, m.RunList(()), m.History(()), m.MazeList(()), m.Presented(None)
        return {type(request) for request in requests if self._reply_to(request) not in nothing}

    def _reply_to(self, request):
        try:
            return self._client.ask(request, m.Message)
        except Refused as refusal:
            if refusal.code != "not_found":
                raise
            return None

    def _hear(self):
        self._heard.append(msgpack.unpackb(self._socket.recv_multipart()[1]))
        return self._heard[-1]
