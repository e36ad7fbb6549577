"""Where the lines and labels go in a picture of places."""

from collections import Counter
from typing import NamedTuple

from tiebreak.report.document import Slopes
from tiebreak.report.renderers.printable import width

ROW, LETTER, GAP, SPREAD, WIDEST_STEP = 28, 7, 24, 660, 130  # pixels
LONGEST_LABEL = 26
HUES = 6  # as many as the style sheet has


class Line(NamedTuple):
    """One participant. Each point is x, y and the rank there. Hue 0 is for one who stays put."""

    label: str
    points: list[tuple[int, int, int]]
    hue: int


class Layout(NamedTuple):
    """The whole picture. Each stop is its x, its y and its name."""

    width: int
    height: int
    stops: list[tuple[int, int, str]]
    lines: list[Line]


def lay_out(picture: Slopes) -> Layout:
    """A row for each place that occurs, and one more for each participant who shares it."""
    seen: Counter[tuple[int, int]] = Counter()
    seats = []
    for _, ranks in picture.lines:
        seen.update(enumerate(ranks))
        seats.append([(rank, seen[stop, rank]) for stop, rank in enumerate(ranks)])
    rows = {seat: row for row, seat in enumerate(sorted({s for own in seats for s in own}))}
    labels = [_shortened(name) for name, _ in picture.lines]
    names = [_shortened(stop) for stop in picture.stops]
    left = max(map(width, labels), default=0) * LETTER + 2 * GAP
    # Many stops take turns on two lines, and so need half the room.
    tiers = 1 + (len(names) > 4)
    longest = max(map(width, names), default=0) * LETTER
    step = max(longest // tiers + GAP // 2, 3 * GAP, min(SPREAD // len(names), WIDEST_STEP))
    top = GAP + 16 * tiers
    lines, movers = [], 0
    for label, own in zip(labels, seats, strict=True):
        points = [(left + n * step, top + rows[seat] * ROW, seat[0]) for n, seat in enumerate(own)]
        moves = len({rank for rank, _ in own}) > 1
        lines.append(Line(label, points, movers % HUES + 1 if moves else 0))
        movers += moves
    stops = [(left + n * step, 14 + 16 * (n % tiers), name) for n, name in enumerate(names)]
    right = left + step * (len(names) - 1) + longest // 2 + GAP
    return Layout(right, top + ROW * len(rows) - ROW // 3, stops, lines)


def _shortened(label: str) -> str:
    return label if len(label) <= LONGEST_LABEL else label[: LONGEST_LABEL - 1] + "…"
