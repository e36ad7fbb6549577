"""Says what a TRF left out, by comparing the event with what was read back."""

from collections.abc import Iterator, Sequence

from tiebreak.formats.read_back import not_written
from tiebreak.formats.trf.tiebreaks import fide_codes, primary_score
from tiebreak.formats.trf.writing.writer import earned
from tiebreak.model.messages import Phrase
from tiebreak.model.notes import Note
from tiebreak.model.results import STANDARD, Entry
from tiebreak.model.tournament import Participant, Tournament

_Pairs = Sequence[tuple[Participant, Participant]]  # each as written, and as read back


def losses(event: Tournament, back: Tournament, edition: str) -> Iterator[Note]:
    """Warnings for what could move a place, and plain notes for the rest."""
    pairs = people = everybody = _pairs(event, back)
    if event.teams and event.teams.players and back.teams and back.teams.players:
        people = _pairs(event.teams.players, back.teams.players)
        everybody = [*pairs, *people]
    moving: dict[str, object] = {
        "penalty and bonus points": any(
            [a[:3] for a in old.adjustments]
            != [a[:3] for a in new.adjustments[: len(old.adjustments)]]
            for old, new in everybody
        ),
        "scores that replace the results": any(_score_differs(*pair) for pair in everybody),
        "a forfeit with no opponent (it reads as a bye)": any(
            old.result is not new.result for old, new in _entries(everybody)
        ),
        "the list of tie-breaks": (event.tiebreaks or event.tiebreak_labels) and not back.tiebreaks,
        "the rulebook ({rules})": event.rules != back.rules,
        "when players joined and left": any(w.first_round or w.last_round for w, _ in everybody),
    }
    if event.teams and back.teams:
        scales = [(e.scoring.win, e.scoring.draw, e.scoring.loss) for e in (event, back)]
        moving |= {
            "the scoring of matches": scales[0] != scales[1],
            "that game points come first": back.teams.primary
            not in (event.teams.primary, primary_score(event)),
            "the number of boards": event.teams.boards != back.teams.boards,
            "who played on which board": _entries_differ(people, "board"),
            "the teams' numbers": event.has_start_numbers and not back.has_start_numbers,
            "the teams' ratings": _differ(pairs, "rating"),
        }
    harmless = {
        "titles of over three letters": _differ(people, "title"),
        "federations of over three letters": _differ(people, "federation"),
        "some FIDE ids": _differ(people, "fide_id"),
        "some birth dates": _differ(people, "born"),
        "clubs": not event.teams and _differ(people, "club"),
        "table numbers": _entries_differ(pairs, "board"),
        "the published tie-break values": event.published and event.published.columns,
        "the teams' federations": event.teams and _differ(pairs, "federation"),
        "the colours of forfeited matches": event.teams and _entries_differ(pairs, "colour"),
    }
    yield from not_written(event, edition, moving, harmless)
    if edition == "trf26":
        yield from _beyond_the_codes(event)
    yield from _remarks(event, back, everybody, people, edition)


def _beyond_the_codes(event: Tournament) -> Iterator[Note]:
    """What is kept in comments and free text, which only we read back."""
    primary = primary_score(event)
    codes = zip(event.tiebreaks, fide_codes(event.tiebreaks, event.rules, primary), strict=True)
    beyond = [
        Phrase("the tie-break {code}", code=ours)
        for ours, fides in codes
        if fides.startswith("OTHER_") or fides not in (ours.upper(), "PTS", "MPvGP")
    ]
    beyond += [Phrase("the rulebook ({rules})", rules=event.rules)] * bool(event.rules)
    if event.teams and primary == "GP" and event.system != "swiss":
        beyond.append(Phrase("ranking on game points"))
    if beyond:
        told = (
            "TRF26 has no code for {beyond:and}. The file says so in words that tiebreak reads "
            "back, but other programs may rank it otherwise."
        )
        yield Note("beyond-the-codes", told, warning=True, beyond=beyond)


def _pairs(event: Tournament, back: Tournament) -> _Pairs:
    return list(zip(event.participants, back.participants, strict=True))


def _entries(pairs: _Pairs) -> Iterator[tuple[Entry, Entry]]:
    return ((entry, new.entry(n)) for old, new in pairs for n, entry in enumerate(old.entries, 1))


def _differ(pairs: _Pairs, fact: str) -> bool:
    """Whether a fact that somebody had came back as another."""
    return any(getattr(old, fact) not in (None, getattr(new, fact)) for old, new in pairs)


def _entries_differ(pairs: _Pairs, fact: str) -> bool:
    values = ((getattr(old, fact), getattr(new, fact)) for old, new in _entries(pairs))
    return any(old and old != new for old, new in values)


def _score_differs(old: Participant, new: Participant) -> bool:
    score = earned(new, with_adjustments=True) if new.score is None else new.score
    return old.score not in (None, score)


def _remarks(
    event: Tournament, back: Tournament, everybody: _Pairs, people: _Pairs, edition: str
) -> Iterator[Note]:
    if cut := [new.name for old, new in everybody if old.name != new.name]:
        told = "Names were changed to fit TRF's columns: {names:3}."
        yield Note("names-changed", told, names=cut)
    if not event.has_start_numbers and back.has_start_numbers:
        told = (
            "The source has no start numbers, and a TRF needs them. Those written only count the "
            "rows, so do not rank the new file by TPN."
        )
        yield Note("numbers-made-up", told, warning=True)
    if any(e.opponent and not e.colour and e.result.is_game for w, _ in people for e in w.entries):
        told = "The source lacks colours, so '-' was written. Other programs may refuse that."
        yield Note("colours-not-known", told, warning=True)
    if any(old.opponent and old.colour is not new.colour for old, new in _entries(people)):
        yield Note(
            "forfeit-colours-made-up",
            "Other programs want colours for a forfeit, so where it had none the lower start "
            "number got White. Of the tie-breaks, only BPG/P and BWG/P count them.",
        )
    if any(note.code == "team-byes-guessed" for note in back.notes):
        told = "TRF16 has no record for a team's bye, so a reader must guess it. TRF26 has one."
        yield Note("team-byes-not-written", told, warning=True)
    if any(note.code == "national-ratings" for note in event.notes):
        told = "National ratings were written in the column of FIDE's. Do not send it for rating."
        yield Note("national-ratings-written", told, warning=True)
    game_scoring = event.teams.game_scoring if event.teams else event.scoring
    if edition == "trf16" and game_scoring != STANDARD:
        told = (
            "The scoring is in an XXS record, which is no part of TRF16. Not all programs read it."
        )
        yield Note("scoring-as-extension", told, warning=True)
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
