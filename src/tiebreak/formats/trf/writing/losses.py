"""Says what a TRF left out, by comparing the event with what was read back."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from tiebreak.formats.read_back import TITLES
from tiebreak.formats.trf.writing.writer import earned
from tiebreak.model.notes import Note
from tiebreak.model.results import STANDARD, Entry
from tiebreak.model.tournament import Participant, Tournament
from tiebreak.model.words import listed

_Pairs = Sequence[tuple[Participant, Participant]]
_DETAILS = {
    "title": "titles of over three letters",
    "federation": "federations of over three letters",
    "fide_id": "some FIDE ids",
    "born": "some birth dates",
    "club": "clubs",
}


def losses(event: Tournament, back: Tournament, edition: str) -> tuple[Note, ...]:
    """Warnings for what could move a place, and plain notes for the rest."""
    title = TITLES[edition]
    pairs = _pairs(event, back)
    people = pairs
    if event.teams and event.teams.players and back.teams and back.teams.players:
        people = _pairs(event.teams.players, back.teams.players)
    notes = []
    if lost := [what for what, present in _moving(event, back, pairs, people) if present]:
        advice = " TRF26 holds more: --format trf26." if edition == "trf16" else ""
        told = (
            f"{title} cannot hold {listed(lost, len(lost))}. The standings read from it may differ."
        )
        notes.append(Note("not-written", told + advice, warning=True))
    if lost := [what for what, present in _harmless(event, pairs, people) if present]:
        notes.append(Note("details-not-written", f"{title} cannot hold {listed(lost, len(lost))}."))
    return (*notes, *_remarks(event, back, pairs, people, edition))


def _pairs(event: Tournament, back: Tournament) -> _Pairs:
    return list(zip(event.participants, back.participants, strict=True))


def _differ(pairs: _Pairs, fact: Callable[[Participant], object]) -> bool:
    """Whether a fact that somebody had came back as another."""
    return any(fact(old) not in (None, fact(new)) for old, new in pairs)


def _entries_differ(pairs: _Pairs, fact: Callable[[Entry], object]) -> bool:
    return any(
        fact(entry) and fact(entry) != fact(new.entry(round))
        for old, new in pairs
        for round, entry in enumerate(old.entries, 1)
    )


def _score(who: Participant) -> Fraction:
    return earned(who, with_adjustments=True) if who.score is None else who.score


def _moving(
    event: Tournament, back: Tournament, pairs: _Pairs, people: _Pairs
) -> Iterator[tuple[str, object]]:
    everybody = pairs if people is pairs else [*pairs, *people]
    yield (
        "penalty and bonus points",
        any(old.adjustments != new.adjustments[: len(old.adjustments)] for old, new in everybody),
    )
    yield (
        "scores that replace the results",
        any(old.score not in (None, _score(new)) for old, new in everybody),
    )
    yield (
        "a forfeit with no opponent (it reads as a bye)",
        any(
            entry.result is not new.entry(round).result
            for old, new in everybody
            for round, entry in enumerate(old.entries, 1)
        ),
    )
    yield (
        "the list of tie-breaks",
        (event.tiebreaks or event.tiebreak_labels) and not back.tiebreaks,
    )
    yield f"the rulebook ({event.rules})", event.rules
    yield "when players joined and left", any(w.first_round or w.last_round for w, _ in everybody)
    if event.teams and back.teams:
        scales = [(e.scoring.win, e.scoring.draw, e.scoring.loss) for e in (event, back)]
        yield "the scoring of matches", scales[0] != scales[1]
        yield "that game points come first", event.teams.primary != back.teams.primary
        yield "the number of boards", event.teams.boards != back.teams.boards
        yield "who played on which board", _entries_differ(people, lambda entry: entry.board)
        yield "the teams' numbers", event.has_start_numbers and not back.has_start_numbers
        yield "the teams' ratings", _differ(pairs, lambda team: team.rating)


def _harmless(event: Tournament, pairs: _Pairs, people: _Pairs) -> Iterator[tuple[str, object]]:
    for field, what in _DETAILS.items():
        if not (event.teams and field == "club"):
            yield what, any(getattr(a, field) not in (None, getattr(b, field)) for a, b in people)
    yield "table numbers", _entries_differ(pairs, lambda entry: entry.board)
    yield "the published tie-break values", event.published and event.published.columns
    if event.teams:
        yield "the teams' federations", _differ(pairs, lambda team: team.federation)
        yield "the colours of forfeited matches", _entries_differ(pairs, lambda e: e.colour)


def _remarks(
    event: Tournament, back: Tournament, pairs: _Pairs, people: _Pairs, edition: str
) -> Iterator[Note]:
    everybody = pairs if people is pairs else [*pairs, *people]
    if cut := [new.name for old, new in everybody if old.name != new.name]:
        yield Note("names-changed", f"Names were changed to fit TRF's columns: {listed(cut, 3)}.")
    if not event.has_start_numbers and back.has_start_numbers:
        told = (
            "The source has no start numbers, and a TRF needs them. Those written only count the "
            "rows, so do not rank the new file by TPN."
        )
        yield Note("numbers-made-up", told, warning=True)
    if any(e.opponent and not e.colour and e.result.is_game for w, _ in people for e in w.entries):
        told = "The source lacks colours, so '-' was written. Other programs may refuse that."
        yield Note("colours-not-known", told, warning=True)
    if any(
        entry.opponent and entry.colour is not new.entry(round).colour
        for old, new in people
        for round, entry in enumerate(old.entries, 1)
    ):
        told = (
            "Other programs want colours for a forfeit, so where it had none the lower start "
            "number got White. Of the tie-breaks, only BPG/P and BWG/P count them."
        )
        yield Note("forfeit-colours-made-up", told)
    if any(note.code == "team-byes-guessed" for note in back.notes):
        told = "TRF16 has no record for a team's bye, so a reader must guess it. TRF26 has one."
        yield Note("team-byes-not-written", told, warning=True)
    if (
        edition == "trf16"
        and (event.teams.game_scoring if event.teams else event.scoring) != STANDARD
    ):
        told = (
            "The scoring is in an XXS record, which is no part of TRF16. Not all programs read it."
        )
        yield Note("scoring-as-extension", told, warning=True)
    if not all(new.name.isascii() for _, new in everybody):
        told = (
            "The file is UTF-8. A program that expects another encoding will misread its columns."
        )
        yield Note("written-as-utf-8", told)
    told = (
        "The place, last day, round dates, arbiters and time control are not carried over. "
        "Add them before the file is sent for rating."
    )
    yield Note("header-not-written", told)
