"""Builds a team event from games whose players each name their team."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any

from tiebreak.formats.annotation import annotated
from tiebreak.formats.building.lookalikes import lookalike_notes
from tiebreak.formats.building.players import ListedGame, event_from_games
from tiebreak.formats.building.roster import Side, spelling
from tiebreak.formats.building.team_event import teams_from_players
from tiebreak.model.messages import Message, Phrase, Place
from tiebreak.model.notes import Affects, Note
from tiebreak.model.results import STANDARD_MATCH, Entry, Result, Scoring
from tiebreak.model.tournament import Tournament

_Match = tuple[int | None, frozenset[str]]  # the round and the teams


def teams_as_clubs(pairings: Sequence[ListedGame]) -> Note | None:
    """None if the games fall into matches. If not, the teams are only the players' clubs."""
    why = _why_not_matches(pairings)
    told = "The teams are read as clubs, and the players are ranked, since {why}."
    return Note("teams-as-clubs", told, warning=True, why=why) if why else None


def _why_not_matches(pairings: Sequence[ListedGame]) -> Phrase | None:
    games = [(each.round, each.white.club, each.black.club) for each in pairings if each.black]
    teamed = [(round, spelling(a), spelling(b)) for round, a, b in games if a and b]
    if 4 * len(teamed) <= 3 * len(games):
        return Phrase("many games do not name both teams")
    if games[0][0] is None:
        return Phrase("games without rounds cannot be grouped into matches")
    faced: dict[tuple[int | None, str], list[str]] = {}
    for round, first, second in teamed:
        faced.setdefault((round, first), []).append(second)
        faced.setdefault((round, second), []).append(first)
    fitting = sum(
        len(others) > 1 and len(set(others)) == 1 and team not in others
        for (_, team), others in faced.items()
    )
    unmatched = Phrase("the games do not fall into matches of two teams")
    return None if 2 * fitting > len(faced) else unmatched


def event_from_board_games(
    pairings: Sequence[ListedGame],
    source: str,
    problems: Iterable[Message] = (),
    *,
    scoring: Scoring | None = None,
    boards: int | None = None,
    byes: Sequence[tuple[str, int, Result]] = (),
    numbers: Mapping[str, int] | None = None,
    **details: Any,
) -> Tournament:
    """`scoring` is the match points. `byes` and start `numbers` are by the name of the team."""
    names = _team_names(pairings, [team for team, _, _ in byes])
    pairings, notes = _with_teams_settled(pairings, names)
    pairings, matches, unstated = _with_boards(pairings)
    problems = [*problems, *_teamless(pairings, source)]
    players = event_from_games(pairings, source, problems, unlisted="reserves", **details)
    given = {name: (numbers or {}).get(name) for name in names.values()}
    numbered = None not in given.values() and len(set(given.values())) == len(given)
    number = {name: (numbered and given[name]) or row for row, name in enumerate(given, 1)}
    rosters = _rosters(players, names.values())
    pay = (scoring or STANDARD_MATCH).points
    event = teams_from_players(
        players,
        [(number[name], name, roster) for name, roster in rosters.items()],
        scoring=scoring,
        boards=boards,
        declared={(number[names[spelling(t)]], n): Entry(bye, pay(bye)) for t, n, bye in byes},
        has_start_numbers=numbered,
    )
    if scoring is None and any(bye is Result.PAIRING_BYE for _, _, bye in byes):
        told = (
            "A team's pairing bye is taken to pay as a win on every board. "
            "A column headed Scoring (2 1 0 pairing_bye=1) gives other match points."
        )
        notes.append(Note("bye-points-assumed", told, scored=False))
    if unstated:
        told = (
            "The file gives no board numbers, so each match's games are taken in file order. "
            "That matters to BC, TBR and BBE."
        )
        notes.append(Note("board-order-guessed", told, warning=True, affects=Affects.BOARDS))
    return annotated(event, [*notes, *lookalike_notes(event), *_short(event, matches)])


def _sides(pairings: Sequence[ListedGame]) -> list[Side]:
    return list({side: None for each in pairings for side in each.sides})


def _team_names(pairings: Sequence[ListedGame], others: Sequence[str]) -> dict[str, str]:
    """The first way in which each team is written, by its `spelling`, in alphabetical order."""
    written = [*(side.club for side in _sides(pairings) if side.club), *others]
    return dict(sorted({spelling(name): name for name in reversed(written)}.items()))


def _with_teams_settled(
    pairings: Sequence[ListedGame], names: Mapping[str, str]
) -> tuple[list[ListedGame], list[Note]]:
    """One spelling for each team. Whoever turns out for two teams counts as a player of each."""
    teams: dict[object, set[str]] = {}
    sides = _sides(pairings)
    for side in sides:
        if side.club and not side.number:
            teams.setdefault(side.fide_id or spelling(side.name), set()).add(spelling(side.club))
    settled, shared = {}, {}
    for side in sides:
        club = spelling(side.club or "")
        settled[side] = side._replace(club=names.get(club))
        if len(teams.get(key := side.fide_id or spelling(side.name), ())) > 1:
            settled[side] = settled[side]._replace(fide_id=None, other_id=f"{key} {club}")
            shared[key] = side.name
    told = (
        "These names are in more than one team, and count as one player in each: {names}. "
        "Check the teams' names."
    )
    notes = [Note("players-in-two-teams", told, True, names=[*shared.values()])] if shared else []
    return [
        each._replace(white=settled[each.white], black=each.black and settled[each.black])
        for each in pairings
    ], notes


def _with_boards(
    pairings: Sequence[ListedGame],
) -> tuple[list[ListedGame], dict[_Match, int], bool]:
    """A board for every game; each match's number of games; and whether any board is a guess."""

    def teams(game: ListedGame) -> frozenset[str]:
        return frozenset(side.club or "" for side in game.sides)

    against = {(g.round, team): teams(g) for g in pairings if g.black for team in teams(g)}
    matches: dict[_Match, list[ListedGame]] = {}
    for game in pairings:
        both = teams(game) if game.black else against.get((game.round, game.white.club or ""))
        matches.setdefault((game.round, both or teams(game)), []).append(game)
    unstated, ordered = False, []
    for games in matches.values():
        stated = len({game.board for game in games} - {None}) == len(games)
        unstated = unstated or (not stated and any(game.black for game in games))
        ordered += games if stated else [g._replace(board=n) for n, g in enumerate(games, 1)]
    return ordered, {match: len(games) for match, games in matches.items()}, unstated


def _teamless(pairings: Sequence[ListedGame], source: str) -> list[Message]:
    teamed = {spelling(side.name) for side in _sides(pairings) if side.club}
    told = "{name} has no team, in {game}. Add it."
    return [
        Message("team-missing", told, at=Place(source, each.line), name=side.name, game=each.about)
        for each in pairings
        for side in each.sides
        if not side.club and spelling(side.name) not in teamed
    ]


def _rosters(players: Tournament, teams: Iterable[str]) -> dict[str, list[int]]:
    """Each team's players, by the boards that they mostly sat on."""
    rosters: dict[str, list[int]] = {team: [] for team in teams}
    for own in sorted(
        players.participants,
        key=lambda own: fmean([e.board for e in own.entries if e.board] or [0]),
    ):
        if own.club:
            rosters[own.club].append(own.number)
    return rosters


def _short(event: Tournament, matches: Mapping[_Match, int]) -> list[Note]:
    boards = event.teams.boards if event.teams else 0
    told = "{team} v {other} in round {round} ({games:# game|# games})"
    short = [
        Phrase(told, team=min(teams), other=max(teams), round=round, games=games)
        for (round, teams), games in matches.items()
        if games < boards and len(teams) == 2
    ]
    told = (
        "A match has {boards:# board|# boards}, but the file has fewer games for {matches}."
        " Neither team scores on a missing board. Add each forfeit, with the result +/- or -/+."
    )
    return [Note("boards-missing", told, True, boards=boards, matches=short)] if short else []
