"""Turns the tags of a PGN file into a tournament."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

from tiebreak.formats.annotation import annotated
from tiebreak.formats.building.board_games import event_from_board_games, why_not_matches
from tiebreak.formats.building.first_day import first_day
from tiebreak.formats.building.players import Pairing, event_from_pairings
from tiebreak.formats.building.roster import Side
from tiebreak.formats.crosstables.figures import read_rating
from tiebreak.formats.crosstables.headings import round_of
from tiebreak.formats.game_lists.results import as_forfeit, bye_result, nobody
from tiebreak.formats.game_lists.sides import whole_number
from tiebreak.formats.pgn.records import Person, Record, read_records
from tiebreak.formats.source import Source
from tiebreak.model.errors import place
from tiebreak.model.notes import Note
from tiebreak.model.tournament import Tournament
from tiebreak.model.words import counted, listed

_ROUND = re.compile(r"(\d{1,9})(?:\.(?:\d{1,9}\.)?(\d{1,9})?)?(?:[.\s].*)?")  # 3, 3.12, 3.2.4


def read_pgn(source: Source) -> Tournament:
    """An individual event or, where the team tags make matches, a team event."""
    problems: list[str] = []
    records = read_records(source, problems)
    games = _Games(source.name, problems)
    for record in records:
        games.add(record)
    pairings, notes = _with_rounds_settled(games.pairings)
    pairings, repeats = _each_once(pairings)
    details, date_notes = _details(records)
    notes += [*repeats, *games.notes(any(record.has_moves for record in records)), *date_notes]
    if not (why := why_not_matches(pairings)):
        return annotated(event_from_board_games(pairings, source.name, problems, **details), notes)
    if any(each.white.club for each in pairings):
        told = f"The team tags are read as clubs, and the players are ranked, since {why}."
        notes.append(Note("teams-as-clubs", told, warning=True))
    event = event_from_pairings(pairings, source.name, problems, unlisted="byes", **details)
    return annotated(event, notes)


def _known(text: str) -> str:
    """PGN writes `?` for what is not known, and `-` for what does not apply."""
    return " ".join(text.split()) if text.strip(" ?-.") else ""


def _side(person: Person) -> Side:
    rating = read_rating(person.rating.strip())
    return Side(
        _known(person.name),
        rating=rating,
        title=_known(person.title) or None,
        federation=_known(person.federation or person.country) or None,
        fide_id=whole_number(person.fide_id.strip()) or None,
        club=_known(person.team) or None,
    )


def _round_and_board(text: str) -> tuple[int | None, int | None]:
    found = _ROUND.fullmatch(text.strip())
    if not found:
        return round_of(text), None
    return int(found[1]) or None, int(found[2] or 0) or None


class _Games:
    """Collects the pairings, and what had to be inferred for them."""

    def __init__(self, source: str, problems: list[str]) -> None:
        self.source, self.problems = source, problems
        self.side = cache(_side)
        self.pairings: list[Pairing] = []
        self.byes: list[Pairing] = []
        self.forfeits: list[Pairing] = []
        self.moveless: list[Pairing] = []

    def add(self, record: Record) -> None:
        white, black = self.side(record.white), self.side(record.black)
        round, board = _round_and_board(record.round)
        result = record.result.strip().replace("?", "*")
        board = whole_number(record.board.strip()) or board
        section = _known(record.section) or _known(record.event)
        game = Pairing(round, white, black, result, board, record.line, section=section)
        there = [bool(s.fide_id or (s.name and not nobody(s.name))) for s in (white, black)]
        if all(there):
            self._add_game(game, record)
        elif any(there) and (stand_in := nobody((black if there[0] else white).name)):
            result = bye_result(result, stand_in, second=there[1])
            game = game._replace(white=white if there[0] else black, black=None, result=result)
            self.pairings.append(game)
            if stand_in == "bye" and not record.result.strip(" *?"):
                self.byes.append(game)
        elif any(there) or record.has_moves or result.strip("*"):  # else it is an empty board
            who = f"the opponent of {white.name or black.name}" if any(there) else "either player"
            self.problems.append(
                f"{place(self.source, record.line)}the game does not name {who}"
                f"{f' in round {round}' if round else ''}. Add the name, or write BYE."
            )

    def _add_game(self, game: Pairing, record: Record) -> None:
        if forfeit := as_forfeit(game.result, record.termination):
            game = game._replace(result=forfeit)
            self.forfeits.append(game)
        elif not record.has_moves and game.result in ("1-0", "0-1"):
            self.moveless.append(game)
        self.pairings.append(game)

    def notes(self, others_have_moves: bool) -> list[Note]:
        notes = []
        if self.byes:
            told = f"These byes have no result, and count as a win: {_named(self.byes)}."
            notes.append(Note("byes-inferred", f"{told} --set gives another result.", True))
        if self.forfeits:
            told = f"By their Termination tags, these are forfeits: {_named(self.forfeits)}."
            notes.append(Note("forfeits-inferred", f"{told} --set gives another result."))
        if self.moveless and others_have_moves:
            told = (
                f"These games were won with no moves, and count as played: {_named(self.moveless)}."
                " For a forfeit, write +/- or -/+ in the Result tag, or give that with --set."
            )
            notes.append(Note("games-without-moves", told, warning=True))
        return notes


def _named(pairings: Sequence[Pairing]) -> str:
    return listed((f"{each.about} (line {each.line})" for each in pairings), most=20)


def _with_rounds_settled(pairings: list[Pairing]) -> tuple[list[Pairing], list[Note]]:
    """Rounds are known for every game, or for none."""
    rounds = {each.round for each in pairings}
    players = {side for each in pairings for side in (each.white, each.black)}
    if None in rounds and len(rounds) > 1:
        lacking = [each for each in pairings if each.round is None]
        told = f"No round is given for {counted(len(lacking), 'game')}: {_named(lacking)}."
    elif rounds == {1} and len({each[1:3] for each in pairings}) >= len(players):
        told = "Every game is down as round 1, though players have several."
    else:
        return pairings, []
    told += " So no round numbers are used. Correct the Round tags to have them."
    return [each._replace(round=None) for each in pairings], [Note("rounds-unused", told, True)]


def _each_once(pairings: list[Pairing]) -> tuple[list[Pairing], list[Note]]:
    """Files that were joined can overlap. Without rounds, a repeat may be a second meeting."""
    first: dict[object, Pairing] = {}
    repeats = [each for each in pairings if first.setdefault(each[:4], each) is not each]
    if not repeats:
        return pairings, []
    if pairings[0].round:
        told = f"These games are in the file twice, and count once: {_named(repeats)}."
        return list(first.values()), [Note("games-repeated", told)]
    told = (
        f"These games have the players and result of an earlier one, and count again: "
        f"{_named(repeats)}. Remove any that is a copy."
    )
    return pairings, [Note("games-repeated", told, warning=True)]


def _details(records: Sequence[Record]) -> tuple[dict[str, Any], tuple[Note, ...]]:
    days = {
        day
        for record in records
        for day in (record.event_date, _known(record.date) or record.utc_date)
        if day and "?" not in day
    }
    day, notes = first_day(sorted(days))
    details: dict[str, Any] = {"start_date": day}
    for name, games in Counter(record.event for record in records).most_common(1):
        # Some programs name each game here, not the event.
        details["name"] = _known(name) if 2 * games > len(records) else ""
    kinds = {
        record.event_type.lower().removeprefix("team-").partition(" ")[0] for record in records
    }
    details["system"] = "swiss" if kinds == {"swiss"} else None
    return details, notes
