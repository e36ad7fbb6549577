"""The rulebook, system and list of an event whose user named none. Each guess leaves a note."""

import re
from collections import Counter
from collections.abc import Sequence

from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message, Remedy
from tiebreak.model.notes import Affects, Note
from tiebreak.model.round_robin import ever_paired
from tiebreak.model.tournament import SYSTEMS, System, Tournament
from tiebreak.rules.codes import split_list
from tiebreak.rules.rulebooks import EDITIONS, USUAL_LISTS, Rulebook, in_force, rulebook

Notes = tuple[Note, ...]


def choose_rules(event: Tournament, asked: str | None) -> tuple[Rulebook, Notes]:
    """The rulebook asked for, else the source's own, else FIDE's edition by the start date."""
    if asked is not None:
        return rulebook(asked), ()
    remedy = Remedy("{} chooses others.", "rules")
    if event.rules:
        book, sentence = rulebook(event.rules), "Rules {rules} chosen by the kind of file."
        note = Note("rules-from-file", sentence, remedy=remedy, rules=book.name)
    elif day := event.start_date:
        book, sentence = in_force(day), "Rules {rules} chosen by the start date, {day}."
        note = Note("rules-from-date", sentence, remedy=remedy, rules=book.name, day=day)
    else:
        book = EDITIONS[0]
        sentence = "Rules {rules} chosen as the newest, since the event has no date."
        note = Note(
            "rules-undated", sentence, affects=Affects.RULES, remedy=remedy, rules=book.name
        )
    if event.teams:
        from tiebreak.rules.olympiad import olympiad_suggested

        return book, (note, *olympiad_suggested(event))
    return book, (note,)


def choose_system(event: Tournament, asked: str | None) -> tuple[System, Notes]:
    """The system asked for, else the source's, else a round robin if everybody met everybody."""
    if asked is not None:
        for system in SYSTEMS:
            if asked.strip().lower().replace("_", "-").replace(" ", "-") == system:
                return system, ()
        sentence = "Unknown system {asked!r}. There are: {systems}."
        raise UsageError(Message("system-unknown", sentence, asked=asked, systems=SYSTEMS))
    if event.system:
        return event.system, ()
    if event.of_team_players:
        sentence = "The players of a team event do not all meet, so a forfeit counts as in a Swiss."
        return "swiss", _system_guessed(sentence, doubtful=False)
    if _all_met(event):
        sentence = "Taken as a round robin, since everybody met everybody."
        return "round-robin", _system_guessed(sentence, doubtful=True)
    # With so few participants, a round robin may simply be unfinished.
    few = len(event.participants) <= 2 * max(event.rounds, event.planned_rounds or 0)
    return "swiss", _system_guessed("Taken as a Swiss, since not everybody met everybody.", few)


def _system_guessed(sentence: str, doubtful: bool) -> Notes:
    affects = Affects.SYSTEM if doubtful else Affects.NOTHING
    remedy = Remedy("{} overrides this.", "system")
    return (Note("system-guessed", sentence, doubtful, affects=affects, remedy=remedy),)


def _all_met(event: Tournament) -> bool:
    paired = ever_paired(event)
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
        taken = Note(
            "tiebreaks-from-file",
            "Tie-breaks taken from the file: {codes}."
            "{replaced:? As asked, all are computed under {rules}.|}",
            remedy=Remedy("{} gives others.", "tiebreaks"),
            codes=" ".join(codes),
            replaced=rules_asked
            and any(c.partition("@")[2] not in ("", rules.name) for c in codes),
            rules=rules.name,
        )
        dropped = ".*" if rules_asked else rules.name
        return [re.sub(f"@{dropped}$", "", code) for code in codes], (taken, *notes)
    kind = "team" if event.teams else "team players" if event.of_team_players else system
    if default := rules.lists.get(kind):
        code, sentence = "tiebreaks-from-rules", "Tie-breaks {default}: the default of {rules}."
    else:
        code, default = "tiebreaks-guessed", USUAL_LISTS[kind]
        sentence = (
            "Tie-breaks {default} are our guess: the file has no list to follow, and FIDE "
            "recommends none."
        )
    note = Note(
        code,
        sentence,
        warning=kind not in rules.lists,
        affects=Affects.LIST,
        remedy=Remedy("Give the event's own with {}.", "tiebreaks"),
        default=default,
        rules=rules.name,
    )
    return split_list(default), (*notes, note)
