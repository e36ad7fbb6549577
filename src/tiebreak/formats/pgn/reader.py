"""Turns the tags of a PGN file into a tournament."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

from tiebreak.formats.annotation import annotated
from tiebreak.formats.building.board_games import event_from_board_games, teams_as_clubs
from tiebreak.formats.building.first_day import first_day
from tiebreak.formats.building.players import ListedGame, event_from_games, with_lines
from tiebreak.formats.building.roster import Side
from tiebreak.formats.figures import read_rating
from tiebreak.formats.game_lists.results import as_forfeit, bye_result, nobody, says_unplayed
from tiebreak.formats.game_lists.sides import whole_number
from tiebreak.formats.headings import round_of
from tiebreak.formats.pgn.records import Person, Record, read_records
from tiebreak.formats.source import Source
from tiebreak.model.building import described
from tiebreak.model.bye_words import may_be_a_name
from tiebreak.model.messages import Message, Place, Remedy
from tiebreak.model.notation import not_a_bye, not_a_result, read_game_result
from tiebreak.model.notes import Affects, Note
from tiebreak.model.results import Result
from tiebreak.model.tournament import Tournament

_ROUND = re.compile(r"(\d{1,9})(?:\.(?:\d{1,9}\.)?(\d{1,9})?)?(?:[.\s].*)?")  # 3, 3.12, 3.2.4


def read_pgn(source: Source) -> Tournament:
    """An individual event or, where the team tags make matches, a team event."""
    problems: list[Message] = []
    records = read_records(source, problems)
    games = _Games(source.name, problems)
    for record in records:
        games.add(record)
    pairings, notes = _with_rounds_settled(games.pairings)
    pairings, repeats = _each_once(pairings)
    details, date_notes = _details(records)
    notes += [*repeats, *games.notes(any(record.has_moves for record in records)), *date_notes]
    if not (as_clubs := teams_as_clubs(pairings)):
        return annotated(event_from_board_games(pairings, source.name, problems, **details), notes)
    if any(each.white.club for each in pairings):
        notes.append(as_clubs)
    event = event_from_games(pairings, source.name, problems, unlisted="byes", **details)
    return annotated(event, notes)


@lru_cache(maxsize=256)
def _known(text: str) -> str:
    """PGN writes `?` for what is not known, and `-` for what does not apply."""
    return " ".join(text.split()) if text.strip(" ?-.") else ""


def _side(person: Person) -> tuple[Side, bool]:
    """Who the tags describe, and whether that is somebody, and not a blank or a bye."""
    rating = read_rating(person.rating.strip())
    side = Side(
        _known(person.name),
        rating=rating,
        title=_known(person.title) or None,
        federation=_known(person.federation or person.country) or None,
        fide_id=whole_number(person.fide_id.strip()) or None,
        club=_known(person.team) or None,
    )
    named = side.name and (may_be_a_name(side.name) or not nobody(side.name))
    return side, bool(side.fide_id or named)


def _round_and_board(text: str) -> tuple[int | None, int | None]:
    found = _ROUND.fullmatch(text.strip())
    if not found:
        return round_of(text), None
    return int(found[1]) or None, int(found[2] or 0) or None


class _Games:
    """Collects the pairings, and what had to be inferred for them."""

    def __init__(self, source: str, problems: list[Message]) -> None:
        self.source, self.problems = source, problems
        self.side = cache(_side)
        self.pairings: list[ListedGame] = []
        self.byes: list[ListedGame] = []
        self.forfeits: list[ListedGame] = []
        self.moveless: list[ListedGame] = []

    def add(self, record: Record) -> None:
        (white, has_white), (black, has_black) = self.side(record.white), self.side(record.black)
        round, board = _round_and_board(record.round)
        text = record.result.strip().replace("?", "*")
        if has_white and has_black:
            if not (results := read_game_result(text)):
                about = described(round, white.label, black.label)
                return self._report(record, not_a_result(text, about))
            board = (record.board and whole_number(record.board.strip())) or board
            section = _known(record.section) or _known(record.event)
            game = ListedGame(round, white, black, results, board, record.line, True, section)
            return self._add_game(game, record, text)
        own, other = (white, black) if has_white else (black, white)
        anybody = has_white or has_black
        if anybody and (stand_in := nobody(other.name)):
            if not (bye := bye_result(text, stand_in, second=has_black)):
                return self._report(record, not_a_bye(text, own.label))
            board = whole_number(record.board.strip()) or board
            self.pairings.append(ListedGame(round, own, None, (bye, bye), board, record.line))
            if stand_in is Result.PAIRING_BYE and not text.strip(" *"):
                self.byes.append(self.pairings[-1])
        elif anybody or record.has_moves or text.strip("*"):  # else it is an empty board
            told = (
                "the game does not name {name:?the opponent of {name}|either player}"
                "{round:? in round {round}|}. Add the name, or write BYE."
            )
            name = own.label if anybody else None
            self._report(record, Message("player-unnamed", told, name=name, round=round))
        return None

    def _report(self, record: Record, fault: Message) -> None:
        self.problems.append(fault.placed(Place(self.source, record.line)))

    def _add_game(self, game: ListedGame, record: Record, text: str) -> None:
        if says_unplayed(record.termination) and (forfeit := as_forfeit(game.results)):
            game = game._replace(results=forfeit)
            self.forfeits.append(game)
        elif not record.has_moves and text in ("1-0", "0-1"):
            self.moveless.append(game)
        self.pairings.append(game)

    def notes(self, others_have_moves: bool) -> Iterator[Note]:
        remedy = Remedy("{} gives another result.", "set")
        if self.byes:
            told = "These byes have no result, and count as a win: {games:20}."
            yield Note("byes-inferred", told, True, remedy=remedy, games=with_lines(self.byes))
        if self.forfeits:
            told = "By their Termination tags, these are forfeits: {games:20}."
            yield Note("forfeits-inferred", told, remedy=remedy, games=with_lines(self.forfeits))
        if self.moveless and others_have_moves:
            yield Note(
                "games-without-moves",
                "These games were won with no moves, and count as played: {games:20}. "
                "For a forfeit, write +/- or -/+ in the Result tag.",
                warning=True,
                affects=Affects.TIEBREAKS,
                remedy=Remedy("Or give that with {}.", "set"),
                games=with_lines(self.moveless),
            )


def _with_rounds_settled(pairings: list[ListedGame]) -> tuple[list[ListedGame], list[Note]]:
    """Rounds are known for every game, or for none."""
    rounds = {each.round for each in pairings}
    if None in rounds and len(rounds) > 1:
        told = (
            "No round is given for {games:# game|# games}: {games:20}. "
            "So no round numbers are used. Correct the Round tags to have them."
        )
    elif rounds == {1} and _has_several_rounds(pairings):
        told = (
            "Every game is down as round 1, though players have several. "
            "So no round numbers are used. Correct the Round tags to have them."
        )
    else:
        return pairings, []
    lacking = with_lines(each for each in pairings if each.round is None)
    note = Note("rounds-unused", told, warning=True, affects=Affects.TIEBREAKS, games=lacking)
    return [each._replace(round=None) for each in pairings], [note]


def _has_several_rounds(pairings: list[ListedGame]) -> bool:
    """One round cannot hold as many different pairs as there are players."""
    pairs = {(each.white, each.black) for each in pairings}
    return len(pairs) >= len({side for pair in pairs for side in pair})


def _each_once(pairings: list[ListedGame]) -> tuple[list[ListedGame], list[Note]]:
    """Files that were joined can overlap. Without rounds, a repeat may be a second meeting."""
    first: dict[object, ListedGame] = {}
    repeats = [each for each in pairings if first.setdefault(each[:4], each) is not each]
    if not repeats:
        return pairings, []
    if pairings[0].round:
        told = "These games are in the file twice, and count once: {games:20}."
        return list(first.values()), [Note("games-repeated", told, games=with_lines(repeats))]
    told = (
        "These games have the players and result of an earlier one, and count again: "
        "{games:20}. Remove any that is a copy."
    )
    return pairings, [Note("games-repeated", told, True, games=with_lines(repeats))]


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
    types = {record.event_type.lower() for record in records}
    kinds = {each.removeprefix("team-").partition(" ")[0] for each in types}
    details["system"] = "swiss" if kinds == {"swiss"} else None
    return details, notes
