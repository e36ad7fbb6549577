"""What is made of the rounds for which a list of games does not mention somebody."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

from tiebreak.formats.annotation import annotated
from tiebreak.model.building import Scorecards
from tiebreak.model.errors import NoGamesError
from tiebreak.model.messages import Action, Message, Phrase, Place, Remedy, Setting
from tiebreak.model.notes import Note
from tiebreak.model.participant import with_rounds
from tiebreak.model.results import ABSENT, Entry, Result
from tiebreak.model.tournament import Tournament
from tiebreak.model.trying import to_try

Missing = dict[int, list[int]]  # rounds, by participant
_BYES = {
    "bye": "Try it as a pairing bye",
    "half": "Try it as a half-point bye",
    "zero": "Try it with no points",
}


def with_rounds_checked(event: Tournament, listed_rounds: Collection[int | None]) -> Tournament:
    """`event` with a warning of the rounds that have no game at all."""
    empty = [n for n in range(1, event.rounds + 1) if n not in listed_rounds]
    if not (event.has_rounds and empty):
        return event
    if len(empty) == event.rounds - 1:
        told = (
            "only round {round} is here, and tie-breaks need them all. "
            "Save the crosstable, or a list with every round."
        )
        at = Place(event.source)
        raise NoGamesError(Message("single-round", told, at=at, round=event.rounds))
    told = "The file has no games for round {rounds}. Nobody scores there."
    return annotated(event, [Note("rounds-missing", told, warning=True, rounds=empty)])


def with_gaps_settled(event: Tournament, cards: Scorecards, guess_byes: bool) -> Tournament:
    """A round with no game scores nothing, unless `guess_byes` takes it as a pairing bye."""
    if not event.has_rounds:
        return annotated(event, _unequal_games(event))
    numbers = (own.number for own in event.participants)
    missing = {own: rounds for own in numbers if (rounds := cards.missed(own, event.rounds))}
    if _are_rests(event, missing):
        told = (
            "Each {teams:?team|player} sits out in turn, "
            "which is read as the rest of a round robin."
        )
        return annotated(event, [Note("rests-inferred", told, teams=bool(event.teams))])
    if guess_byes and (byes := _pairing_byes(event, missing)):
        event = _with_byes(event, byes)
        missing = {
            own: rest
            for own, rounds in missing.items()
            if (rest := [n for n in rounds if n != byes.get(own)])
        }
    if not missing:
        return event
    own, rounds = next(iter(missing.items()))
    told = (
        "The file has no game for {names:20}. Each such round counts as not paired, with no "
        "points. If one scored, add it to the file."
    )
    example = Setting("set", f"{rounds[0]}:{own}:0=bye")
    actions = _bye_actions(event, missing, ("bye", "half"))
    remedy = Remedy("Or give it as bye, full or half, as in {}.", example, actions=actions)
    note = Note("absences-inferred", told, True, remedy=remedy, names=_named(event, missing))
    return annotated(event, [note])


def with_rest_rounds(event: Tournament) -> Tournament:
    """For a source whose byes state no points: in a round robin they are rests, and score none."""
    byes = {
        own.number: rounds
        for own in event.participants
        if (rounds := [n for n, e in enumerate(own.entries, 1) if e.result is Result.PAIRING_BYE])
    }
    if not byes or not (event.system == "round-robin" or _are_rests(event, byes)):
        return event
    field = tuple(
        with_rounds(own, dict.fromkeys(byes[own.number], ABSENT)) if own.number in byes else own
        for own in event.participants
    )
    told = (
        "The byes are read as the rest rounds of a round robin, with no points. "
        "To score one, write its points, as in -1."
    )
    notes = (
        *(note for note in event.notes if note.code != "bye-kind"),
        Note("rests-inferred", told),
    )
    return replace(event, participants=field, notes=notes)


def _named(event: Tournament, rounds: Mapping[int, Sequence[int]]) -> list[Phrase]:
    told = "{name} (no. {number}, round {rounds})"
    return [
        Phrase(told, name=event.participant(n).name, number=n, rounds=rounds[n]) for n in rounds
    ]


def _bye_actions(event: Tournament, rounds: Missing, kinds: Sequence[str]) -> list[Action]:
    """For one round of one player, each answer. For more, the way to where results are entered."""
    (own, (round, *more)), *others = rounds.items()
    if more or others:
        return [Action("Enter the byes", (Setting("set"),))]
    return [Action(_BYES[kind], (to_try(event, f"{round}:{own}:0={kind}"),)) for kind in kinds]


def _are_rests(event: Tournament, missing: Missing) -> bool:
    """Everybody sat out equally often, one at a time, as in a round robin with an odd field."""
    counts = {len(rounds) for rounds in missing.values()}
    everybody = len(missing) == len(event.participants)
    return everybody and len(counts) == 1 and sum(map(len, missing.values())) == event.rounds


def _pairing_byes(event: Tournament, missing: Missing) -> dict[int, int]:
    """The round of each player who alone was left over, from the lower half of a Swiss."""
    field = event.participants
    if event.system != "swiss" and (len(field) <= event.rounds + 1 or _rotates(event)):
        return {}
    if any(entry.result is Result.PAIRING_BYE for own in field for entry in own.entries):
        return {}  # this file does record its byes
    idle: dict[int, list[int]] = {}
    for own, rounds in missing.items():
        for round in set(rounds).difference(n + step for n in rounds for step in (-1, 1)):
            idle.setdefault(round, []).append(own)  # somebody who misses rounds in a row is away
    byes: dict[int, int] = {}
    scores, counted = {own.number: 0.0 for own in field}, 0
    for round, waiting in sorted(idle.items()):
        if len(left := [own for own in waiting if own not in byes]) != 1:
            continue
        for each in field:
            entries = each.entries[counted : round - 1]
            scores[each.number] += sum([e.points.numerator / e.points.denominator for e in entries])
        counted = round - 1
        if scores[left[0]] <= median(scores.values()):
            byes[left[0]] = round
            scores[left[0]] += float(event.scoring.pairing_bye)
    return byes


def _rotates(event: Tournament) -> bool:
    """Whether all move on by the same step each round, as in a round robin still under way."""
    rounds = (
        {own.number: own.entry(n).opponent or own.number for own in event.participants}
        for n in range(1, event.rounds + 1)
    )
    steps = (tuple(after[n] for n in before.values()) for before, after in pairwise(rounds))
    first = next(steps, None)
    return event.rounds > 2 and all(step == first for step in steps)


def _with_byes(event: Tournament, byes: Mapping[int, int]) -> Tournament:
    bye = Entry(Result.PAIRING_BYE, event.scoring.pairing_bye)
    field = {own.number: own for own in event.participants}
    for number, round in byes.items():
        field[number] = with_rounds(field[number], {round: bye})
    number, round = next(iter(byes.items()))
    told = (
        "PGN leaves out byes. A pairing bye, scored as a win, is a guess for whoever alone had no "
        "game in a round: {names:20}."
    )
    example = Setting("set", f"{round}:{number}:0=zero")
    guessed = {own: [n] for own, n in byes.items()}
    actions = _bye_actions(event, guessed, ("half", "zero"))
    remedy = Remedy("To change one, give it as half or zero, as in {}.", example, actions=actions)
    names = _named(event, guessed)
    note = Note("byes-guessed", told, warning=True, remedy=remedy, names=names)
    return replace(event, participants=tuple(field.values()), notes=(*event.notes, note))


def _unequal_games(event: Tournament) -> list[Note]:
    counts = {len(own.entries) for own in event.participants}
    if len(counts) == 1:
        return []
    told = (
        "The file has no round numbers, and its {teams:?teams|players} have from {fewest} to "
        "{most} games. A bye or a forfeit that it leaves out is not in the points."
    )
    teams = bool(event.teams)
    return [Note("games-unequal", told, True, teams=teams, fewest=min(counts), most=max(counts))]
