"""Sets a fund against an event: ranks it, and finds the people that the fund names."""

from collections.abc import Collection, Sequence

from tiebreak.analysis.prizes.contest import Contest
from tiebreak.analysis.prizes.eligibility import eligibility
from tiebreak.analysis.prizes.fund import Category, Fund, Names
from tiebreak.analysis.prizes.refusals import ROUNDS_TO_COME, Inquiry
from tiebreak.engine.plan import Options, Tiebreaks
from tiebreak.engine.standings import Standings, rank
from tiebreak.model.errors import UsageError, place
from tiebreak.model.names import name_key
from tiebreak.model.players import players_of
from tiebreak.model.tournament import Tournament
from tiebreak.model.words import listed


def inquiries(
    event: Tournament,
    fund: Fund,
    method: str,
    tiebreaks: Tiebreaks,
    options: Options,
    accepted: Collection[str],
) -> list[Inquiry]:
    """One for the event, and in a team event with board prizes a second for its players."""
    if not isinstance(tiebreaks, str | None):
        tiebreaks = tuple(tiebreaks)
    boards = [each for each in fund.categories if each.board]
    if (boards or fund.board_tiebreaks) and not (event.teams or event.of_team_players):
        raise UsageError(
            f"{place(fund.source)}board prizes are for team events, and this is not one. "
            "Take board and board_tiebreaks out of the fund."
        )
    if event.of_team_players and tiebreaks is None:
        tiebreaks = fund.board_tiebreaks
    fields = [(event, list(fund.categories), tiebreaks, options)]
    if event.teams and boards:
        if any(note.code == "result-set" for note in event.notes):
            raise UsageError(
                "--set changes a match but not its players' games, on which board prizes rest. "
                "Enter the result in the file."
            )
        own = options | Options(system=None, scores=None, primary=None)
        fields = [
            (event, [each for each in fund.categories if not each.board], tiebreaks, options),
            (players_of(event), boards, fund.board_tiebreaks, own),
        ]
    tables = [rank(field, codes, **choices) for field, _, codes, choices in fields]
    for table in tables[1:]:  # only the teams' table can tell that a match is missing
        table.notes += tuple(note for note in tables[0].notes if note.code == ROUNDS_TO_COME)
    _check_accepted(tables, accepted)
    people = _People(fund, [table.event for table in tables])
    asked = []
    for index, (table, (_, categories, codes, choices)) in enumerate(
        zip(tables, fields, strict=True)
    ):
        named = tuple(people.category(each, table.event) for each in categories)
        barred = frozenset(people.barred[index])
        contest = Contest(
            fund,
            named,
            method,
            eligibility(table, named, barred),
            frozenset(people.declined[index]),
            barred,
            tuple(people.play_off[index]),
            of_boards=index > 0,
        )
        asked.append(Inquiry(contest, table, table, codes, choices, accepted))
    if people.problems:
        raise UsageError(people.problems)
    return asked


def _check_accepted(tables: Sequence[Standings], accepted: Collection[str]) -> None:
    known = {ROUNDS_TO_COME} | {n.code for table in tables for n in table.notes if n.warning}
    if unknown := sorted(set(accepted) - known):
        raise UsageError(
            f"There is no warning {listed((repr(code[:40]) for code in unknown), joiner='or')} to "
            "accept. Leave it out, and a refusal will name the code."
        )


class _People:
    """Turns the names in a fund into numbers, for each field."""

    def __init__(self, fund: Fund, fields: Sequence[Tournament]) -> None:
        self.start, self.fields = place(fund.source or "The fund"), fields
        self.problems: list[str] = []
        self.declined = self._in_any(fund.declined, "declined")
        self.barred = self._in_any(fund.exclude, "exclude")
        self.play_off = self._in_any(fund.play_off, "play_off")

    def category(self, category: Category, field: Tournament) -> Category:
        where = f"in category {category.name!r},"
        include = self._in(field, category.include, f"{where} include")
        exclude = self._in(field, category.exclude, f"{where} exclude")
        if both := set(include) & set(exclude):
            names = listed(field.participant(number).name for number in sorted(both))
            self.problems.append(f"{self.start}{where} {names}: either include or exclude.")
        return category._replace(include=tuple(include), exclude=tuple(exclude))

    def _in(self, field: Tournament, names: Names, key: str) -> list[int]:
        numbers = []
        for name in dict.fromkeys(names):
            try:
                numbers.append(field.participant(name).number)
            except UsageError as error:
                self.problems.append(f"{self.start}{key}: {error}")
        return list(dict.fromkeys(numbers))

    def _in_any(self, names: Names, key: str) -> list[list[int]]:
        """Beside board prizes, a team's whole name is that team, and any other name a player."""
        if len(self.fields) == 1:
            return [self._in(self.fields[0], names, key)]
        teams, players = self.fields
        keys = {name_key(team.name) for team in teams.participants}
        if any(str(name).isdecimal() for name in names):
            self.problems.append(
                f"{self.start}{key}: a number could be a team's or a player's. Give the name."
            )
        of_teams = tuple(name for name in names if name_key(str(name)) in keys)
        rest = tuple(name for name in names if name not in of_teams and not str(name).isdecimal())
        return [self._in(teams, of_teams, key), self._in(players, rest, key)]
