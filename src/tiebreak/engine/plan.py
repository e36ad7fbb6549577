"""Settles how an event is to be ranked: rulebook, system, round and list. Each guess is a note."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from tiebreak.engine.column import Column
from tiebreak.engine.criteria.encounter import lots
from tiebreak.engine.criterion import Criterion, Tiebreak
from tiebreak.engine.dependence import NO_RESULT
from tiebreak.engine.given import computed, source_of, wrong_in
from tiebreak.engine.grid import Grid
from tiebreak.engine.registry import lookup
from tiebreak.engine.remarks import remarks
from tiebreak.engine.sheet import Sheet
from tiebreak.model.errors import MissingFactError, NoGamesError, UsageError
from tiebreak.model.limits import MAX_RATING
from tiebreak.model.messages import Message, Remedy, Setting
from tiebreak.model.notes import Affects, Note
from tiebreak.model.results import Points, exact
from tiebreak.model.tournament import Score, Tournament, has_supplied_scores
from tiebreak.rules.codes import Modifiers, split_list
from tiebreak.rules.defaults import choose_list, choose_rules, choose_system
from tiebreak.rules.facts import with_facts
from tiebreak.rules.rulebooks import Rulebook, rulebook
from tiebreak.rules.settings import Ranking

if TYPE_CHECKING:
    from tiebreak.model.following import Following

_SCORES: dict[str | None, Score] = {"MP": "MP", "GP": "GP"}


class Plan(NamedTuple):
    """Every choice made. `order` is what ranks, points included.

    The columns `beside` it rank nobody, and only programs see their values.
    """

    sheet: Sheet
    rules: Rulebook
    order: tuple[Column, ...]
    notes: tuple[Note, ...]
    beside: tuple[Column, ...] = ()

    @property
    def columns(self) -> tuple[Column, ...]:
        """What a table shows beside the points."""
        return self.order[self.order[0].is_points :]

    @property
    def settings(self) -> tuple[Setting, ...]:
        """The list and the rules, as they would be asked for. Nothing that is only printed is."""
        codes = " ".join(each.tiebreak.code for each in map(computed, self.columns) if each)
        following = self.sheet.event.following
        primary = [Setting("primary", following.primary)] if following and following.primary else []
        return Setting("tiebreaks", codes or "PTS"), Setting("rules", self.rules.name), *primary

    def put_right(self) -> "Plan":
        """The same, ranked on what the results give wherever a printed figure is wrong."""
        order = (computed(each) or each if wrong_in(each) else each for each in self.order)
        return self._replace(order=tuple(order))

    def from_results(self) -> "Plan":
        """The same with nothing taken from a published table, which holds for no other results."""
        kept = (c if source_of(c) in ("play-off", "lots") else computed(c) for c in self.order)
        return self._replace(order=tuple(filter(None, kept)))

    def grid(self) -> Grid:
        """A fresh view of the whole field."""
        return Grid(self.sheet, self.rules)


def make_plan(event: Tournament, asked: Ranking) -> Plan:
    """Check the options against the event, and fill in those not given."""
    if asked.unrated is not None and not 0 <= asked.unrated <= MAX_RATING:
        sentence, it = "{it} takes a rating from 0 to {most}.", Setting("unrated")
        raise UsageError(Message("not-a-rating", sentence, it=it, most=MAX_RATING))
    event = with_facts(event, asked)
    following = event.following
    if following and (asked.infers or not following.has_games):
        return _as_published(event, asked, following)
    rules, rules_notes = choose_rules(event, asked.rules)
    system, system_notes = choose_system(event, asked.system)
    codes, list_notes = (
        choose_list(event, rules, system, rules_asked=asked.rules is not None)
        if asked.tiebreaks is None
        else (split_list(asked.tiebreaks), ())
    )
    listed, unknown = _look_up(codes, from_file=asked.tiebreaks is None)
    event, score_notes = _with_primary(event, listed, asked.primary)
    event = _with_scores(event, asked.scores)
    sheet = Sheet(event, _round(event, asked), system)
    columns, left_out = _columns(listed, sheet, rules, asked)
    readings, play_off_notes = _with_play_off_and_lots(
        [[column] for column in _with_points(columns, sheet, rules)], Grid(sheet, rules), asked
    )
    order = _keyed([column for column, *_ in readings])
    choices = (*rules_notes, *system_notes, *list_notes, *unknown, *score_notes, *left_out)
    remarked = remarks(sheet, order[order[0].is_points :], asked.lots)
    return Plan(sheet, rules, order, (*event.notes, *choices, *remarked, *play_off_notes))


def _as_published(event: Tournament, asked: Ranking, following: "Following") -> Plan:
    """The organiser's columns and order. A table of places alone is held over the usual list."""
    from tiebreak.engine.following import followed, following_notes, held_to_places

    if not (following.has_games or asked.infers):
        raise NoGamesError(note.facts["why"] for note in following.notes if "why" in note.facts)
    book, rules_notes = choose_rules(event, None)
    system, system_notes = choose_system(event, asked.system)
    codes, list_notes = choose_list(event, book, system)
    rules = rulebook(following.rules) if following.rules else book
    event, _ = _with_primary(event, [], asked.primary or following.primary)
    event = _with_scores(event, asked.scores)
    grid = Grid(sheet := Sheet(event, _round(event, asked), system), rules)
    usual = _usual(codes, sheet, rules, asked) if following.has_games else []
    (readings, idle), choices = followed(following, grid, asked.unrated), system_notes
    if following.has_games and not following.has_tiebreaks:
        readings += [[column] for column in usual if not column.is_points]
        choices = (*rules_notes, *system_notes, *list_notes)
    # A column that only repeats the score cannot part anybody.
    scores = [each for each in readings if each[0].score(sheet) == sheet.primary]
    repeats = [each[0] for each in scores[1:] if not wrong_in(each[0])]
    readings, play_off_notes = _with_play_off_and_lots(
        [r for r in readings if r[0] not in repeats], grid, asked
    )
    order = held_to_places(following, grid, readings, lots=asked.lots is not None)
    keys = {column.key for column in _keyed([*order, *repeats, *idle])}
    notes = [*event.notes, *following_notes(following, grid, order)]
    if following.has_games:
        notes += [*choices, *remarks(sheet, order[order[0].is_points :], asked.lots)]
    beside = (*repeats, *idle, *(column for column in usual if column.key not in keys))
    return Plan(sheet, rules, tuple(order), (*notes, *play_off_notes), beside)


def _usual(codes: Iterable[str], sheet: Sheet, rules: Rulebook, asked: Ranking) -> list[Column]:
    """What can be computed of the list that would rank if nothing were published."""
    listed = []
    for code in codes:
        with suppress(UsageError):
            listed.append(lookup(code))
    return list(_keyed(_columns(listed, sheet, rules, asked)[0]))


def _look_up(codes: Iterable[str], from_file: bool) -> tuple[list[Tiebreak], list[Note]]:
    found, notes = [], []
    problems: list[Message] = []
    for code in codes:
        try:
            found.append(lookup(code))
        except UsageError as error:
            if from_file and code.upper().startswith("OTHER_"):  # TRF26's mark of a program's own
                notes.append(_left_out(code))
            else:
                problems += error.messages
    if problems and from_file:
        remedy = Remedy("Give your own with {}.", "tiebreaks")
        problems.append(Message("list-is-the-files", "That list is the file's.", remedy=remedy))
    if problems:
        raise UsageError(problems)
    return found, notes


def _left_out(code: str) -> Note:
    return Note(
        "code-left-out",
        "The file's tie-break {other} is its program's own and cannot be computed, so it is left "
        "out.",
        warning=True,
        affects=Affects.LIST,
        remedy=Remedy("{} gives the list.", "tiebreaks"),
        other=code,
    )


def _round(event: Tournament, asked: Ranking) -> int:
    round, last = asked.round, event.rounds
    if round is None:
        return last
    if not event.has_rounds:
        sentence = "The file does not give the round of each game."
        remedy = Remedy("Leave out {}.", "round")
        raise MissingFactError(Message("rounds-unknown", sentence, remedy=remedy))
    if not 1 <= round <= last:
        sentence = "There is no round {round}. Rounds 1 to {last} have been paired."
        raise UsageError(Message("no-such-round", sentence, round=round, last=last))
    if round < last and has_supplied_scores(event) and not asked.scores:
        sentence = "The stated scores are those after round {last}, and cannot rank round {round}."
        trust = Setting("trust", "results")
        remedy = Remedy("Give that round's with {}, or use {}.", "scores", trust)
        message = Message("scores-are-final", sentence, remedy=remedy, round=round, last=last)
        raise UsageError(message)
    return round


def _with_scores(
    event: Tournament, scores: Mapping[int, Points] | Mapping[str, Points] | None
) -> Tournament:
    if not scores:
        return event
    by_name = {each.name: each for each in event.participants}
    given: dict[int, Fraction] = {}
    for who, score in scores.items():
        one = (by_name.get(who) if isinstance(who, str) else None) or event.participant(who)
        if one.number in given:
            sentence = "{name} is given two scores. Keep one of the two."
            raise UsageError(Message("score-twice", sentence, name=one.name))
        given[one.number] = exact(score)
    if missing := [each.name for each in event.participants if each.number not in given]:
        sentence = "No score is given for {names:1}. Give one for everybody."
        raise UsageError(Message("score-missing", sentence, names=missing))
    participants = tuple(replace(each, score=given[each.number]) for each in event.participants)
    notes = event.notes
    if any(note.code == "result-set" for note in notes):
        sentence = "The scores are supplied, so a changed result moves only the tie-breaks."
        remedy = Remedy("Give the new ones with {}.", "scores")
        notes += (Note("scores-unchanged", sentence, True, affects=Affects.NOTHING, remedy=remedy),)
    return replace(event, participants=participants, notes=notes)


def _with_primary(
    event: Tournament, listed: list[Tiebreak], asked: str | None
) -> tuple[Tournament, tuple[Note, ...]]:
    """A list that opens with match or game points makes that the score that ranks."""
    if asked and not (event.teams and asked.upper() in _SCORES):
        sentence = "{it} is for team events, and takes MP or GP."
        raise UsageError(Message("not-a-primary", sentence, it=Setting("primary")))
    primary = _SCORES.get(asked.upper() if asked else listed[0].criterion.score if listed else None)
    if not (event.teams and primary) or primary == event.teams.primary:
        return event, ()
    stated = event.teams.primary
    if has_supplied_scores(event):
        sentence = "The teams' stated scores are in {stated}, so they cannot rank on {primary}."
        remedy = Remedy("Give {}, or leave the scores out.", Setting("primary", stated))
        raise UsageError(
            Message("scores-in-other", sentence, remedy=remedy, stated=stated, primary=primary)
        )
    from tiebreak.rules.facts.penalties import with_penalties_off

    event = replace(event, teams=event.teams._replace(primary=primary))
    event = with_penalties_off(event, primary)
    if asked:
        return event, ()
    note = Note(
        "primary-from-list",
        "The list opens with {first}, so {matches:?match|game} points rank first.",
        warning=True,
        affects=Affects.PRIMARY,
        remedy=Remedy("To use them as a tie-break only, add {}.", Setting("primary", stated)),
        first=listed[0].code,
        matches=primary == "MP",
    )
    return event, (note,)


def _columns(
    listed: list[Tiebreak], sheet: Sheet, rules: Rulebook, asked: Ranking
) -> tuple[list[Column], list[Note]]:
    """A list that the user gave must be computed whole; a default may lose a column, loudly."""
    columns, given = [], asked.tiebreaks is not None and not asked.lenient
    problems: list[Message] = []
    for tiebreak in listed:
        column = Column(tiebreak, rules, asked.unrated)
        try:
            # A page without ratings may still print a list with a rating for the unrated.
            column.check(sheet, real_ratings=not given and asked.unrated is None)
            columns.append(column)
        except MissingFactError as error:
            problems += error.messages
    if problems and given:
        sentence = "{why} Take it off the list."
        raise MissingFactError(Message("criterion-refused", sentence, why=why) for why in problems)
    return columns, [
        Note("criterion-left-out", "{why} It is left out.", True, affects=Affects.LIST, why=why)
        for why in problems
    ]


def _lots(seed: str, rules: Rulebook) -> Column:
    summary = f"Lots, drawn from the seed {seed}."
    criterion = Criterion(
        "LOTS", "Lots", summary, article="4.2", splitter=lots(seed), rises_with=NO_RESULT
    )
    return Column(Tiebreak(criterion, Modifiers(), None), rules)


def _with_points(columns: list[Column], sheet: Sheet, rules: Rulebook) -> list[Column]:
    """Points come first unless the list places `PTS`."""
    scores = [column.criterion.score for column in columns]
    if "primary" not in scores and scores[:1] != [sheet.primary]:
        return [Column(lookup("PTS"), rules), *columns]
    return columns


def _with_play_off_and_lots(
    readings: list[list[Column]], grid: Grid, asked: Ranking
) -> tuple[list[list[Column]], list[Note]]:
    """A play-off comes straight after the score, and lots come last."""
    if asked.lots is not None:
        readings = [*readings, [_lots(str(asked.lots), grid.rules)]]
    if not grid.sheet.event.play_off:
        return readings, []
    from tiebreak.engine.play_off import play_off

    columns, notes = play_off(grid)
    at = [each[0].score(grid.sheet) for each in readings].index(grid.sheet.primary) + 1
    return [*readings[:at], *([column] for column in columns), *readings[at:]], notes


def _keyed(columns: list[Column]) -> tuple[Column, ...]:
    """A repeated code gets `#2`."""
    seen: dict[str, int] = {}
    for column in columns:
        seen[column.key] = times = seen.get(column.key, 0) + 1
        column.key += f"#{times}" * (times > 1)
    return tuple(columns)
