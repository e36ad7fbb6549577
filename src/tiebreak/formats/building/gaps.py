"""What is made of the rounds for which a list of games does not mention somebody."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

from tiebreak.formats.annotation import annotated
from tiebreak.model.errors import NoGamesError, place
from tiebreak.model.games import Game
from tiebreak.model.notes import Note
from tiebreak.model.results import Entry, Result
from tiebreak.model.tournament import Tournament, with_rounds
from tiebreak.model.words import listed

Missing = dict[int, list[int]]  # rounds, by participant

_MOST_LISTED = 20


def with_rounds_checked(event: Tournament, games: Sequence[Game]) -> Tournament:
    """`event` with a warning of the rounds that have no game at all."""
    listed_rounds = {game.round for game in games}
    empty = [n for n in range(1, event.rounds + 1) if n not in listed_rounds]
    if not (event.has_rounds and empty):
        return event
    if len(empty) == event.rounds - 1:
        raise NoGamesError(
            f"{place(event.source)}only round {event.rounds} is here, and tie-breaks need them "
            "all. Save the crosstable, or a list with every round."
        )
    text = f"The file has no games for round {listed(empty)}. Nobody scores there."
    return annotated(event, [Note("rounds-missing", text, warning=True)])


def with_gaps_settled(event: Tournament, games: Sequence[Game], guess_byes: bool) -> Tournament:
    """A gap scores nothing. With `guess_byes`, one that looks like the pairing bye is that."""
    if not event.has_rounds:
        return annotated(event, _unequal_games(event))
    missing = _missing(event, games)
    if _are_rests(event, missing):
        text = f"Each {event.noun} sits out in turn, which is read as the rest of a round robin."
        return annotated(event, [Note("rests-inferred", text)])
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
    text = (
        f"The file has no game for {_named(event, missing)}. Each such round counts as "
        f"{Result.ZERO_BYE.words}, with no points. If one scored, add it to the file, or give "
        f"--set ROUND:NUMBER:0=bye, full or half, as in --set {rounds[0]}:{own}:0=bye."
    )
    return annotated(event, [Note("absences-inferred", text, warning=True)])


def _named(event: Tournament, rounds: Mapping[int, Sequence[int]]) -> str:
    named = (f"{event.participant(n).name} (no. {n}, round {listed(rounds[n])})" for n in rounds)
    return listed(named, _MOST_LISTED)


def _missing(event: Tournament, games: Sequence[Game]) -> Missing:
    present: dict[int, set[int | str | None]] = {n: set() for n in range(1, event.rounds + 1)}
    for game in games:
        present.get(game.round or 0, set()).update((game.white, game.black))
    return {
        own: rounds
        for own in (each.number for each in event.participants)
        if (rounds := [n for n, players in present.items() if players and own not in players])
    }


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
            idle.setdefault(round, []).append(own)  # who misses rounds in a row is away
    byes: dict[int, int] = {}
    scores = {own.number: 0.0 for own in field}
    for round in range(1, event.rounds + 1):
        left = [own for own in idle.get(round, ()) if own not in byes]
        if len(left) == 1 and scores[left[0]] <= median(scores.values()):
            byes[left[0]] = round
            scores[left[0]] += float(event.scoring.pairing_bye)
        for each in field:
            scores[each.number] += float(each.entry(round).points)
    return byes


def _rotates(event: Tournament) -> bool:
    """Whether all move on by the same step each round, as in a round robin still under way."""
    rounds = [
        {own.number: own.entry(n).opponent or own.number for own in event.participants}
        for n in range(1, event.rounds + 1)
    ]
    steps = {tuple(after[n] for n in before.values()) for before, after in pairwise(rounds)}
    return len(rounds) > 2 and len(steps) == 1


def _with_byes(event: Tournament, byes: Mapping[int, int]) -> Tournament:
    bye = Entry(Result.PAIRING_BYE, event.scoring.pairing_bye)
    field = {own.number: own for own in event.participants}
    for number, round in byes.items():
        field[number] = with_rounds(field[number], {round: bye})
    number, round = next(iter(byes.items()))
    text = (
        "PGN leaves out byes. A pairing bye, scored as a win, is a guess for whoever alone had no "
        f"game in a round: {_named(event, {own: [n] for own, n in byes.items()})}. "
        f"To change one, give --set ROUND:NUMBER:0=half or zero: --set {round}:{number}:0=zero."
    )
    note = Note("byes-guessed", text, warning=True)
    return replace(event, participants=tuple(field.values()), notes=(*event.notes, note))


def _unequal_games(event: Tournament) -> list[Note]:
    counts = Counter(len(own.entries) for own in event.participants)
    if len(counts) == 1:
        return []
    text = (
        f"The file has no round numbers, and its {event.noun}s have from {min(counts)} to "
        f"{max(counts)} games. A bye or a forfeit that it leaves out is not in the points."
    )
    return [Note("games-unequal", text, warning=True)]
