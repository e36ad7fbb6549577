"""The rulebook, system and list of an event whose user named none. Each guess leaves a note."""

import re
from collections import Counter
from collections.abc import Sequence

from tiebreak.model.errors import UsageError
from tiebreak.model.notes import Note
from tiebreak.model.tournament import SYSTEMS, System, Tournament
from tiebreak.rules.codes import split_list
from tiebreak.rules.rulebooks import EDITIONS, USUAL_LISTS, Rulebook, in_force, rulebook

Notes = tuple[Note, ...]


def choose_rules(event: Tournament, asked: str | None) -> tuple[Rulebook, Notes]:
    """The rulebook asked for, else the source's own, else FIDE's edition by the start date."""
    if asked is not None:
        return rulebook(asked), ()
    if event.rules:
        book, code, why = rulebook(event.rules), "rules-from-file", "by the kind of file"
    elif event.start_date:
        book, code = in_force(event.start_date), "rules-from-date"
        why = f"by the start date, {event.start_date.isoformat()}"
    else:
        book, code, why = EDITIONS[0], "rules-undated", "as the newest, since the event has no date"
    return book, (Note(code, f"Rules {book.name} chosen {why}. --rules chooses others."),)


def choose_system(event: Tournament, asked: str | None) -> tuple[System, Notes]:
    """The system asked for, else the source's, else a round robin if everybody met everybody."""
    if asked is not None:
        for system in SYSTEMS:
            if asked.strip().lower().replace("_", "-").replace(" ", "-") == system:
                return system, ()
        raise UsageError(f"Unknown system {asked!r}. There are: {', '.join(SYSTEMS)}.")
    if event.system:
        return event.system, ()
    if event.of_team_players:
        text = (
            "The players of a team event do not all meet, so a forfeit counts as in a Swiss. "
            "--system overrides this."
        )
        return "swiss", (Note("system-guessed", text),)
    if _all_met(event):
        text = "Taken as a round robin, since everybody met everybody. --system overrides this."
        return "round-robin", (Note("system-guessed", text, True),)
    # With so few participants, a round robin may simply be unfinished.
    doubtful = len(event.participants) <= 2 * max(event.rounds, event.planned_rounds or 0)
    text = "Taken as a Swiss, since not everybody met everybody. --system overrides this."
    return "swiss", (Note("system-guessed", text, doubtful),)


def _all_met(event: Tournament) -> bool:
    paired = [each for each in event.participants if any(e.opponent for e in each.entries)]
    if not 1 < len(paired) <= event.rounds + 1:
        return False
    meetings = Counter(
        (each.number, entry.opponent) for each in paired for entry in each.entries if entry.opponent
    )
    # A second cycle may be under way, so some pairs can be one meeting ahead.
    even = max(meetings.values()) - min(meetings.values()) <= 1
    return even and len(meetings) == len(paired) * (len(paired) - 1)


def choose_list(
    event: Tournament, rules: Rulebook, system: System, rules_asked: bool = False
) -> tuple[Sequence[str], Notes]:
    """The source's list, else the rulebook's own, else the usual one for the system.

    A rulebook that the user asks for replaces those that the source names for single columns.
    """
    codes: Sequence[str] = split_list(event.tiebreaks)
    notes: Notes = ()
    if not codes and event.tiebreak_labels:
        from tiebreak.rules.labels import list_from_labels

        codes, notes = list_from_labels(event.tiebreak_labels, teams=bool(event.teams))
    if codes:
        text = f"Tie-breaks taken from the file: {' '.join(codes)}. -t gives others."
        if rules_asked and any(code.partition("@")[2] not in ("", rules.name) for code in codes):
            text += f" As asked, all are computed under {rules.name}."
        dropped = ".*" if rules_asked else rules.name
        codes = [re.sub(f"@{dropped}$", "", code) for code in codes]
        return codes, (Note("tiebreaks-from-file", text), *notes)
    kind = "team" if event.teams else "team players" if event.of_team_players else system
    if own := rules.lists.get(kind):
        text = f"Tie-breaks {own}: the default of {rules.name}. Give the event's own with -t."
        return split_list(own), (*notes, Note("tiebreaks-from-rules", text))
    text = (
        f"Tie-breaks {USUAL_LISTS[kind]} are our guess: the file has no list to follow, and FIDE "
        "recommends none. Give the event's own with -t."
    )
    return split_list(USUAL_LISTS[kind]), (*notes, Note("tiebreaks-guessed", text, True))
