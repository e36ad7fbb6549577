"""Says what a TRF left out, by comparing the event with what was read back."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from tiebreak.formats.trf.writing.writer import earned
from tiebreak.model.messages import Phrase, Remedy, Setting
from tiebreak.model.notes import Note
from tiebreak.model.results import STANDARD, Entry
from tiebreak.model.tournament import Participant, Tournament

_Pairs = Sequence[tuple[Participant, Participant]]
_TRF26_HOLDS_MORE = Remedy("TRF26 holds more: {}.", Setting("format", "trf26"))
_DETAILS = {
    "title": Phrase("titles of over three letters"),
    "federation": Phrase("federations of over three letters"),
    "fide_id": Phrase("some FIDE ids"),
    "born": Phrase("some birth dates"),
    "club": Phrase("clubs"),
}


def losses(event: Tournament, back: Tournament, edition: str) -> Iterator[Note]:
    """Warnings for what could move a place, and plain notes for the rest."""
    pairs = _pairs(event, back)
    people = pairs
    if event.teams and event.teams.players and back.teams and back.teams.players:
        people = _pairs(event.teams.players, back.teams.players)
    if lost := [what for what, present in _moving(event, back, pairs, people) if present]:
        yield Note(
            "not-written",
            "{edition} cannot hold {lost:and}. The standings read from it may differ.",
            warning=True,
            remedy=_TRF26_HOLDS_MORE if edition == "trf16" else None,
            edition=edition.upper(),
            lost=lost,
        )
    if lost := [what for what, present in _harmless(event, pairs, people) if present]:
        yield Note(
            "details-not-written",
            "{edition} cannot hold {lost:and}.",
            edition=edition.upper(),
            lost=lost,
        )
    yield from _remarks(event, back, pairs, people, edition)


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
) -> Iterator[tuple[Phrase, object]]:
    everybody = pairs if people is pairs else [*pairs, *people]
    yield (
        Phrase("penalty and bonus points"),
        any(old.adjustments != new.adjustments[: len(old.adjustments)] for old, new in everybody),
    )
    yield (
        Phrase("scores that replace the results"),
        any(old.score not in (None, _score(new)) for old, new in everybody),
    )
    yield (
        Phrase("a forfeit with no opponent (it reads as a bye)"),
        any(
            entry.result is not new.entry(round).result
            for old, new in everybody
            for round, entry in enumerate(old.entries, 1)
        ),
    )
    yield (
        Phrase("the list of tie-breaks"),
        (event.tiebreaks or event.tiebreak_labels) and not back.tiebreaks,
    )
    yield Phrase("the rulebook ({rules})", rules=event.rules), event.rules
    yield (
        Phrase("when players joined and left"),
        any(w.first_round or w.last_round for w, _ in everybody),
    )
    if event.teams and back.teams:
        scales = [(e.scoring.win, e.scoring.draw, e.scoring.loss) for e in (event, back)]
        yield Phrase("the scoring of matches"), scales[0] != scales[1]
        yield Phrase("that game points come first"), event.teams.primary != back.teams.primary
        yield Phrase("the number of boards"), event.teams.boards != back.teams.boards
        yield (
            Phrase("who played on which board"),
            _entries_differ(people, lambda entry: entry.board),
        )
        yield Phrase("the teams' numbers"), event.has_start_numbers and not back.has_start_numbers
        yield Phrase("the teams' ratings"), _differ(pairs, lambda team: team.rating)


def _harmless(event: Tournament, pairs: _Pairs, people: _Pairs) -> Iterator[tuple[Phrase, object]]:
    for field, what in _DETAILS.items():
        if not (event.teams and field == "club"):
            yield what, any(getattr(a, field) not in (None, getattr(b, field)) for a, b in people)
    yield Phrase("table numbers"), _entries_differ(pairs, lambda entry: entry.board)
    yield Phrase("the published tie-break values"), event.published and event.published.columns
    if event.teams:
        yield Phrase("the teams' federations"), _differ(pairs, lambda team: team.federation)
        yield Phrase("the colours of forfeited matches"), _entries_differ(pairs, lambda e: e.colour)


def _remarks(
    event: Tournament, back: Tournament, pairs: _Pairs, people: _Pairs, edition: str
) -> Iterator[Note]:
    everybody = pairs if people is pairs else [*pairs, *people]
    if cut := [new.name for old, new in everybody if old.name != new.name]:
        yield Note(
            "names-changed", "Names were changed to fit TRF's columns: {names:3}.", names=cut
        )
    if not event.has_start_numbers and back.has_start_numbers:
        yield Note(
            "numbers-made-up",
            "The source has no start numbers, and a TRF needs them. Those written only count the "
            "rows, so do not rank the new file by TPN.",
            warning=True,
        )
    if any(e.opponent and not e.colour and e.result.is_game for w, _ in people for e in w.entries):
        yield Note(
            "colours-not-known",
            "The source lacks colours, so '-' was written. Other programs may refuse that.",
            warning=True,
        )
    if any(
        entry.opponent and entry.colour is not new.entry(round).colour
        for old, new in people
        for round, entry in enumerate(old.entries, 1)
    ):
        yield Note(
            "forfeit-colours-made-up",
            "Other programs want colours for a forfeit, so where it had none the lower start "
            "number got White. Of the tie-breaks, only BPG/P and BWG/P count them.",
        )
    if any(note.code == "team-byes-guessed" for note in back.notes):
        yield Note(
            "team-byes-not-written",
            "TRF16 has no record for a team's bye, so a reader must guess it. TRF26 has one.",
            warning=True,
        )
    if (
        edition == "trf16"
        and (event.teams.game_scoring if event.teams else event.scoring) != STANDARD
    ):
        yield Note(
            "scoring-as-extension",
            "The scoring is in an XXS record, which is no part of TRF16. Not all programs read it.",
            warning=True,
        )
    if not all(new.name.isascii() for _, new in everybody):
        yield Note(
            "written-as-utf-8",
            "The file is UTF-8. A program that expects another encoding will misread its columns.",
        )
    yield Note(
        "header-not-written",
        "The place, last day, round dates, arbiters and time control are not carried over. "
        "Add them before the file is sent for rating.",
    )
