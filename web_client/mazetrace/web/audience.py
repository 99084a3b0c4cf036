"""The browsers that have joined. Each gets the newest view whenever it has drawn its last."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from mazetrace.web.follower import Follower
from mazetrace.web.messages import Said
from mazetrace.web.scene import Form, Scene

ENDED = 4_000  # The code with which sockets are closed when sharing stops.

# These limit what the gateway sends. A full hall gets fewer views a second, and never old ones.
_ROUNDS_A_SECOND, _VIEWS_A_SECOND, _BYTES_A_SECOND = 20, 5_000, 8_000_000
# A browser may send this many messages a second, and two seconds' worth at once.
_SAID_A_SECOND = 60
_HEARTBEAT_SECONDS = 5


class _Due(NamedTuple):
    browser: "Browser"
    needs_view: bool
    answer: int | None


class Browser:
    def __init__(self, socket: web.WebSocketResponse, voter: bytes, form: Form) -> None:
        self.socket, self.voter, self.form = socket, voter, form
        self.outbox: asyncio.Queue[bytes] = asyncio.Queue()
        self.is_drawing = False
        self.scene_sent: Scene | None = None
        self.personal_sent, self.personal_sent_at = b"", 0.0
        self.answer: tuple[int, int] | None = None  # A question and a cell, yet to be passed on.
        # The same, for an answer that an earlier gateway passed on. It serves only for feedback.
        self.earlier_answer: tuple[int, int] | None = None
        self._allowance, self._said_at = 2.0 * _SAID_A_SECOND, time.monotonic()

    def may_say_more(self) -> bool:
        now = time.monotonic()
        earned = (now - self._said_at) * _SAID_A_SECOND
        self._allowance, self._said_at = min(self._allowance + earned, 2 * _SAID_A_SECOND) - 1, now
        return self._allowance >= 0

    async def keep_sending(self) -> None:
        """Each browser runs this as a task, so that a socket that is full holds up nobody else."""
        with suppress(ConnectionError):
            while True:
                await self.socket.send_bytes(await self.outbox.get())


class Audience:
    def __init__(self, follower: Follower) -> None:
        self.browsers: set[Browser] = set()
        self._follower = follower
        self._scene = Scene(follower.showing)
        # One thread does all the drawing, since a replay may have only one reader.
        self._drawing = ThreadPoolExecutor(1, "drawing")

    @property
    def joined(self) -> int:
        """Two tabs of one browser count once."""
        return len({browser.voter for browser in self.browsers})

    async def serve(self, browser: Browser) -> None:
        """Listen and send to one browser until its socket closes."""
        self.browsers.add(browser)
        sending = asyncio.create_task(browser.keep_sending())
        try:
            async for message in browser.socket:
                if message.type == WSMsgType.PING:  # A proxy may ping, though browsers do not.
                    await browser.socket.pong(message.data)
                elif message.type == WSMsgType.TEXT:
                    self._hear(browser, msgspec.json.decode(message.data, type=Said))
                if message.type == WSMsgType.BINARY or not browser.may_say_more():
                    break
        except (msgspec.DecodeError, TimeoutError, ConnectionError):
            pass  # It is no page of ours, or it has gone. A page reconnects by itself.
        finally:
            self._pass_answer_on(browser)
            self.browsers.remove(browser)
            sending.cancel()
        await browser.socket.close(code=WSCloseCode.POLICY_VIOLATION, drain=False)

    async def keep_showing(self) -> None:
        while True:
            began = time.monotonic()
            sizes = await self._send_round()
            shares = len(sizes) / _VIEWS_A_SECOND, sum(sizes) / _BYTES_A_SECOND
            spent = time.monotonic() - began
            # It rests at least as long as it drew, so the teacher's window keeps a core.
            await asyncio.sleep(max(max(1 / _ROUNDS_A_SECOND, *shares) - spent, spent))

    async def dismiss(self, *, may_return: bool) -> None:
        code = WSCloseCode.SERVICE_RESTART if may_return else ENDED
        closing = [each.socket.close(code=code, drain=False) for each in self.browsers]
        await asyncio.gather(*closing, return_exceptions=True)

    def _hear(self, browser: Browser, said: Said) -> None:
        browser.is_drawing &= not said.drawn
        showing = self._follower.showing
        asked, maze = showing.presentation.question, showing.maze
        is_to_the_question = asked is not None and asked.number == said.question
        if is_to_the_question and maze and said.cell and maze.contains(said.cell):
            answer = said.question or 0, maze.index_of(said.cell)
            if said.was_counted:
                browser.earlier_answer = answer
            else:
                browser.answer = answer

    def _pass_answer_on(self, browser: Browser) -> None:
        """Answers are passed on only once a round, so that no browser can flood the service."""
        if browser.answer is not None:
            (question, cell), browser.answer = browser.answer, None
            self._follower.answer(question, browser.voter, cell)

    async def _send_round(self) -> list[int]:
        """Send each browser what it is due, and return the size of each view that was sent."""
        loop, showing = asyncio.get_running_loop(), self._follower.showing
        if self.browsers and showing != self._scene.showing:
            self._scene = await loop.run_in_executor(self._drawing, Scene, showing)
        scene, due = self._scene, []
        question = scene.asked.number if scene.asked else -1
        for browser in self.browsers:
            self._pass_answer_on(browser)
            if browser.outbox.empty():
                needs_view = not browser.is_drawing and browser.scene_sent is not scene
                answer = self._follower.counted_answer(question, browser.voter)
                if answer is None and (earlier := browser.earlier_answer):
                    answer = earlier[1] if earlier[0] == question else None
                due.append(_Due(browser, needs_view, answer))
        views, personals = await loop.run_in_executor(self._drawing, _messages_for, scene, due)
        now = time.monotonic()
        for browser, needs_view, answer in due:
            if needs_view:
                browser.outbox.put_nowait(views[browser.form])
                browser.scene_sent, browser.is_drawing = scene, True
            is_overdue = now > browser.personal_sent_at + _HEARTBEAT_SECONDS
            if personals[answer] != browser.personal_sent or is_overdue:
                browser.outbox.put_nowait(personals[answer])
                browser.personal_sent, browser.personal_sent_at = personals[answer], now
        return [len(views[each.browser.form]) for each in due if each.needs_view]


def _messages_for(
    scene: Scene, due: list[_Due]
) -> tuple[dict[Form, bytes], dict[int | None, bytes]]:
    forms = {each.browser.form for each in due if each.needs_view}
    answers = {each.answer for each in due}
    return {form: scene.view(form) for form in forms}, {a: scene.personal(a) for a in answers}
