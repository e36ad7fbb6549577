"""Says which team each player of a list of boards plays for."""

from collections.abc import Callable, Sequence

from tiebreak.formats.building.roster import Side, spelling
from tiebreak.formats.game_lists.rows import Line, Lines
from tiebreak.formats.game_lists.sides import from_text


def settle_teams(lines: Lines, merged: Callable[[str], str]) -> None:
    """Fill in teams that are written once for each match, and put each with its own player.

    `merged` gives one name for all the spellings of a team.
    """
    if lines.columns.teams_by_colour:
        return
    matches: list[list[str]] = []
    for at, line in enumerate(lines.all):
        teams = [from_text(line.row.cell(column)) for column in lines.team_columns]
        if at and not any(teams) and lines.all[at - 1].round == line.round:
            teams = matches[-1]
            lines.all[at] = _with_teams(line, teams)
        matches.append(teams)
    if lines.columns.coloured:
        keyed = [{spelling(merged(team)): team for team in both if team} for both in matches]
        _match_colours_to_teams(lines, keyed)


def _with_teams(line: Line, teams: Sequence[str | None]) -> Line:
    return line._replace(
        first=line.first and line.first._replace(club=teams[0] or None),
        second=line.second and line.second._replace(club=teams[1] or None),
    )


def _who(side: Side) -> object:
    return side.number or side.fide_id or spelling(side.name)


def _match_colours_to_teams(lines: Lines, matches: Sequence[dict[str, str]]) -> None:
    """`Home, Away, White, Black`: a player's team is the one in every match that they played."""
    possible: dict[object, set[str]] = {}
    opponents: dict[object, list[tuple[object, set[str]]]] = {}
    for line, match in zip(lines.all, matches, strict=True):
        players = [_who(side) for side in line.sides]
        for player, other in zip(players, reversed(players), strict=True):
            possible[player] = possible.get(player, set(match)) & match.keys()
            opponents.setdefault(player, []).append((other, set(match)))
    known = [player for player, teams in possible.items() if len(teams) == 1]
    for player in known:  # grows, as each one's opponents become known
        for other, both in opponents[player]:
            if len(possible[other]) > 1:
                possible[other] = both - possible[player]
                known.append(other)
    for at, (line, match) in enumerate(zip(lines.all, matches, strict=True)):
        found = [possible[_who(side)] if side else {""} for side in (line.first, line.second)]
        if all(len(teams) == 1 for teams in found):
            lines.all[at] = _with_teams(line, [match.get(min(teams)) for teams in found])
        else:
            told = (
                "it cannot be told who plays for which team, in {game}. Head the teams' "
                "columns White team and Black team, and put each team with its player."
            )
            lines.refuse(line.row, "teams-unclear", told, game=line.about)
