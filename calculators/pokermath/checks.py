"""Checks on input. Their bounds keep every formula in the package clear of overflow."""

import math
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .errors import MathsError

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Numbers = Sequence[float] | Sequence[Decimal] | NDArray[Any]

LARGEST = 1e15
SMALLEST = 1e-12


def number(name: str, value: float) -> float:
    """The value as a finite float within ±LARGEST. One smaller than SMALLEST becomes zero."""
    try:
        value = float(value)
    except OverflowError:
        raise MathsError("too_large", name=name, limit=LARGEST) from None
    except (TypeError, ValueError):
        raise MathsError("not_a_number", name=name) from None
    if not math.isfinite(value):
        raise MathsError("not_a_number", name=name)
    if abs(value) > LARGEST:
        raise MathsError("too_large", name=name, limit=LARGEST)
    return value if abs(value) >= SMALLEST else 0.0


def not_negative(name: str, value: float) -> float:
    value = number(name, value)
    if value < 0:
        raise MathsError("negative", name=name)
    return value


def positive(name: str, value: float) -> float:
    checked = number(name, value)
    if float(value) <= 0:
        raise MathsError("not_positive", name=name)
    if checked == 0:
        raise MathsError("too_small", name=name, limit=SMALLEST)
    return checked


def share(name: str, value: float) -> float:
    """From 0 to 1, both included."""
    value = number(name, value)
    if not 0 <= value <= 1:
        raise MathsError("not_a_share", name=name)
    return value


def chance(name: str, value: float) -> float:
    """Strictly between 0 and 1."""
    value = number(name, value)
    if not 0 < value <= 1 - SMALLEST:
        raise MathsError("not_a_chance", name=name)
    return value


def whole(name: str, value: float, least: int, most: float = LARGEST) -> int:
    value = number(name, value)
    if value != int(value):
        raise MathsError("not_whole", name=name)
    if value < least:
        raise MathsError("too_small", name=name, limit=least)
    if value > most:
        raise MathsError("too_large", name=name, limit=most)
    return int(value)


def numbers(name: str, values: Numbers, least: int = 0, most: int | None = None) -> Floats:
    """A new flat array, each value checked as by `number`."""
    if len(values) < least:
        raise MathsError("too_few", name=name, limit=least)
    if most is not None and len(values) > most:
        raise MathsError("too_many", name=name, limit=most)
    try:
        array = np.array(values, dtype=np.float64)
    except OverflowError:
        raise MathsError("too_large", name=name, limit=LARGEST) from None
    except (TypeError, ValueError):
        raise MathsError("not_a_number", name=name) from None
    if array.ndim != 1:
        raise MathsError("not_a_number", name=name)
    sizes = np.abs(array)
    number(name, sizes.max(initial=0))
    array[sizes < SMALLEST] = 0
    return array


def amounts(name: str, values: Numbers, least: int = 0, most: int | None = None) -> Floats:
    """As `numbers`, with none below zero."""
    array = numbers(name, values, least, most)
    not_negative(name, array.min(initial=0))
    return array


def same_length(name: str, values: Numbers, expected: int) -> None:
    if len(values) != expected:
        raise MathsError("lengths_differ", name=name, count=len(values), expected=expected)


def labels(name: str, values: Numbers, expected: int, limit: int) -> Ints:
    """Group labels as integers below `limit`. −1 means no group."""
    same_length(name, values, expected)
    if isinstance(values, np.ndarray) and values.dtype.kind in "iu" and values.ndim == 1:
        array = values
    else:
        array = numbers(name, values)
        if (array % 1).any():
            raise MathsError("not_whole", name=name)
    for extreme in (array.min(), array.max()) if expected else ():
        whole(name, extreme, -1, limit - 1)
    return array.astype(np.int64, copy=False)
