"""A queue for slow requests, so that they cannot occupy all the server's threads."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager


class Busy(Exception):
    """The queue is full, or the wait timed out."""


class Gate:
    """Runs `concurrency` jobs at a time, in order of arrival. A full queue raises Busy at once.

    `queue_size` includes the running jobs. Each waiting job holds a thread, so it stays well under
    the server's eight. `per_visitor` is two, since a keystroke often arrives while the last one is
    being answered.
    """

    def __init__(
        self, queue_size: int = 4, per_visitor: int = 2, timeout: float = 10, concurrency: int = 1
    ) -> None:
        self.queue_size, self.per_visitor = queue_size, per_visitor
        self.timeout, self.concurrency = timeout, concurrency
        self._queue: deque[tuple[str, object]] = deque()
        self._queue_changed = threading.Condition()

    @contextmanager
    def turn(self, visitor: str) -> Iterator[None]:
        ticket = (visitor, object())
        with self._queue_changed:
            held = sum(holder == visitor for holder, _ in self._queue)
            if len(self._queue) >= self.queue_size or held >= self.per_visitor:
                raise Busy
            self._queue.append(ticket)
        try:
            with self._queue_changed:
                if not self._queue_changed.wait_for(
                    lambda: self._queue.index(ticket) < self.concurrency, self.timeout
                ):
                    raise Busy
            yield
        finally:
            with self._queue_changed:
                self._queue.remove(ticket)
                self._queue_changed.notify_all()


heavy_work = Gate()
