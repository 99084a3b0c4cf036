"""A client written from the released docs/protocol.md alone, and all that it is told."""

import base64
import hashlib
import itertools
import struct

import msgpack
import zmq
from zmq.utils import z85

GENERATORS = ["backtracker", "prim", "kruskal", "wilson", "scatter"]
ALGORITHMS = ["stack", "queue", "heap", "walker", "astar", "dijkstra", "greedy", "bidirectional"]

# These keys must be there, but their values are times, prose or the like.
FREE_VALUES = {"instance", "service_version", "events_port", "revision", "message", "summary"}
FREE_VALUES |= {"saved_at", "finished_at", "description"}


class RawClient:
    def __init__(self, link):
        self.address, self.key, self.token = str(link).split("/")[2:]
        self.context = zmq.Context()
        self.dealer, self.instance = self.socket(zmq.DEALER, self.address), ""
        self.welcome = self.ask("hello")
        self.instance = self.welcome["instance"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.destroy(linger=0)

    def socket(self, kind, address):
        seed = b"mazetrace client key " + base64.b32decode(self.token.upper())
        secret, socket = hashlib.sha256(seed).digest(), self.context.socket(kind)
        socket.curve_serverkey = base64.b32decode(self.key.upper() + "====")
        socket.curve_secretkey = secret
        socket.curve_publickey = zmq.curve_public(z85.encode(secret))
        socket.connect(f"tcp://{address}")
        return socket

    def subscribe(self, topic):
        host = self.address.rpartition(":")[0]
        subscriber = self.socket(zmq.SUB, f"{host}:{self.welcome['events_port']}")
        subscriber.subscribe(topic)
        return subscriber

    def ask(self, kind, **fields):
        body = {"type": kind, **fields}
        envelope = {"version": 1, "id": 1, "instance": self.instance, "body": body}
        self.dealer.send(msgpack.packb(envelope))
        reply = msgpack.unpackb(self.dealer.recv())["body"]
        while reply["type"] == "working":
            self.dealer.poll(5)  # Nothing comes. It spares the service a busy loop.
            envelope["body"] = {"type": "await_job", "job": reply["job"]}
            self.dealer.send(msgpack.packb(envelope))
            reply = msgpack.unpackb(self.dealer.recv())["body"]
        return reply

    def computed_run(self, maze, searches, **fields):
        run = self.ask("start_run", maze=maze, searches=searches, playing=False, **fields)
        while not all(search["outcome"] for search in run["searches"]):
            self.dealer.poll(5)
            run = self.ask("get_run", run=run["run"])
        return run


def plain(value):
    """As JSON can hold it."""
    if isinstance(value, dict):
        return {k: type(v).__name__ if k in FREE_VALUES else plain(v) for k, v in value.items()}
    if isinstance(value, list):
        return [plain(item) for item in value]
    return hashlib.sha256(value).hexdigest()[:16] if isinstance(value, bytes) else value


def conversation(client, viewer):
    said = {}

    def ask(kind, label="", by=client, **fields):
        reply = said[f"{kind} {label}".strip()] = by.ask(kind, **fields)
        return reply

    welcome = ask("hello")
    welcome["algorithms"] = {info["name"]: info for info in welcome["algorithms"]}
    welcome["generators"] = dict.fromkeys(welcome["generators"], True)
    maze = ask("generate", recipe={"rows": 9, "cols": 9, "loops": 0.3, "seed": 1})["maze"]
    ask("get_maze", maze=maze)
    tiny = struct.pack("<4sBBxxIIIII", b"MAZ1", 0, 0, 1, 2, 0, 1, 1) + bytes([2, 8])
    upload = {"maze": hashlib.sha256(tiny).hexdigest()[:32], "size": len(tiny)}
    ask("put_maze", "first piece", offset=0, data=tiny[:9], **upload)
    ask("put_maze", "last piece", offset=9, data=tiny[9:], **upload)

    searches = [{"algorithm": name, "seed": 5} for name in ("heap", "walker", "bidirectional")]
    run = client.computed_run(maze, searches, title="a run", delay_ms=3_600_000)["run"]
    ask("get_run", run=run)
    ask("step_by", run=run, count=3)
    ask("play", run=run, backwards=True)
    ask("pause", run=run)
    ask("set_delay", run=run, delay_ms=5)
    ask("seek", run=run)
    ask("list_runs", by=viewer)
    ask("fetch_steps", run=run, search=1, first=2)
    ask("fetch_path", run=run, search=2, first=1)
    said |= events(client, run)

    ask("evaluate", maze=maze, spec={"algorithm": "astar"}, trips=struct.pack("<2I", 10, 70))
    ask("check", maze=upload["maze"], spec={"algorithm": "queue"}, steps=bytes(8))
    ask("analyze", experiment={"seed": 1, "mazes": [maze], "algorithms": ["stack", "astar"]})
    ask("save_maze", maze=maze, name="kept")
    ask("list_mazes")
    ask("load_maze", name="kept")
    ask("list_history", most=1)
    ask("remove_maze", name="kept")
    ask("clear_history")
    ask("cancel_job", job="none")
    ask("cancel_run", run=run)["position"] = "anywhere"
    ask("get_run", "that is gone", run=run)
    ask("pause", "by a viewer", by=viewer, run=run)
    ask("generate", "nothing", recipe={"rows": 0, "cols": 0})
    ask("explode")
    return said


def events(client, run):
    """The topic and the fields of each type of event."""
    subscriber, heard = client.subscribe(b""), {}
    while len(heard) < 3:
        client.ask("seek", run=run, position=0)
        subscriber.poll(50)
        client.ask("step_by", run=run)
        while subscriber.poll(50):
            topic, body = subscriber.recv_multipart()
            event = msgpack.unpackb(body)
            fields = {key: type(value).__name__ for key, value in event.items()}
            heard[f"event {event['type']}"] = {"topic": topic.decode(), "fields": fields}
    return heard


def seeds(client):
    """The maze of each kind of recipe, and the steps of each search of a big one."""
    found = {}
    extras = [{}, {"loops": 0.2, "density": 0.4, "costs": 0.3, "seed": 2**64 - 1}]
    sizes, styles = [(1, 6), (14, 19), (500, 501)], ["blocks", "walls"]
    for generator, style, (rows, cols), extra in itertools.product(
        GENERATORS, styles, sizes, extras
    ):
        recipe = {"rows": rows, "cols": cols, "generator": generator, "style": style, "seed": 7}
        found[str(recipe | extra)] = client.ask("generate", recipe=recipe | extra)["maze"]

    maze = client.ask("generate", recipe={"rows": 501, "cols": 501, "loops": 0.1, "seed": 3})
    searches = [{"algorithm": name, "seed": 5} for name in ALGORITHMS]
    run = client.computed_run(maze["maze"], searches, recorded=False)
    for number, search in enumerate(run["searches"]):
        pages = [
            client.ask("fetch_steps", run=run["run"], search=number, first=first)
            for first in range(0, search["length"], 65_536)
        ]
        steps = b"".join(page["cells"] + page["masks"] for page in pages)
        found[search["spec"]["algorithm"]] = search | {"steps": steps}
    return found


def observe(control, view):
    with RawClient(control) as client, RawClient(view) as viewer:
        return plain({"conversation": conversation(client, viewer), "seeds": seeds(client)})
