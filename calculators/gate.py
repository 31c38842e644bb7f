"""Keeps heavy work from taking the server's threads."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager


class Busy(Exception):
    """There is no room in the queue, or the turn did not come in time."""


class Gate:
    """`abreast` jobs run at a time, in order of arrival, and a full queue refuses at once.

    Whoever waits holds a thread, so `room` stays well under the server's eight. A visitor may
    hold two places, since a keystroke often arrives while the last one is being answered.
    """

    def __init__(
        self, room: int = 4, each: int = 2, patience: float = 10, abreast: int = 1
    ) -> None:
        self.room, self.each, self.patience, self.abreast = room, each, patience, abreast
        self._queue: deque[tuple[str, object]] = deque()
        self._moved = threading.Condition()

    @contextmanager
    def turn(self, visitor: str) -> Iterator[None]:
        ticket = (visitor, object())
        with self._moved:
            held = sum(holder == visitor for holder, _ in self._queue)
            if len(self._queue) >= self.room or held >= self.each:
                raise Busy
            self._queue.append(ticket)
        try:
            with self._moved:
                if not self._moved.wait_for(
                    lambda: self._queue.index(ticket) < self.abreast, self.patience
                ):
                    raise Busy
            yield
        finally:
            with self._moved:
                self._queue.remove(ticket)
                self._moved.notify_all()


heavy_work = Gate()
