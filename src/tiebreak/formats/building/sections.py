"""Parts the games of a list into its sections, and sets a play-off aside."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence

from tiebreak.formats.building.board_games import teams_as_clubs
from tiebreak.formats.building.players import ListedGame, with_lines
from tiebreak.formats.sections import pick_section
from tiebreak.formats.source import Source
from tiebreak.model.messages import Action, Remedy, Setting
from tiebreak.model.notes import Affects, Note
from tiebreak.model.results import STANDARD

PLAY_OFF = re.compile(
    r"(?P<armageddon>armaged+[oó]n|армагеддон)|play.?off|tie.?break|\bTB ?\d*\b|stechen"
    r"|stichkampf|desempate|barrage|d[ée]partage|spareggio|тай.?брейк",
    re.IGNORECASE,
)
_UNNAMED_PLAY_OFF = "Play-off"

_Section = tuple[str, list[ListedGame]]


def one_section(
    games: list[ListedGame], source: Source, stated: Collection[str]
) -> tuple[list[ListedGame], str, list[Note]]:
    """The games to rank, the name of their section if there are several, and what was left out.

    `stated` are the labels that the file calls sections. Others may name a round or a game.
    """
    labels = {game.section for game in games}
    extra = {label for label in labels if PLAY_OFF.search(label)}
    aside = [game for game in games if game.section in extra] if extra else []
    if 2 * len(aside) > len(games):  # the event itself is a play-off
        aside = []
    elif aside:
        games = [game for game in games if game.section not in extra]
    sections = _sections(games, stated) if len(labels) > 1 else [("".join(labels), games)]
    guessed = not aside and len(sections) == 1 and bool(aside := _after_the_event(games))
    if guessed:
        first = min(game.round or 0 for game in aside)
        games = [game for game in games if (game.round or 0) < first]
        sections = [(sections[0][0], games)]
    several = len(sections) > 1
    if not several and (source.section is None or not (aside or any(labels))):
        return games, "", [_left_out(aside, guessed)] if aside else []
    if aside and source.section is not None:
        sections.append((_UNNAMED_PLAY_OFF if guessed else aside[0].section, aside))
    name, games = sections[pick_section(source, [name for name, _ in sections])]
    if not several or games is aside:  # the choice was about the play-off
        return games, "", []
    own = set(_seats(games))
    aside = [game for game in aside if own.issuperset(_seats([game]))]
    return games, name, [_left_out(aside, False, confirm=False)] if aside else []


def with_section(event: str, section: str) -> str:
    """The name of one section's tournament."""
    return event if section in event else ", ".join(filter(None, (event, section)))


def _seats(games: Iterable[ListedGame]) -> list[str | int | None]:
    return [side.name or side.number for game in games for side in game.sides]


def _sections(games: list[ListedGame], stated: Collection[str]) -> list[_Section]:
    """Labels with much the same players are one section, named as the largest of them is."""
    labelled: dict[str, list[ListedGame]] = {}
    for game in games:
        labelled.setdefault(game.section, []).append(game)
    # In matches the teams count, since each board of a league has players of its own.
    teams = not teams_as_clubs(games)

    def entrants_of(own: list[ListedGame]) -> set[str | int | None]:
        return {side.club for game in own for side in game.sides} if teams else set(_seats(own))

    home: dict[str | int | None, str] = {}
    joins: dict[str, str] = {}
    for label, own in sorted(labelled.items(), key=lambda each: -len(each[1])):
        entrants, seats = entrants_of(own), _seats(own)
        known = Counter(home[each] for each in entrants if each in home)
        whole = label in stated or len(set(seats)) < len(seats)  # not just one round
        if known and not (whole and 2 * known.total() < len(entrants)):
            joins[label] = known.most_common(1)[0][0]
        elif whole:
            joins[label] = label
        else:
            continue
        home |= {each: joins[label] for each in entrants if each not in home}
    one = [(next(iter(joins.values()), ""), games)]
    if len(set(joins.values())) < 2:
        return one
    sections: dict[str, list[ListedGame]] = {}
    for game in games:
        sections.setdefault(joins.get(game.section, game.section), []).append(game)
    # Two sections may share a name or a stand-in, but not a tenth of their players.
    entered = Counter(each for own in sections.values() for each in entrants_of(own))
    shared = entered.total() - len(entered)
    return list(sections.items()) if 10 * shared <= len(entered) else one


def _after_the_event(games: Sequence[ListedGame]) -> list[ListedGame]:
    """The last rounds, if in them a few who had finished level meet again and again."""
    playing: dict[int, set[str]] = defaultdict(set)
    for game in games:
        names = playing[game.round or 0]
        names.add(game.white.name)
        names.add((game.black or game.white).name)
    sizes = {round: len(names) for round, names in playing.items()}
    full = max(sizes.values(), default=0)
    last = max((round for round, size in sizes.items() if 2 * size > full), default=0)
    if not last or last == max(sizes):
        return []
    extra = [game for game in games if (game.round or 0) > last]
    pairs = Counter(frozenset(_seats([game])) for game in extra)
    points = dict.fromkeys(_seats(games), 0.0)
    for game in games:
        if (game.round or 0) <= last:
            for who, result in zip(_seats([game]), game.results, strict=False):
                points[who] += float(STANDARD.points(result))
    level = {points[who] for who in _seats(extra)} == {max(points.values())} != {0}
    few = 2 * len(set(_seats(extra))) <= len(points)
    return extra if level and few and max(pairs.values()) > 1 else []


def _left_out(games: Sequence[ListedGame], guessed: bool, confirm: bool = True) -> Note:
    found = (PLAY_OFF.search(game.section) for game in games)
    armageddon = any(each and each["armageddon"] for each in found)
    return Note(
        "play-off-games",
        "These {guessed:?last games, between those who finished level, look like a play-off and|"
        "{armageddon:?Armageddon|play-off} games} are left out of the points and tie-breaks: "
        "{games:20}.",
        warning=True,
        affects=Affects.POINTS if armageddon or guessed else Affects.TIEBREAKS,
        remedy=Remedy(
            "{} gives the order after a play-off{confirm:?, and {} confirms that they stay out|}.",
            "play_off",
            Setting("section", 1),
            actions=[
                Action("Enter the order after the play-off", (Setting("play_off"),)),
                *[Action("They stay out", (Setting("section", 1),))] * confirm,
            ],
        ),
        confirm=confirm,
        guessed=guessed,
        armageddon=armageddon,
        games=with_lines(games),
    )
