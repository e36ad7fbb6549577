"""Builds a team event from its players' games and the teams' lists of players."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from types import MappingProxyType
from typing import Any

from tiebreak.formats.building import board_order
from tiebreak.formats.building.board_order import Seat, Table
from tiebreak.formats.building.seating import Seats, TeamList, seating
from tiebreak.formats.building.team_byes import TeamRound, with_guessed_byes
from tiebreak.model.errors import InputError
from tiebreak.model.limits import MAX_BOARDS, check_size
from tiebreak.model.matches import match_entry
from tiebreak.model.messages import Message, Phrase, Place
from tiebreak.model.notes import Affects, Note
from tiebreak.model.results import ABSENT, STANDARD_MATCH, ZERO, Colour, Entry, Result, Scoring
from tiebreak.model.tournament import Participant, Score, TeamPlay, Tournament


def teams_from_players(
    players: Tournament,
    rosters: Sequence[TeamList],
    *,
    scoring: Scoring | None = None,
    boards: int | None = None,
    primary: Score = "MP",
    declared: Mapping[TeamRound, Entry] = MappingProxyType({}),
    bye: Result | None = Result.DRAW,
    has_start_numbers: bool = True,
) -> Tournament:
    """The teams' event. A roster is a team's number, its name, and its players in board order.

    The name, date, system, list and notes are those of `players`; a game's `Entry.board` is used
    where it is set. `scoring` is the match points, and `declared` holds the byes and forfeits that
    the source states, by team and round. A team that is left over in a round of a Swiss gets a
    pairing bye that pays like `bye` on every board, or with None nothing.
    """
    if not players.has_rounds:
        told = "the games have no round numbers, so they cannot be grouped into matches. Add them."
        raise InputError(Message("matches-need-rounds", told, at=Place(players.source)))
    check_size(len(rosters), max((round for _, round in declared), default=0), players.source)
    seats, opponents = seating(players.participants, rosters, players.source)
    matches = {
        (team, other, round): board_order.tables(seats[team, round], seats[other, round])
        for (team, round), other in opponents.items()
        if team < other
    }
    played = _TeamRounds(players, scoring or STANDARD_MATCH, boards, matches, seats)
    for (team, other, round), ordered in matches.items():
        played.enter_match(team, other, round, ordered)
    for key, entry in declared.items():
        played.enter_declared(key, entry, seats.get(key, []))
    for key, seated in seats.items():
        if key not in played.entries:
            played.enter_unopposed(key, seated)
    if played.problems:
        raise InputError(played.problems)
    teams = TeamPlay(played.boards, players.scoring, primary, played.players_by_board(rosters))
    names = {number: name for number, name, _ in rosters}
    entries, bye_notes = played.entries, list[Note]()
    if bye is not None and players.system != "round-robin":
        games = played.boards * players.scoring.points(bye)
        pay = Entry(Result.PAIRING_BYE, played.scoring.points(bye), game_points=games)
        entries, bye_notes = with_guessed_byes(entries, names, pay, players.system == "swiss")
    notes = [*players.notes, *played.notes(names), *bye_notes]
    if scoring is None:
        notes.append(Note("match-points-assumed", "Matches were scored 2 for a win, 1 for a draw."))
    rounds = range(1, max((round for _, round in entries), default=0) + 1)
    absent = ABSENT._replace(game_points=ZERO)
    return replace(
        players,
        participants=tuple(
            Participant(number, name, tuple(entries.get((number, n), absent) for n in rounds))
            for number, name, _ in rosters
        ),
        scoring=played.scoring,
        teams=teams,
        has_start_numbers=has_start_numbers,
        published=None,
        notes=tuple(notes),
    )


class _TeamRounds:
    """Each team's entry for each round, and each player's board."""

    def __init__(
        self,
        players: Tournament,
        scoring: Scoring,
        boards: int | None,
        matches: Mapping[tuple[int, int, int], list[Table]],
        seats: Seats,
    ) -> None:
        self.players, self.scoring = players, scoring
        sizes = Counter(map(len, matches.values() or seats.values()))
        self.boards = boards or max(sizes, default=1)
        if self.boards > MAX_BOARDS:
            told, at = "a match has more than {most} boards.", Place(players.source)
            raise InputError(Message("too-many-boards", told, at=at, most=MAX_BOARDS))
        self.entries: dict[TeamRound, Entry] = {}
        self.seated: dict[tuple[int, int], Entry] = {}  # by player and round
        self.problems: list[Message] = []
        self.from_lists = False
        self.unsure: list[tuple[int, int, int]] = []

    def _refuse(self, code: str, sentence: str, round: int, **facts: Any) -> None:
        at = Place(self.players.source)
        self.problems.append(Message(code, sentence, at=at, round=round, **facts))

    def enter_match(self, team: int, other: int, round: int, ordered: list[Table]) -> None:
        if len(ordered) > self.boards:
            told = (
                "teams {teams} have {games} games in round {round}, but a match has {boards} "
                "boards. Correct one of the two."
            )
            sizes = {"games": len(ordered), "boards": self.boards}
            self._refuse("more-games-than-boards", told, round, teams=(team, other), **sizes)
            return
        stated = board_order.stated_boards(ordered, self.boards)
        if len(stated) < len(ordered):
            self.from_lists = True
            rest = [table for index, table in enumerate(ordered) if index not in stated]
            if len(ordered) < self.boards or not board_order.follows_lists(rest):
                self.unsure.append((team, other, round))
        match = board_order.by_board(ordered, stated, self.boards)
        sides = [
            tuple(self._seat(table[side], board, round) for board, table in enumerate(match, 1))
            for side in (0, 1)
        ]
        colour = _first_board_colour(match)
        seats = [seat for table in match for seat in table if seat]
        played = any(s.entry.result.is_game or s.entry.result is Result.PLAYING for s in seats)
        for own, opponent, side in ((team, other, 0), (other, team, 1)):
            own_colour = colour.other if colour and side else colour
            entry = match_entry(self.scoring, opponent, sides[side], sides[1 - side], own_colour)
            self.entries[own, round] = entry if played else self._forfeited(entry)

    def _seat(self, seat: Seat | None, board: int, round: int) -> Fraction | None:
        """Give a player their board, and return its points: None while the game goes on."""
        if not seat:
            return self._pay(Result.FORFEIT_LOSS)
        entry = seat.entry._replace(board=board)
        if entry.result in (Result.PAIRING_BYE, Result.FULL_BYE):  # the other chair was empty
            entry = entry._replace(result=Result.FORFEIT_WIN, points=self._pay(Result.FORFEIT_WIN))
        self.seated[seat.player, round] = entry
        return None if entry.result is Result.PLAYING else entry.points

    def _pay(self, result: Result) -> Fraction:
        return self.players.scoring.points(result)

    def _forfeited(self, entry: Entry) -> Entry:
        """A match in which no game was played."""
        result = Result(entry.result + Result.FORFEIT_WIN)
        if entry.game_points == self.boards * self._pay(Result.FORFEIT_LOSS):
            result = Result.FORFEIT_LOSS
        return entry._replace(result=result, points=self.scoring.points(result))

    def enter_declared(self, key: TeamRound, entry: Entry, seated: list[Seat]) -> None:
        team, round = key
        found = self.entries.get(key)
        if entry.result is Result.FORFEIT_WIN and not found:
            for seat in seated:  # their points against nobody are forfeit wins, not byes
                if seat.entry.result is Result.PAIRING_BYE:
                    self.seated[seat.player, round] = seat.entry._replace(result=entry.result)
        if found and not (found.result.is_forfeit and found.opponent == entry.opponent):
            told = (
                "team {team} is down as {result!r} in round {round}, but its players met team "
                "{opponent}. Correct one of the two."
            )
            claims = {"result": entry.result.words, "opponent": found.opponent}
            self._refuse("team-result-contradicted", told, round, team=team, **claims)
        elif found and found.result is entry.result:
            self.entries[key] = found._replace(colour=entry.colour or found.colour)
        elif entry.game_points is None:
            earned = sum((seat.entry.points for seat in seated), ZERO)
            games = earned or self.boards * self._pay(entry.result)
            self.entries[key] = entry._replace(game_points=games)
        else:
            self.entries[key] = entry

    def enter_unopposed(self, key: TeamRound, seated: list[Seat]) -> None:
        """A round in which a team's players have byes or forfeits, and nobody has an opponent."""
        result = min(seat.entry.result for seat in seated)
        games = sum((seat.entry.points for seat in seated), ZERO)
        self.entries[key] = Entry(result, self.scoring.points(result), game_points=games)

    def players_by_board(self, rosters: Sequence[TeamList]) -> Tournament:
        clubs = {player: name for _, name, roster in rosters for player in roster}
        participants = []
        for who in self.players.participants:
            entries = [self.seated.get((who.number, n), e) for n, e in enumerate(who.entries, 1)]
            participants.append(replace(who, club=clubs.get(who.number), entries=tuple(entries)))
        # The system and the list are the teams'.
        return replace(
            self.players,
            participants=tuple(participants),
            of_team_players=True,
            system=None,
            tiebreaks=(),
            tiebreak_labels=(),
        )

    def notes(self, names: Mapping[int, str]) -> list[Note]:
        if not self.unsure:
            told = "The boards follow the order of each team's list of players."
            return [Note("board-order-from-lists", told)] if self.from_lists else []
        told = "{team} v {other} in round {round}"
        matches = [Phrase(told, team=names[a], other=names[b], round=n) for a, b, n in self.unsure]
        told = (
            "The file does not say who played on which board in {matches:3}. The order is a "
            "guess from the lists of players, and matters only to BC, TBR, BBE and their kin."
        )
        return [Note("board-order-guessed", told, True, affects=Affects.BOARDS, matches=matches)]


def _first_board_colour(match: list[Table]) -> Colour | None:
    """The first team's. Colours alternate by board, so a lower board tells it too."""
    for index, (seat, _) in enumerate(match):
        if seat and seat.entry.colour:
            return seat.entry.colour.other if index % 2 else seat.entry.colour
    return None
