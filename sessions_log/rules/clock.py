"""The server's clock is the one that counts. Moments are epoch seconds."""

import time
from collections.abc import Sequence

OVERNIGHT = 8 * 3600  # a stretch this long is confirmed before it counts
SAME_MOMENT = 60  # two devices that act this close together agree


def now() -> float:
    return time.time()


def seconds_ahead(moments: Sequence[int]) -> int:
    """How far taps claim to be in the future: their phone's clock jumped since it last checked."""
    return max(0, max(moments, default=0) - round(now()))
