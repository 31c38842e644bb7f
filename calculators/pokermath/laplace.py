"""Inverting a Laplace transform by Euler summation (Abate and Whitt)."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Complexes = NDArray[np.complexfloating]

DAMPING = 22  # the aliasing error is about exp(−DAMPING)
TERMS = 200
AVERAGED = 15

_STEPS = np.arange(TERMS + AVERAGED + 1)
_SIGNS = np.where(_STEPS == 0, 0.5, (-1.0) ** _STEPS)
_BINOMIAL = np.array([math.comb(AVERAGED, k) / 2**AVERAGED for k in range(AVERAGED + 1)])


def invert(transform: Callable[[Complexes], Complexes], time: float) -> float:
    """The value at `time` of the bounded function that has this transform."""
    terms = transform((DAMPING / 2 + 1j * np.pi * _STEPS) / time).real * _SIGNS
    return math.exp(DAMPING / 2) / time * float(np.cumsum(terms)[TERMS:] @ _BINOMIAL)
