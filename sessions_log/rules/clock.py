"""The server's clock is the one that counts. Moments are epoch seconds."""

import time
from collections.abc import Sequence

OVERNIGHT = 8 * 3600  # the player is asked to confirm a period this long
SAME_MOMENT = 60  # taps from two devices this close together do not conflict


def now() -> float:
    return time.time()


def seconds_ahead(moments: Sequence[int]) -> int:
    """The seconds by which the latest tap is in the future, as after a phone's clock jumps."""
    return max(0, max(moments, default=0) - round(now()))
