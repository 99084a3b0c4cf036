"""500 browsers follow a run at 20 steps a second through `mazetrace-web`, and answer a question."""

import asyncio
import json
import secrets
import subprocess
import sys
import time
import zlib
from contextlib import suppress

import aiohttp
import psutil
from msgspec.structs import replace

from benchmarks.measure import print_table
from benchmarks.service import running_service
from mazetrace import load_maze
from mazetrace.client.client import Client
from mazetrace.client.run_frames import frames_at
from mazetrace.protocol import messages as m
from mazetrace.protocol.presentation import Asked, Presentation
from mazetrace.render.prediction import Question
from mazetrace.specs.search import SearchSpec
from mazetrace.system.descriptors import make_room_for_viewers
from mazetrace.web.follower import Showing
from mazetrace.web.scene import Form, Scene

BROWSERS, STEPS_A_SECOND, ASKED_AT = 500, 20, 5


class Browser:
    """It says what the page says. One in ten takes half a second over each view."""

    def __init__(self, number: int) -> None:
        self.form, self.is_slow = Form(number % 2 == 1, True), number % 10 == 0
        self.views, self.latest, self.personal = 0, b"", {}

    async def watch(self, session: aiohttp.ClientSession, address: str) -> None:
        query = f"voter={secrets.token_hex(16)}&dark={json.dumps(self.form.is_dark)}&deflate=true"
        async with session.ws_connect(f"{address}/live?{query}") as self.socket:
            async for message in self.socket:
                if message.data.startswith(b"{"):
                    self.personal = json.loads(message.data)
                    await self.socket.send_str("{}")
                    continue
                self.views, self.latest = self.views + 1, message.data
                await asyncio.sleep(0.5 * self.is_slow)
                await self.socket.send_str('{"drawn":true}')


async def until(condition, seconds: float = 30) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while not condition():
                await asyncio.sleep(0.05)


async def lecture(client: Client, address: str, gateway: psutil.Process) -> list[list[str]]:
    maze = load_maze("loops")
    client.put_maze(maze)
    request = m.StartRun(
        maze.id, (SearchSpec("queue"),), 1_000 / STEPS_A_SECOND, playing=False, shown=True
    )
    mirror = client.fetch_run(maze, client.ask(request, m.RunState))
    run, length = mirror.state.run, mirror.state.length
    question = Question.at(frames_at(mirror, ASKED_AT)[0])
    browsers = [Browser(number) for number in range(BROWSERS)]

    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        tasks = [asyncio.create_task(each.watch(session, address)) for each in browsers]
        client.ask(m.Seek(run, ASKED_AT), m.RunState)
        client.ask(
            m.Present("t", Presentation(run, question=(asked := Asked(1, 0, ASKED_AT)))),
            m.Presented,
        )
        await until(lambda: all(each.personal.get("question") for each in browsers))
        for cell in [maze.entrance, question.cell]:  # All change their minds.
            for each in browsers:
                await each.socket.send_json({"question": 1, "cell": cell})
        await until(lambda: all(each.personal["cell"] == list(question.cell) for each in browsers))
        revealed = Presentation(run, question=replace(asked, answer_step=question.step))
        tally = dict(client.ask(m.Present("t", revealed), m.Presented).tally)

        client.ask(m.Present("t", Presentation(run)), m.Presented)
        views, used, began = browsers[1].views, sum(gateway.cpu_times()[:2]), time.monotonic()
        client.ask(m.Play(run), m.RunState)
        await until(lambda: client.ask(m.GetRun(run), m.RunState).at_end, 120)
        seconds = time.monotonic() - began
        cores = (sum(gateway.cpu_times()[:2]) - used) / seconds
        rate = (browsers[1].views - views) / seconds
        offered = {info.name: info for info in client.welcome.algorithms}
        last = Scene(Showing(Presentation(run), (), offered, maze, mirror, length))
        await until(lambda: all(each.latest == last.view(each.form) for each in browsers))
        for task in tasks:
            task.cancel()

    right = sum(zlib.decompress(b.latest) == zlib.decompress(last.view(b.form)) for b in browsers)
    return [
        ["Browsers that end on the right picture", f"{right} of {BROWSERS}"],
        ["Answers counted", f"{tally.get(maze.index_of(question.cell), 0)} of {BROWSERS}"],
        ["The gateway's processor time, against the time that passed", f"{cores:.2f} cores"],
        ["Views a second for a quick browser", f"{rate:.1f}"],
        ["A view", f"{len(browsers[1].latest) / 1000:.1f} kB"],
    ]


def run() -> None:
    make_room_for_viewers(BROWSERS)
    with running_service() as (_, link, _), Client(link) as client:
        command = [
            sys.executable,
            "-m",
            "mazetrace.web",
            "--connect",
            str(link),
            "--listen",
            "127.0.0.1:0",
        ]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as gateway:
            try:
                address = gateway.stdout.readline().strip()
                rows = asyncio.run(lecture(client, address, psutil.Process(gateway.pid)))
            finally:
                gateway.terminate()
    print_table(["Measure", "Result"], rows)
