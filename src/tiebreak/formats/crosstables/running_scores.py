"""Rounds that show the score so far. Each result is what the score gained."""

import re
from fractions import Fraction

from tiebreak.formats.crosstables.table import Table
from tiebreak.formats.figures import read_figure
from tiebreak.model.results import HALF, ONE, ZERO

RUNNING_SCORE = re.compile(r"([A-Za-z]?) ?([0-9.,½]+)")
_GAINS = {ONE: "1", HALF: "½", ZERO: "0"}
_IN_ONE_CELL = re.compile(r"(?:([WBwb] ?[1-9][0-9]*|(?i:bye)|-) )?([0-9.,½]{1,6})")
_RUN_TOGETHER = re.compile(r"[WBwb][0-9.,½]{2,9}")


def with_running_scores(upper: list[str], lower: list[str]) -> list[str]:
    """`W 12` above `2.5` is White against no. 12, and the result is what the score gained."""
    texts, before = [], ZERO
    for text, running in zip(upper, lower, strict=True):
        found = RUNNING_SCORE.fullmatch(running)
        score = read_figure(found[2]) if found else None
        paired = re.fullmatch(r"([WBwb]?)-? ?([1-9][0-9]*)", text)
        if not found or score is None:
            texts.append(paired[2] + (paired[1] or ":") if paired else text)
            continue
        now = Fraction(score)
        gain = _GAINS.get(now - before, f"? {running}")
        before = now
        forfeit = found[1].upper() in ("X", "F")
        if not paired:
            texts.append(found[1] if forfeit else gain)
        else:
            result = {"1": "+", "0": "-"}.get(gain, gain) if forfeit else gain
            texts.append(f"{paired[2]}{paired[1] or ':'}{result}")
    return texts


def read_running_cells(table: Table) -> None:
    """Turn `W4 1`, `B2 1.5` into results, if in most rows the scores only climb by a game."""
    first = table.texts(table.rounds[0]) if table.rounds else []
    if 2 * sum(text[:1] in "WBwb" and " " in text for text in first) <= len(first):
        return
    parted = [_parted([row.cell(n) for n in table.rounds], len(first)) for row in table.rows]
    read = [with_running_scores(*row) for row in parted]
    climbing = [
        scores
        for (_, scores), texts in zip(parted, read, strict=True)
        if not any("?" in text for text in texts)
    ]
    past_a_win = any((read_figure(text) or 0) > 1 for scores in climbing for text in scores)
    if not past_a_win or 4 * len(climbing) < 3 * len(read):
        return
    for column, texts in zip(table.rounds, zip(*read, strict=True), strict=True):
        table.set_column(column, list(texts))
    table.by_hand = True
    sentence = "The number after each opponent was read as the score so far."
    table.note("running-scores", sentence)


def _parted(texts: list[str], players: int) -> tuple[list[str], list[str]]:
    """The opponents and the scores. `W54.5` lacks its blank, which the score before it places."""
    opponents, scores, before = [], [], ZERO
    for text in texts:
        opponent, score = text, ""
        if found := _IN_ONE_CELL.fullmatch(text):
            opponent, score = found[1] or "", found[2]
        elif _RUN_TOGETHER.fullmatch(text):
            fits = [
                (text[:cut], text[cut:])
                for cut in range(2, len(text))
                if text[1:cut].isdecimal() and int(text[1:cut]) <= players
                if (now := read_figure(text[cut:])) is not None and Fraction(now) - before in _GAINS
            ]
            opponent, score = fits[0] if len(fits) == 1 else (text, "")
        opponents.append(opponent)
        scores.append(score)
        before = before if (now := read_figure(score)) is None else Fraction(now)
    return opponents, scores
