"""The import path that release 0.1.0 documented. The dimensions are defined in `queries`."""

from sessions_log.queries.dimension_kinds import Banded, Named
from sessions_log.queries.dimensions import DIMENSIONS

__all__ = ["DIMENSIONS", "Banded", "Named"]
