"""A tournament and its participants. What the source did not record is None, never invented."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from tiebreak.model.errors import InputError, UsageError
from tiebreak.model.limits import check_size
from tiebreak.model.matches import Boards
from tiebreak.model.messages import Message, Phrase
from tiebreak.model.names import find_by_name
from tiebreak.model.notes import Affects, Note
from tiebreak.model.participant import Adjustment as Adjustment
from tiebreak.model.participant import Participant as Participant
from tiebreak.model.published import PublishedTable
from tiebreak.model.results import STANDARD, Scoring
from tiebreak.model.validation import Checker

if TYPE_CHECKING:
    from tiebreak.model.changes import Change, Made, OnBoard
    from tiebreak.model.endings import Ending, Stakes
    from tiebreak.model.following import Following

System = Literal["swiss", "round-robin", "keizer"]
SYSTEMS: tuple[System, ...] = ("swiss", "round-robin", "keizer")
Score = Literal["MP", "GP"]


class TeamPlay(NamedTuple):
    """What makes an event a team event."""

    boards: int
    game_scoring: Scoring = STANDARD
    primary: Score = "MP"
    players: "Tournament | None" = None  # the same event by player, for board prizes


class Unranked(NamedTuple):
    """Somebody with no place. The excluded keep their games; the struck have none left."""

    number: int
    why: Literal["struck", "excluded"]


@dataclass(frozen=True, kw_only=True)
class Tournament:
    """A checked, immutable event. In a team event the participants are the teams."""

    participants: tuple[Participant, ...]
    name: str = ""
    scoring: Scoring = STANDARD  # for teams, the match points
    system: System | None = None
    start_date: date | None = None
    planned_rounds: int | None = None
    teams: TeamPlay | None = None
    of_team_players: bool = False  # if so, a round that somebody sat out is no bye
    has_rounds: bool = True  # if not, `entries` are just each participant's games
    # A `round-robin` in name only: the pairings are fixed, but not everybody meets everybody.
    fixed_pairings: Literal["scheveningen", "schiller", "knockout"] | None = None
    has_start_numbers: bool = True  # if not, `number` is the row
    tiebreaks: tuple[str, ...] = ()  # codes that the source lists
    tiebreak_labels: tuple[str, ...] = ()  # or its printed names for them
    rules: str | None = None  # a rulebook that the source implies
    unranked: tuple[Unranked, ...] = ()  # they stay among the `participants`
    play_off: tuple[int, ...] = ()  # start numbers, in finishing order
    # By start number and slot: boards to count for a match that was changed to a bare score.
    assumed_boards: Mapping[tuple[int, int], Boards] = field(
        default_factory=dict, compare=False, repr=False
    )
    # The organiser's facts that have been entered, so that none is entered twice.
    entered: tuple[object, ...] = field(default=(), compare=False, repr=False)
    published: PublishedTable | None = field(default=None, compare=False, repr=False)
    following: "Following | None" = field(default=None, compare=False, repr=False)
    # The event before any result or fact was changed, which is what `published` may be of.
    as_recorded: "Tournament | None" = field(default=None, compare=False, repr=False)
    notes: tuple[Note, ...] = field(default=(), compare=False)
    source: str = field(default="", compare=False)  # the file's name
    checksum: str = field(default="", compare=False, repr=False)  # SHA-256 of the file
    # What the file itself says of the organiser's facts: start numbers, by the name of a setting.
    stated_facts: Mapping[str, tuple[str, ...]] = field(default_factory=dict, compare=False)
    # By name: the spellings that were merged into it, which a second file may still use.
    other_spellings: Mapping[str, Sequence[str]] = field(
        default_factory=dict, compare=False, repr=False
    )

    def __post_init__(self) -> None:
        ordered = tuple(sorted(self.participants, key=lambda participant: participant.number))
        object.__setattr__(self, "participants", ordered)
        longest = max((len(participant.entries) for participant in ordered), default=0)
        check_size(len(ordered), max(longest, self.planned_rounds or 0), self.source)
        boards = self.teams.boards if self.teams else None
        checker = Checker(ordered, self.source, boards, self.has_rounds, self.has_start_numbers)
        if problems := checker.contradictions():
            raise InputError(problems)

    @classmethod
    def from_games(
        cls,
        games: Iterable[Any],
        players: Iterable[Any] = (),
        *,
        ratings: Mapping[Any, int] | None = None,
        **details: Any,
    ) -> "Tournament":
        """Build an event from `(round, white, black, result)`; `black` is None for a bye.

        Players are names or start numbers. Games and `players` may be dicts or data frames too.
        `details` are the other fields of a `Tournament`.
        """
        from tiebreak.model.games import fields_from_games

        if unknown := sorted(details.keys() - {each.name for each in fields(cls)}):
            told = "A tournament has no {unknown:or}. Check the spelling."
            raise UsageError(Message("no-such-option", told, unknown=unknown))
        given = fields_from_games(games, players, ratings, details)
        if boards := given.pop("boards", None):
            given["teams"] = given.get("teams") or TeamPlay(boards)
        return cls(**given)

    def with_result(
        self,
        round: int | None,
        white: int | str,
        black: int | str,
        result: str,
        board: int | None = None,
    ) -> "Tournament":
        """The same event with one result changed, such as `with_result(9, 4, 1, "1-0")`.

        The sides are start numbers or names. With `board`, only that board of a match changes.
        """
        from tiebreak.model.changes import OnBoard

        ending = result if board is None else OnBoard(board, result)
        return with_results(self, [(round, white, black, ending)])

    @cached_property
    def rounds(self) -> int:
        """The last round that has a pairing. Byes entered ahead of time do not make a round."""
        last = 0
        for participant in self.participants:
            for round in range(len(participant.entries), last, -1):
                if not (self.has_rounds and participant.entries[round - 1].result.is_bye):
                    last = round
                    break
        return last

    @property
    def stakes(self) -> "Stakes":
        """What its results pay."""
        from tiebreak.model.endings import Stakes

        teams = self.teams
        if teams is None:
            return Stakes(self.scoring)
        return Stakes(self.scoring, teams.boards, teams.game_scoring, teams.primary)

    @property
    def struck(self) -> tuple[int, ...]:
        """The start numbers of those whose results do not count."""
        return tuple(each.number for each in self.unranked if each.why == "struck")

    @property
    def noun(self) -> str:
        """What a participant is called."""
        return "team" if self.teams else "player"

    @cached_property
    def _by_number(self) -> dict[int, Participant]:
        return {participant.number: participant for participant in self.participants}

    def participant(self, who: int | str) -> Participant:
        """The one participant with this start number, name or part of a name."""
        teams = bool(self.teams)
        if isinstance(who, str):
            if not (who.strip().isdecimal() and len(who) < 10):
                return find_by_name(self.participants, who, teams)
            who = int(who)
        if who not in self._by_number:
            told = "No {teams:?team|player} has number {number}. The numbers run from {span}."
            span = Phrase("{low} to {high}", low=min(self._by_number), high=max(self._by_number))
            raise UsageError(Message("no-such-number", told, teams=teams, number=who, span=span))
        return self._by_number[who]


def has_supplied_scores(event: Tournament) -> bool:
    """Whether anybody's score is given, as in a Keizer event, and not the sum of their results."""
    return any(each.score is not None for each in event.participants)


def with_results(
    event: Tournament,
    changes: "Iterable[Change | tuple[int | None, int, int, Ending]]",
    official: bool = False,
) -> Tournament:
    """The event after each `(round, first, second, result)` in turn, with a note on each.

    They are what-ifs, unless they are `official` corrections.
    """
    from tiebreak.model.changes import Editor
    from tiebreak.model.lineups import Lineups

    rounds = event.rounds if event.has_rounds else None
    editor = Editor(event.participants, event.stakes, event.system, rounds)
    notes, teams = list(event.notes), event.teams
    lineups = None
    if teams and teams.players and rounds:
        lineups = Lineups(teams.players.participants, teams.players.stakes, rounds)
    for round, first, second, given in changes:
        result: str | OnBoard | Ending = given
        if lineups and (board := lineups.board_of(event.participants, round, first, second, given)):
            round, first, second, result = board
        sides = [event.participant(who) for who in ((first, second) if second else (first,))]
        made = editor.set(round, sides, result)
        followed = bool(lineups and lineups.follow(made, sides))
        notes.append(_change_note(made, sides, official, followed))
    if teams and teams.players and lineups:
        teams = teams._replace(players=replace(teams.players, participants=lineups.players()))
    return replace(
        event,
        participants=editor.participants(),
        teams=teams,
        assumed_boards={**event.assumed_boards, **editor.assumed},
        as_recorded=event.as_recorded or event,
        notes=tuple(notes),
    )


def _change_note(made: "Made", sides: list[Participant], official: bool, followed: bool) -> Note:
    """The note keeps a table from hiding the change."""
    facts: dict[str, Any] = {
        "round": made.round,
        "name": sides[0].name,
        "opponent": sides[1].name if sides[1:] else None,
        "board": made.board,
        "result": made.written,
        "players_follow": followed,  # in a team event, the players' own games were changed too
    }
    if official:
        sentence = (
            "Corrected: {round:?round {round}, |}{name}{opponent:? against {opponent}|}"
            "{board:?, board {board},|} is {result}."
        )
        return Note("result-corrected", sentence, **facts)
    sentence = (
        "What if: {round:?round {round}, |}{name}{opponent:? against {opponent}|}"
        "{board:?, board {board},|} is set to {result}."
    )
    return Note("result-set", sentence, True, affects=Affects.NOTHING, **facts)
