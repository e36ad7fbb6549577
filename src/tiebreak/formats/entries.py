"""Takes facts about the participants from a second file: an entry list, or a list of clubs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from tiebreak.formats.entry_list import Entrants, read_entrants
from tiebreak.formats.source import Origin, Source
from tiebreak.model.errors import UsageError
from tiebreak.model.lookalikes import club_key
from tiebreak.model.matching import match_rows, with_known
from tiebreak.model.messages import Message, Phrase, Remedy
from tiebreak.model.notes import Affects, Note
from tiebreak.model.participant_facts import FACTS
from tiebreak.model.published import PublishedTable
from tiebreak.model.tournament import Tournament

_Known = Mapping[int, Mapping[str, Any]]  # by start number, then by field
_TO_REPLACE = {
    "rating": Remedy("To follow the list, give it as {} too.", "ratings"),
    "club": Remedy("To follow the list, give it as {} too.", "club_list"),
}


def with_entries(event: Tournament, origin: Origin) -> Tournament:
    """`event` with whatever it lacks and the entry list has. In a team event, for its players."""
    if not (event.teams and (players := event.teams.players)):
        return _completed(event, origin)
    known = _completed(replace(players, source=event.source, of_team_players=True), origin)
    notes = (*event.notes, *known.notes[len(players.notes) :])
    players = replace(players, participants=known.participants)
    return replace(event, teams=event.teams._replace(players=players), notes=notes)


def _completed(event: Tournament, origin: Origin) -> Tournament:
    with Source(origin) as source:
        entrants = read_entrants(source, FACTS)
    if not entrants:
        raise source.refusal(
            "no-entry-list",
            "no entry list was found. It needs a column headed Name or No., and one headed "
            "{headings:or}.",
            headings=[fact.heading for fact in FACTS.values()],
        )
    known, notes = _matched(event, entrants, source, "entries-of-others")
    lacking = {
        number: {f: v for f, v in facts.items() if _adds(getattr(event.participant(number), f), v)}
        for number, facts in known.items()
    }
    told = Note(
        "entries-from-file",
        "{source:?{source}|The entry list} {facts:?supplies the {facts:and} of {teams:?"
        "{count:# team|# teams}|{count:# player|# players}}|adds nothing to the results}.",
        source=source.name,
        facts=[FACTS[f].words for f in FACTS if any(f in facts for facts in lacking.values())],
        teams=bool(event.teams),
        count=sum(map(bool, lacking.values())),
    )
    # Whoever has no row would pass for unrated. Any other fact of theirs is plainly unknown.
    rates = any("rating" in facts for facts in lacking.values())
    unrated = rates and any(not w.rating and w.number not in known for w in event.participants)
    affects = Affects.UNRATED if unrated else Affects.NOTHING
    notes = [Note.of(n, True, affects) if n.code == "participants-unmatched" else n for n in notes]
    event = with_known(event, lacking, (*source.notes, told, *notes))
    return replace(event, notes=(*event.notes, *_disagreements(event, known, source.name)))


def with_clubs(event: Tournament, origin: Origin) -> Tournament:
    """`event` with the clubs of a table of names or start numbers. Others keep their own."""
    if event.teams:
        sentence = "A list of clubs is for individual events, and this is one of teams."
        remedy = Remedy("Leave out {}.", "club_list")
        raise UsageError(Message("club-list-for-teams", sentence, remedy=remedy))
    with Source(origin) as source:
        entrants = read_entrants(source, ["club"])
    if not entrants:
        raise source.refusal(
            "no-club-list",
            "no list of clubs was found. It needs a column headed Name or No., "
            "and one headed Club or School.",
        )
    known, notes = _matched(event, entrants, source, "clubs-of-others")
    clubs = {number: {"club": each["club"]} for number, each in known.items() if "club" in each}
    told = Note(
        "clubs-from-file",
        "The clubs of {count:# player|# players} come from {source:?{source}|the list}"
        "{changed:?, and replace {changed} in the event's own file|}.",
        count=len(clubs),
        source=source.name,
        changed=sum(event.participant(n).club not in (None, clubs[n]["club"]) for n in clubs),
    )
    # A row that fits nobody may be a misspelt name, so here it is a warning. Players without a
    # club are reported later, by whatever needs their club.
    kept = [
        Note.of(note, True, Affects.CLUBS) if note.code == "rows-unmatched" else note
        for note in notes
        if note.code != "participants-unmatched"
    ]
    return with_known(event, clubs, (*source.notes, told, *kept))


def _matched(
    event: Tournament, entrants: Entrants, source: Source, code: str
) -> tuple[_Known, Sequence[Note]]:
    rows, notes = match_rows(event, PublishedTable((), tuple(entrants), source.name))
    if not rows:
        raise source.refusal(
            code,
            "nobody here is a {teams:?team|player} of {event:?{event}|the event}. Check that it "
            "is the list of the same event, and give names as the event spells them.",
            teams=bool(event.teams),
            event=event.source,
        )
    return {number: entrants[row] for number, row in rows.items()}, notes


def _adds(own: object, listed: object) -> bool:
    return not own or (isinstance(listed, date) and own == listed.year)


def _agree(own: object, listed: object) -> bool:
    if isinstance(own, str) and isinstance(listed, str):
        return club_key(own) == club_key(listed)
    return own == listed or (isinstance(own, date) and own.year == listed)


def _disagreements(event: Tournament, known: _Known, source: str) -> Iterator[Note]:
    for fact, about in FACTS.items():
        differing = [
            Phrase("{name} ({own}, not {listed})", name=who.name, own=str(own), listed=str(listed))
            for who in event.participants
            if (listed := known.get(who.number, {}).get(fact))
            and not _agree(own := getattr(who, fact), listed)
        ]
        if differing and not (fact == "club" and event.of_team_players):
            yield Note(
                "entries-differ",
                "The results and {source:?{source}|the entry list} differ on the {fact} of "
                "{players:4}. The results are followed.",
                warning=True,
                affects=Affects.RATINGS if fact == "rating" else Affects.NOTHING,
                remedy=_TO_REPLACE.get(fact),
                source=source,
                fact=about.words,
                field=fact,
                players=differing,
            )
