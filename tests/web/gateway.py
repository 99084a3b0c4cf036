"""A real gateway, and a bare client of it that is no browser."""

import asyncio
import json
import os
import secrets
import subprocess
import sys

import aiohttp

from mazetrace.protocol import messages as m
from mazetrace.specs.search import SearchSpec
from tests.processes import start


class Gateway:
    def __init__(self, link, *options, port=0, fork_server=None):
        arguments = ["--connect", str(link), "--listen", f"127.0.0.1:{port}", *map(str, options)]
        if fork_server is None:
            self.process = start("mazetrace-web", *arguments, stderr=subprocess.STDOUT, text=False)
        else:
            command = [sys.executable, "-P", "-m", "mazetrace.web", *arguments]
            streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
            self.process = fork_server.popen(
                command, env=os.environ | {"PYTHONIOENCODING": "utf-8"}, **streams
            )
        self.address = self.process.stdout.readline().decode().strip()

    def stop(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


def paused_run(client, maze, *algorithms, step=0, title=""):
    client.put_maze(maze)
    specs = tuple(SearchSpec(name, seed=1) for name in algorithms)
    run = client.ask(
        m.StartRun(maze.id, specs, playing=False, title=title, shown=True), m.RunState
    ).run
    client.ask(m.Seek(run, step), m.RunState)
    return run


def with_session(talk):
    async def main():
        async with aiohttp.ClientSession() as session, asyncio.timeout(60):
            return await talk(session)

    return asyncio.run(main())


def join(session, address, **settings):
    return session.ws_connect(f"{address}/live?voter={secrets.token_hex(16)}", **settings)


async def views_until(socket, status):
    views = []
    while not views or views[-1]["status"] != status:
        message = json.loads(await socket.receive_bytes())
        if message["type"] == "view":
            views.append(message)
            await socket.send_json({"drawn": True})
    return views
