"""The calculators, open to visitors. They take what their links take, and answer in figures."""

from api.v1.calculators import chips, costs, luck
from api.v1.calculators.questions import router

__all__ = ["chips", "costs", "luck", "router"]
