"""Finds the people that a fund names."""

from collections.abc import Sequence

from tiebreak.analysis.prizes.fund import Category, Faults, Fund, Names
from tiebreak.model.errors import UsageError
from tiebreak.model.messages import FundKey
from tiebreak.model.names import name_key
from tiebreak.model.tournament import Tournament


class People:
    """Turns the names in a fund into numbers, for each field."""

    def __init__(self, fund: Fund, fields: Sequence[Tournament]) -> None:
        self.faults, self.fields = Faults(fund.source), fields
        self.declined = self._in_any(fund.declined, FundKey("declined"))
        self.barred = self._in_any(fund.exclude, FundKey("exclude"))
        self.play_off = self._in_any(fund.play_off, FundKey("play_off"))
        self.qualified = self._in_any(fund.qualified, FundKey("qualified"))

    def category(self, category: Category, index: int) -> Category:
        """The category with start numbers for its names, in the field at `index`."""
        field = self.fields[index]
        include = self._in(field, category.include, category.key("include"), category.name)
        exclude = self._in(field, category.exclude, category.key("exclude"), category.name)
        if both := set(include) & set(exclude):
            names = [field.participant(number).name for number in sorted(both)]
            sentence = "in category {category!r}, {names}: either {include} or {exclude}."
            keys = {key: category.key(key) for key in ("include", "exclude")}
            self.faults.add(
                "included-and-excluded", sentence, category=category.name, names=names, **keys
            )
        exclude += self.qualified[index] * category.qualifies
        return category._replace(include=tuple(include), exclude=tuple(exclude))

    def _in(self, field: Tournament, names: Names, key: FundKey, category: str = "") -> list[int]:
        numbers = []
        for name in dict.fromkeys(names):
            try:
                numbers.append(field.participant(name).number)
            except UsageError as error:
                self.faults.quote(error, category, key)
        return list(dict.fromkeys(numbers))

    def _in_any(self, names: Names, key: FundKey) -> list[list[int]]:
        """Beside board prizes, a team's whole name is that team, and any other name a player."""
        if len(self.fields) == 1:
            return [self._in(self.fields[0], names, key)]
        teams, players = self.fields
        keys = {name_key(team.name) for team in teams.participants}
        if any(str(name).isdecimal() for name in names):
            sentence = "{key}: a number could be a team's or a player's. Give the name."
            self.faults.add("team-or-player", sentence, key=key)
        of_teams = tuple(name for name in names if name_key(str(name)) in keys)
        rest = tuple(name for name in names if name not in of_teams and not str(name).isdecimal())
        return [self._in(teams, of_teams, key), self._in(players, rest, key)]
