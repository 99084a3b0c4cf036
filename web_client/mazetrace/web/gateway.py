"""Running the gateway until it is told to stop."""

import asyncio
import logging
import signal
import socket
from collections.abc import Callable
from urllib.parse import urlsplit

from aiohttp import web

from mazetrace.system.descriptors import make_room_for_viewers
from mazetrace.system.parent_watch import when_parent_ends
from mazetrace.web.audience import Audience
from mazetrace.web.follower import Follower
from mazetrace.web.site import MAX_BROWSERS, Site

_BACKLOG = 1_024  # A class scans the code at the same moment.


async def serve(
    follower: Follower,
    listener: socket.socket,
    address: str,
    announce: Callable[[], None],
    *,
    is_private: bool,
    keeps_address: bool,
) -> None:
    """A private gateway ends with its parent, and prints how many have joined.

    A signal is taken for a restart if the next gateway `keeps_address`.
    """
    logging.getLogger("aiohttp").setLevel(logging.CRITICAL)  # It logs each malformed request.
    loop, stopping, audience = asyncio.get_running_loop(), asyncio.Event(), Audience(follower)

    may_return = keeps_address

    def stop(*_: object) -> None:
        loop.call_soon_threadsafe(stopping.set)

    def stop_for_good() -> None:
        nonlocal may_return
        may_return = False
        stop()

    for stop_signal in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop_signal, stop)
    if is_private:
        when_parent_ends(stop_for_good)
    code, host = address.rpartition("/")[2], urlsplit(address).netloc.lower()
    site = Site(audience, code, host, make_room_for_viewers(MAX_BROWSERS))
    await site.runner.setup()
    await (entrance := web.SockSite(site.runner, listener, backlog=_BACKLOG)).start()
    announce()
    works = [stopping.wait(), audience.keep_showing(), site.keep_closing_strangers()]
    tasks = map(asyncio.create_task, [*works, _keep_counting(audience)] if is_private else works)
    ended, _ = await asyncio.wait(list(tasks), return_when=asyncio.FIRST_COMPLETED)
    await entrance.stop()
    await audience.dismiss(may_return=may_return)
    await site.runner.cleanup()
    for task in ended:
        task.result()


async def _keep_counting(audience: Audience) -> None:
    told = 0
    while True:
        if audience.joined != told:
            print(told := audience.joined, flush=True)
        await asyncio.sleep(0.2)
