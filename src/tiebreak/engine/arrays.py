"""The array types of the engine.

Arrays by round are `[slot, participant, scenario]`, and totals `[participant, scenario]`. An
array that is the same in all scenarios has a last axis of length 1, which NumPy broadcasts.

In a browser NumPy's default integer has 32 bits, so a count that multiplies points says `np.int64`.
"""

from typing import Any, TypeAlias

import numpy as np

Ints: TypeAlias = "np.ndarray[Any, np.dtype[Any]]"
Floats: TypeAlias = "np.ndarray[Any, np.dtype[Any]]"  # for chances; no float decides a rank
Mask: TypeAlias = "np.ndarray[Any, np.dtype[np.bool_]]"


def first_scenario(array: Ints, *index: int) -> int:
    """One number of an array, for an explanation. Axes of length 1 stand for every index."""
    shape = array.shape  # spelt out, since a report asks for every slot of every row
    first = index[0] if shape[0] > 1 else 0
    if len(index) == 1:
        return int(array.item(first, 0))
    return int(array.item(first, index[1] if shape[1] > 1 else 0, 0))


def divide_half_up(top: Ints, bottom: "Ints | int") -> Ints:
    """`top / bottom` to the nearest whole number, halves going up."""
    rounded: Ints = (2 * top + bottom) // (2 * bottom)
    return rounded
