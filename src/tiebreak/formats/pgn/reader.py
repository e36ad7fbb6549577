"""Turns the tags of a PGN file into a tournament."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from tiebreak.formats.annotation import annotated
from tiebreak.formats.building.board_games import event_from_board_games, teams_as_clubs
from tiebreak.formats.building.first_day import first_day, partly_known_day
from tiebreak.formats.building.mini_matches import are_mini_matches, event_from_mini_matches
from tiebreak.formats.building.players import ListedGame, event_from_games, with_lines
from tiebreak.formats.building.roster import Side
from tiebreak.formats.building.sections import PLAY_OFF, one_section, with_section
from tiebreak.formats.columns import read_ratings
from tiebreak.formats.game_lists.remarks import says_unplayed, unclear_remarks
from tiebreak.formats.game_lists.results import as_forfeit, bye_result, nobody
from tiebreak.formats.game_lists.sides import whole_number
from tiebreak.formats.headings import round_of
from tiebreak.formats.pgn.copies import each_once
from tiebreak.formats.pgn.moves import is_long
from tiebreak.formats.pgn.records import FileLine, Person, Record, read_records
from tiebreak.formats.source import Source
from tiebreak.model.building import described
from tiebreak.model.bye_words import may_be_a_name
from tiebreak.model.errors import InputError
from tiebreak.model.messages import Message, Place, Remedy
from tiebreak.model.notation import Results, not_a_bye, not_a_result, read_game_result
from tiebreak.model.notes import Affects, Note
from tiebreak.model.results import Result
from tiebreak.model.tournament import Tournament

if TYPE_CHECKING:
    from tiebreak.formats.spellings import Spellings

_ROUND = re.compile(r"(\d{1,9})(?:\.(?:\d{1,9}\.)?(\d{1,9})?)?(?:[.\s].*)?")  # 3, 3.12, 3.2.4
_CHAPTER = re.compile(r"(?:(.*): )??Round (\d{1,3})(?::.*)?")  # a broadcast's Event tag


def read_pgn(source: Source, same: "Spellings | None" = None) -> Tournament:
    """An individual event or, where the team tags make matches, a team event."""
    problems: list[Message] = []
    records = read_records(source, problems)
    games = _Games(source.name, problems, records)
    stated = {_known(record.section) for record in records} - {""}
    pairings, section, notes = one_section(games.pairings, source, stated)
    pairings, round_notes = _with_rounds_settled(pairings)
    if same:
        pairings = same.merged_games(pairings)
    pairings, repeats = each_once(pairings, records)
    details, date_notes = _details([records[game.record] for game in pairings], section)
    notes += [*round_notes, *repeats, *games.notes(pairings), *date_notes]
    if not (as_clubs := teams_as_clubs(pairings)):
        build = event_from_mini_matches if are_mini_matches(pairings) else event_from_board_games
        return annotated(build(pairings, source.name, problems, **details), notes)
    if any(each.white.club for each in pairings):
        notes.append(as_clubs)
    event = event_from_games(pairings, source.name, problems, unlisted="byes", **details)
    return annotated(event, notes)


@lru_cache(maxsize=256)
def _known(text: str) -> str:
    """PGN writes `?` for what is not known, and `-` for what does not apply."""
    return " ".join(text.split()) if text.strip(" ?-.") else ""


@lru_cache(maxsize=4096)
def _rating(text: str) -> int | None:
    """0 for the unrated, and None for what is no rating."""
    try:
        return read_ratings([(text, Place())])[0] or 0
    except InputError:
        return None


def _side(person: Person) -> tuple[Side, bool]:
    """Who the tags describe, and whether that is somebody, and not a blank or a bye."""
    side = Side(
        _known(person.name),
        rating=_rating(person.rating) or None,
        title=_known(person.title) or None,
        federation=_known(person.federation or person.country) or None,
        fide_id=whole_number(person.fide_id.strip()) or None,
        club=_known(person.team) or None,
    )
    named = side.name and (may_be_a_name(side.name) or not nobody(side.name))
    return side, bool(side.fide_id or named)


@lru_cache(maxsize=1024)
def _round_and_board(text: str, event: str) -> tuple[int | None, int | None]:
    if found := _ROUND.fullmatch(text.strip()):
        return int(found[1]) or None, int(found[2] or 0) or None
    chapter = None if _known(text) else _CHAPTER.fullmatch(event)
    return int(chapter[2]) if chapter else round_of(text), None


@lru_cache(maxsize=1024)
def _label(round: str, section: str, event: str, broadcast: str) -> str:
    """What the game belongs to: a play-off, else its section, else its event."""
    labels = [_known(text) for text in (section, broadcast, event)]
    extra = [text for text in (round, *labels) if PLAY_OFF.search(text)]
    return next(filter(None, (*extra, *labels)), "")


class _Games:
    """The pairings in `records`, and what had to be inferred for them."""

    def __init__(self, source: str, problems: list[Message], records: Sequence[Record]) -> None:
        self.source, self.problems, self.records = source, problems, records
        self.side = cache(_side)
        self.pairings: list[ListedGame] = []
        self.guesses: dict[int, str] = {}  # the code of a note, by record
        self.people = {person for record in records for person in (record.white, record.black)}
        self.called_bye = self._players_called_bye()
        for at, record in enumerate(records):
            self._add(at, record)

    def _players_called_bye(self) -> set[str]:
        """Whoever plays a whole game, or scores in one with moves, is no stand-in."""
        doubtful = {who for who in self.people if not self.side(who)[1] and _known(who.name)}
        return {
            person.name
            for record in (self.records if doubtful else ())
            for person, win in ((record.white, "1-0"), (record.black, "0-1"))
            if person in doubtful and record.moves
            if record.result in (win, "1/2-1/2") or is_long(record.moves)
        }

    def _add(self, at: int, record: Record) -> None:
        (white, has_white), (black, has_black) = self.side(record.white), self.side(record.black)
        has_white = has_white or record.white.name in self.called_bye
        has_black = has_black or record.black.name in self.called_bye
        round, board = _round_and_board(record.round, record.event)
        board = (record.board and whole_number(record.board.strip())) or board
        label = _label(record.round, record.section, record.event, record.broadcast)
        text = record.result.strip().replace("?", "*")
        anybody = has_white or has_black
        own, other = (white, black) if has_white else (black, white)
        if has_white and has_black:
            if not (results := read_game_result(text)):
                about = described(round, white.label, black.label)
                return self._report(record, not_a_result(text, about))
            results = self._as_it_ended(at, record, results)
        elif anybody and (stand_in := nobody(other.name)):
            if not (bye := bye_result(text, stand_in, second=has_black)):
                return self._report(record, not_a_bye(text, own.label))
            results = bye, bye
            if stand_in is Result.PAIRING_BYE and not text.strip(" *"):
                self.guesses[at] = "byes-inferred"
            elif record.moves:
                self.guesses[at] = "byes-with-moves"
        else:
            if anybody or record.moves or text.strip("*"):  # else it is an empty board
                told = (
                    "the game does not name {name:?the opponent of {name}|either player}"
                    "{round:? in round {round}|}. Add the name, or write BYE."
                )
                name = own.label if anybody else None
                self._report(record, Message("player-unnamed", told, name=name, round=round))
            return None
        opponent = black if has_white and has_black else None
        self.pairings.append(
            ListedGame(round, own, opponent, results, board, record.line, True, label, None, at)
        )
        return None

    def _report(self, record: Record, fault: Message) -> None:
        self.problems.append(fault.placed(Place(self.source, record.line)))

    def _as_it_ended(self, at: int, record: Record, results: Results) -> Results:
        if (record.moves and not record.termination) or not results[0].is_game:
            return results
        unplayed = says_unplayed(record.termination, (record.white.name, record.black.name))
        if unplayed and (forfeit := as_forfeit(results)):
            self.guesses[at] = "forfeits-inferred"
            return forfeit
        if unplayed is None or not record.moves:
            self.guesses[at] = "remarks-unclear" if unplayed is None else "games-without-moves"
        return results

    def notes(self, ranked: Sequence[ListedGame]) -> Iterator[Note]:
        """On those of the pairings that are `ranked`."""
        guessed: dict[str, list[ListedGame]] = {}
        for game in ranked:
            if game.record in self.guesses:
                guessed.setdefault(self.guesses[game.record], []).append(game)
        if unrated := sorted({who.name for who in self.people if _rating(who.rating) is None}):
            told = "An Elo tag of {names} is no rating, and is ignored. Correct it."
            yield Note("ratings-unreadable", told, True, affects=Affects.RATINGS, names=unrated)
        remedy = Remedy("{} gives another result.", "set")
        if games := guessed.get("byes-inferred"):
            told = "These byes have no result, and count as a win: {games:20}."
            yield Note("byes-inferred", told, True, remedy=remedy, games=with_lines(games))
        if games := guessed.get("byes-with-moves"):
            told = (
                "These count as byes, though they have moves: {games:20}. "
                "If the opponent is a player, add their first name."
            )
            yield Note("byes-with-moves", told, True, games=with_lines(games))
        if games := guessed.get("forfeits-inferred"):
            told = "By their Termination tags, these are forfeits: {games:20}."
            yield Note("forfeits-inferred", told, remedy=remedy, games=with_lines(games))
        if games := guessed.get("remarks-unclear"):
            yield unclear_remarks(games)
        games = guessed.get("games-without-moves")
        if games and any(self.records[game.record].moves for game in ranked):
            yield Note(
                "games-without-moves",
                "These games have one move or none, and may be forfeits, but count as played: "
                "{games:20}. For a forfeit, write +/- or -/+ in the Result tag.",
                warning=True,
                affects=Affects.TIEBREAKS,
                remedy=Remedy("Or give that with {}.", "set"),
                games=with_lines(games),
            )


def _with_rounds_settled(pairings: list[ListedGame]) -> tuple[list[ListedGame], list[Note]]:
    """Rounds are known for every game, or for none."""
    rounds = {each.round for each in pairings}
    if len(rounds) == 1 and (by_file := _rounds_by_file(pairings)):
        told = "The Round tags do not tell the rounds apart, so each file is a round: {files:20}."
        files = list(dict.fromkeys(_file(each) for each in pairings))
        return by_file, [Note("rounds-from-files", told, files=files)]
    if None in rounds and len(rounds) > 1:
        told = (
            "No round is given for {games:# game|# games}: {games:20}. "
            "So no round numbers are used. Correct the Round tags to have them."
        )
    elif rounds == {1} and _has_several_rounds(pairings) and teams_as_clubs(pairings):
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


def _file(game: ListedGame) -> str:
    return game.line.file if isinstance(game.line, FileLine) else ""


def _rounds_by_file(pairings: list[ListedGame]) -> list[ListedGame] | None:
    """If the files of a folder pair much the same players, once each and differently."""
    files: dict[str, list[ListedGame]] = {}
    for game in pairings:
        files.setdefault(_file(game), []).append(game)
    seats = [[side.name for game in own for side in game.sides] for own in files.values()]
    pairs = {(game.white.name, game.black and game.black.name) for game in pairings}
    if len(files) < 2 or len(pairs) < len(pairings) or any(len(set(s)) < len(s) for s in seats):
        return None
    if any(2 * len(set(before) & set(after)) <= len(after) for before, after in pairwise(seats)):
        return None
    return [game._replace(round=n) for n, own in enumerate(files.values(), 1) for game in own]


def _details(records: Sequence[Record], section: str) -> tuple[dict[str, Any], tuple[Note, ...]]:
    days = {
        day
        for record in records
        for day in (
            record.event_date,
            record.date,
            record.utc_date if "?" in (record.date or "?") else "",
        )
        if _known(day)
    }
    whole = sorted(day for day in days if "?" not in day)
    day, notes = first_day(whole) if whole else partly_known_day(days)
    details: dict[str, Any] = {"start_date": day}
    for name, games in Counter(each.broadcast or each.event for each in records).most_common(1):
        # Some programs name each game here, not the event.
        details["name"] = _known(name) if 2 * games > len(records) else ""
    details["name"] = with_section(details.get("name", ""), section)
    types = {record.event_type.lower() for record in records}
    kinds = {each.removeprefix("team-").partition(" ")[0] for each in types}
    details["system"] = "swiss" if kinds == {"swiss"} else None
    return details, notes
