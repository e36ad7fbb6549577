"""Cuts and medians (Art. 14), with the exception for rounds missed by choice (Art. 16.5)."""

import numpy as np

from tiebreak.engine.arrays import Ints, Mask
from tiebreak.engine.terms import Cut, Terms


def cut(terms: Terms, low: "int | Ints", high: "int | Ints" = 0) -> Terms:
    """Remove the `low` least significant terms, then the `high` most significant.

    Either may be an array by participant, where the cut depends on the score.
    """
    slots = len(terms.values)
    for done in range(min(int(np.max(low)), slots)):
        gone, reason = _least(terms)
        terms = _without(terms, gone & (done < low), reason)
    for done in range(min(int(np.max(high)), slots)):
        gone = _lowest(terms.kept, [-key for key in _order(terms)])
        terms = _without(terms, gone & (done < high), np.int8(Cut.HIGH))
    return terms


def _order(terms: Terms) -> list[Ints]:
    """Of equally significant terms, the smaller is the lesser (Art. 14.1.1)."""
    return [terms.values] if terms.significance is None else [terms.significance, terms.values]


def _least(terms: Terms) -> "tuple[Mask, Ints | np.int8]":
    least = _lowest(terms.kept, _order(terms))
    if terms.voluntary is None or not (missed := terms.kept & terms.voluntary).any():
        return least, np.int8(Cut.LOW)
    # The smallest missed round goes instead, unless that would cost less than the usual cut.
    least_missed = _lowest(missed, _order(terms)[::-1])
    cost, usual = (
        (terms.values * mask).sum(axis=0, dtype=terms.values.dtype)
        for mask in (least_missed, least)
    )
    instead = missed.any(axis=0) & (cost >= usual)
    reason = np.int8(Cut.LOW) + instead * np.int8(Cut.VOLUNTARY - Cut.LOW)
    return (least_missed & instead) | (least & ~instead), reason


def _lowest(among: Mask, keys: list[Ints]) -> Mask:
    """For each participant, the one slot that is lowest by `keys`; the earliest of equals."""
    for key in keys:
        # The other slots get the highest key. On large batches this is quicker than `where`.
        lifted = key if among.all() else key * among + key.max() * ~among
        among = among & (key == lifted.min(axis=0))
    countdown = np.arange(len(among), 0, -1, dtype=np.min_scalar_type(len(among)))
    earliness = among * countdown[:, None, None]
    earliest: Mask = among & (earliness == earliness.max(axis=0))
    return earliest


def _without(terms: Terms, gone: Mask, reason: "Ints | np.int8") -> Terms:
    return terms.but(kept=terms.kept & ~gone, cuts=terms.cuts + gone * reason)
