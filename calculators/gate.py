"""A queue for slow requests, so that they cannot occupy all the server's threads."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager


class Busy(Exception):
    """The queue is full, or the wait timed out."""


class Gate:
    """Runs `abreast` jobs at a time, in order of arrival. A full queue raises Busy at once.

    `room` is the length of the queue, running jobs included. Each waiting job holds a thread, so it
    stays well under the server's eight. `each` is the limit for one visitor: two, since a keystroke
    often arrives while the last one is being answered.
    """

    def __init__(self, room: int = 4, each: int = 2, timeout: float = 10, abreast: int = 1) -> None:
        self.room, self.each, self.timeout, self.abreast = room, each, timeout, abreast
        self._queue: deque[tuple[str, object]] = deque()
        self._queue_changed = threading.Condition()

    @contextmanager
    def turn(self, visitor: str) -> Iterator[None]:
        ticket = (visitor, object())
        with self._queue_changed:
            held = sum(holder == visitor for holder, _ in self._queue)
            if len(self._queue) >= self.room or held >= self.each:
                raise Busy
            self._queue.append(ticket)
        try:
            with self._queue_changed:
                if not self._queue_changed.wait_for(
                    lambda: self._queue.index(ticket) < self.abreast, self.timeout
                ):
                    raise Busy
            yield
        finally:
            with self._queue_changed:
                self._queue.remove(ticket)
                self._queue_changed.notify_all()


heavy_work = Gate()
