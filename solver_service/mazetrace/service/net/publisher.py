"""Sending events on a thread of their own, since a copy for each of 1,000 viewers takes a while."""

import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

import zmq

from mazetrace.protocol import codec
from mazetrace.protocol.messages import Event, topic_of

Made = TypeVar("Made")


def at_low_priority(make: Callable[[], Made]) -> Made:
    """The threads that `make` starts give way to those that answer commands.

    Only Linux has a priority for each thread, which a new one inherits.
    """

    def lowered() -> Made:
        if sys.platform == "linux":
            with suppress(OSError):
                os.nice(10)
        return make()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(lowered).result()


class Publisher:
    """A publisher takes `subscribers` over for its thread, which runs no Python."""

    def __init__(self, subscribers: "zmq.Socket[bytes]") -> None:
        self._events, events_in = _pair(subscribers.context, "events")
        self._control, control_in = _pair(subscribers.context, "publisher.control")
        sockets = events_in, subscribers, None, control_in
        self._thread = threading.Thread(target=zmq.proxy_steerable, args=sockets, daemon=True)
        self._thread.start()

    def publish(self, event: Event) -> None:
        with suppress(zmq.Again):  # Viewers fetch what they miss.
            self._events.send_multipart([topic_of(event), codec.encode(event)], zmq.NOBLOCK)

    def stop(self) -> None:
        self._control.send(b"TERMINATE")
        self._thread.join()


def _pair(context: "zmq.Context[zmq.Socket[bytes]]", name: str) -> "list[zmq.Socket[bytes]]":
    ends = [context.socket(zmq.PAIR) for _ in range(2)]
    ends[0].bind(f"inproc://{name}")
    ends[1].connect(f"inproc://{name}")
    return ends
