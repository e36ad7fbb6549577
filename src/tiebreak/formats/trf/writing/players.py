"""The 001 records."""

from collections.abc import Iterator, Mapping
from datetime import date
from fractions import Fraction

from tiebreak.formats.trf.cells import LETTERS, UNRATED_LETTERS
from tiebreak.formats.trf.writing.fields import no_room, one_line, total
from tiebreak.model.results import Colour, Entry, Result
from tiebreak.model.tournament import Participant, Tournament

_MOST_PLAYERS = 9_999
_SEXES = {"m": "m", "f": "w", None: " "}


def player_lines(event: Tournament, totals: Mapping[int, Fraction]) -> Iterator[str]:
    """One line for each player, with every paired round and any bye entered ahead of time."""
    ranks = stated_ranks(event, _MOST_PLAYERS)
    for who in event.participants:
        if not 0 < who.number <= _MOST_PLAYERS:
            told = "TRF cannot hold the start number {number}, past {limit}. Nothing was written."
            raise no_room("start-number-too-high", told, number=who.number, limit=_MOST_PLAYERS)
        rounds = range(1, max(event.rounds, len(who.entries)) + 1)
        cells = "".join(_cell(event, who, round) for round in rounds)
        fide_id = who.fide_id if 0 < (who.fide_id or 0) < 10**11 else ""
        yield (
            f"001 {who.number:4} {_SEXES[who.sex]}{_whole(who.title):>3} "
            f"{one_line(who.name, 33):33} {who.rating or '':>4} {_whole(who.federation):3} "
            f"{fide_id:>11} {_born(who.born):10} {total(totals[who.number])} "
            f"{ranks.get(who.number, ''):>4}{cells}"
        )


def stated_ranks(event: Tournament, most: int) -> dict[int, int]:
    """The ranks that the source printed. Ours depend on options, so they are not written."""
    rows = event.published.rows if event.published else ()
    return {row.number: row.rank for row in rows if row.number and row.rank and row.rank <= most}


def _cell(event: Tournament, who: Participant, round: int) -> str:
    entry = who.entry(round)
    if entry.result is Result.FORFEIT_DRAW:
        told = "TRF cannot hold a draw by forfeit ({name}, round {round}), so nothing was written."
        raise no_room("forfeit-draw-unwritable", told, name=who.name, round=round)
    letter = (LETTERS if entry.rated else LETTERS | UNRATED_LETTERS)[entry.result]
    if entry.result is Result.PLAYING and entry.points:
        letter = "?"  # an unknown result, which record 162 pays
    colour = None if entry.result.is_bye else entry.colour
    if entry.opponent and entry.result.is_forfeit:
        colour = forfeit_colour(who.number, entry, event.participant(entry.opponent).entry(round))
    return f"  {entry.opponent or '0000':>4} {colour[0] if colour else '-'} {letter}"


def forfeit_colour(number: int, entry: Entry, reply: Entry) -> Colour:
    """FIDE's checker refuses a pairing without two colours, even one that was never played."""
    if entry.colour is reply.colour:
        return Colour.WHITE if number < (entry.opponent or 0) else Colour.BLACK
    return entry.colour or (Colour.BLACK if reply.colour is Colour.WHITE else Colour.WHITE)


def _whole(code: str | None) -> str:
    """A title or federation of up to three letters. A longer one, cut, could pass for another."""
    text = one_line(code)
    return text if len(text) <= 3 else ""


def _born(born: date | int | None) -> str:
    if isinstance(born, date):
        return f"{born.year:04}/{born.month:02}/{born.day:02}"
    return f"{born}/00/00" if born and 1000 <= born <= 9999 else ""
