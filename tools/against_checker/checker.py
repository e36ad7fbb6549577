"""Asks the checker about one event."""

import pickle
from fractions import Fraction
from typing import NamedTuple

from gacrux.tiebreak import tiebreak as Engine
from gacrux.trf2json import trf2json

EDITIONS = {"2026-03-01": "fide-2026", "2024-08-01": "fide-2024"}


class Answer(NamedTuple):
    """Ranks by start number, and for each code its values by start number."""

    rules: str
    ranks: dict[int, int]
    columns: list[dict[int, Fraction | None]]


class Checker:
    """One TRF, read once."""

    def __init__(self, text: str, swiss: bool) -> None:
        reader = trf2json()
        reader.parse_file(text, 0)
        if reader.get_status() != 0:
            raise ValueError(f"the checker refuses the file: {reader.chessjson['status']}")
        self._event = pickle.dumps(reader.get_tournament(1))  # computing changes it
        self._system = "swiss" if swiss else "pre_determined"

    def ask(self, codes: list[str], round: int | None = None) -> Answer:
        """Rank on `codes`, which are the whole order and so begin with the points."""
        event = pickle.loads(self._event)
        options = {"tiebreak": codes, self._system: True, "check": False}
        result = Engine(event, round or -1, options).compute_tiebreaks(event, options)
        rows = {row["cid"]: row for row in result["competitors"]}
        columns = [
            {number: _exact(row["tiebreakScore"][column]) for number, row in rows.items()}
            for column in range(len(codes))
        ]
        ranks = {number: row["rank"] for number, row in rows.items()}
        return Answer(EDITIONS[result["rules"]], ranks, columns)


def _exact(value: object) -> Fraction | None:
    return None if value is None else Fraction(str(value))
