"""Proposes short sets of conditions that fit the scenarios seen so far. Nothing here is a proof."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from tiebreak.analysis.outlook.bounds import Boxes, everything
from tiebreak.analysis.outlook.scenarios import Scenarios
from tiebreak.engine.arrays import Ints, Mask

_BEAM = 48


class Clause(NamedTuple):
    """A part ends in one of its outcomes from `first` to `last`.

    Numbers beyond the last part stand for whole matches, as in `Scenarios.with_ends`.
    """

    part: int
    first: int
    last: int


Clauses = tuple[Clause, ...]


def clauses_of(scenarios: Scenarios, parts: Sequence[int]) -> list[Clause]:
    """At least so good for one side, or for the other; and for a single game, drawn."""
    clauses = []
    for part in parts:
        last = int(scenarios.last_with_ends[part, 0])
        clauses += [Clause(part, 0, outcome) for outcome in range(last)]
        clauses += [Clause(part, outcome + 1, last) for outcome in range(last)]
        clauses += [Clause(part, 1, 1)] * (last == 2)
    return clauses


def boxes_of(scenarios: Scenarios, sets: Sequence[Clauses]) -> Boxes:
    """For each set, the box of the outcomes that fit all its clauses."""
    boxes = everything(scenarios, len(sets))
    for box, clauses in enumerate(sets):
        for part, first, last in clauses:
            boxes.first[part, box], boxes.last[part, box] = first, last
    return boxes


def fits(clauses: Sequence[Clause], outcomes: Ints) -> Mask:
    """`[clause, scenario]`."""
    parts, first, last = np.array(clauses, np.intp).reshape(-1, 3).T
    chosen, kind = outcomes[parts], outcomes.dtype
    within: Mask = (first.astype(kind)[:, None] <= chosen) & (chosen <= last.astype(kind)[:, None])
    return within


def shortest(
    clauses: Sequence[Clause], good: Ints, bad: Ints, longest: int, tried: Collection[Clauses]
) -> list[Clauses]:
    """The shortest new sets that no `bad` scenario fits, those that most `good` ones fit first.

    A beam search: every single clause is tried, and the most promising sets are lengthened.
    """
    good_bits, bad_bits = _bits(fits(clauses, good)), _bits(fits(clauses, bad))
    parts = np.array([clause.part for clause in clauses])
    beam: list[tuple[int, ...]] = [()]
    for _ in range(longest):
        hits, faults = (_counts(bits, beam) for bits in (good_bits, bad_bits))
        for row, chosen in enumerate(beam):
            hits[row, np.isin(parts, parts[list(chosen)])] = 0
        clean = _best(beam, hits * (faults == 0), _BEAM + len(tried))
        sets = (tuple(clauses[n] for n in each) for each in clean)
        if new := [each for each in sets if each not in tried]:
            return new
        # Half for purity alone, half for purity that still leaves many good scenarios.
        purity = hits / (hits + faults + 1) * (faults > 0)
        lift = np.log(np.maximum(purity * (1 + bad.shape[1] / good.shape[1]), 1))
        beam = [*_best(beam, purity, _BEAM // 2), *_best(beam, hits * lift, _BEAM // 2)]
        if not (beam := list(dict.fromkeys(beam))):
            break
    return []


def _bits(masks: Mask) -> Ints:
    packed = np.packbits(masks, axis=1)
    words = np.zeros((len(packed), -(-packed.shape[1] // 8) * 8), np.uint8)
    words[:, : packed.shape[1]] = packed
    return words.view(np.uint64)


def _counts(bits: Ints, beam: list[tuple[int, ...]]) -> Ints:
    """`[set, clause]`: how many scenarios fit the set and that clause too."""
    fitting = (np.bitwise_and.reduce(bits[list(chosen)], axis=0) for chosen in beam)
    return np.array([np.bitwise_count(bits & each).sum(axis=1, dtype=np.int64) for each in fitting])


def _best(beam: list[tuple[int, ...]], score: Ints, most: int) -> list[tuple[int, ...]]:
    """The sets, each one clause longer, that score highest and above 0."""
    cells = np.flatnonzero(score)
    cells = cells[np.argsort(-score.ravel()[cells], kind="stable")[: 3 * most]]
    rows, added = (each.tolist() for each in np.divmod(cells, score.shape[1]))
    longer = (tuple(sorted((*beam[row], new))) for row, new in zip(rows, added, strict=True))
    return list(dict.fromkeys(longer))[:most]
