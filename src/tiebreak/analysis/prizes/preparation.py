"""Sets a fund against an event: ranks it, and finds the people that the fund names."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from tiebreak.analysis.boards import BOARD_SHARED, board_list
from tiebreak.analysis.prizes.contest import Contest, Shortlist
from tiebreak.analysis.prizes.eligibility import eligibility
from tiebreak.analysis.prizes.fund import Category, Faults, Fund, Names
from tiebreak.analysis.prizes.inquiry import Inquiry
from tiebreak.analysis.prizes.unfinished import ROUNDS_TO_COME
from tiebreak.engine.standings import Standings, ranked
from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message, Place, Setting
from tiebreak.model.names import name_key
from tiebreak.model.notes import Affects, Note
from tiebreak.model.players import players_of
from tiebreak.model.tournament import Tournament
from tiebreak.rules.settings import Ranking

_STATED = Affects.LIST | Affects.RULES  # a plain note on these is settled by a setting


def inquiries(
    event: Tournament,
    fund: Fund,
    method: str,
    ranking: Ranking,
    accepted: Collection[str],
    board: int | None,
    min_games: int | None,
) -> list[Inquiry]:
    """One for the event, and in a team event with board prizes a second for its players.

    The first is open only to those who meet `board` and `min_games`.
    """
    boards = [each for each in fund.categories if each.board]
    if (boards or fund.board_tiebreaks) and not (event.teams or event.of_team_players):
        sentence = "board prizes need a team event. Take board and board_tiebreaks out of the fund."
        raise UsageError(Message("board-prizes-without-teams", sentence, at=Place(fund.source)))
    if event.of_team_players and ranking.tiebreaks is None:
        ranking = replace(ranking, tiebreaks=fund.board_tiebreaks)
    fields = [(event, list(fund.categories), ranking)]
    if event.teams and boards:
        if any(note.code == "result-set" for note in event.notes):
            sentence = "{set} gives no games for board prizes. Enter the result in the file."
            raise UsageError(Message("board-prizes-after-set", sentence, set=Setting("set")))
        tiebreaks = fund.board_tiebreaks
        own = replace(ranking, tiebreaks=tiebreaks, system=None, scores=None, primary=None)
        others = [each for each in fund.categories if not each.board]
        fields = [(event, others, ranking), (players_of(event), boards, own)]
    tables = [ranked(field, choices) for field, _, choices in fields]
    for table in tables[1:]:  # only the teams' table can tell that a match is missing
        table.notes += tuple(note for note in tables[0].notes if note.code == ROUNDS_TO_COME)
    people = _People(fund, [table.event for table in tables])
    asked = []
    for index, (table, (_, categories, choices)) in enumerate(zip(tables, fields, strict=True)):
        named = tuple(people.category(each, table.event) for each in categories)
        barred = frozenset(people.barred[index])
        shortlist = Shortlist() if index else _shortlist(table, board, min_games)
        contest = Contest(
            fund,
            named,
            method,
            eligibility(table, named, barred | (shortlist.outside - shortlist.on_two_boards)),
            frozenset(people.declined[index]),
            barred,
            tuple(people.play_off[index]),
            of_boards=index > 0,
            shortlist=shortlist,
        )
        asked.append(Inquiry(contest, table, table, choices, accepted))
    _check_accepted(asked, accepted)
    if people.faults:
        raise UsageError(people.faults)
    return asked


def _shortlist(table: Standings, board: int | None, min_games: int | None) -> Shortlist:
    if not (board or min_games):
        return Shortlist()
    found = board_list(table, board, min_games)
    sentence = (
        "The prizes are only for those who played{games:? at least {games:# game|# games}|}"
        "{board:? mostly on board {board}|}."
    )
    told = Note("shortlist", sentence, games=min_games, board=board)
    notes = (*found.notes[len(table.notes) :], told)
    return Shortlist(
        Category(board=board, min_games=min_games),
        frozenset(row.number for row in table) - {row.number for row in found.rows},
        frozenset(n for note in notes if note.code == BOARD_SHARED for n in note.facts["numbers"]),
        notes,
    )


def _check_accepted(asked: Sequence[Inquiry], accepted: Collection[str]) -> None:
    known = {n.code for each in asked for n in each.notes if n.warning or n.affects & ~_STATED}
    if unknown := sorted(set(accepted) - known - {ROUNDS_TO_COME}):
        sentence = "There is no warning {codes:or} to accept. Give only what a refusal names."
        codes = [repr(code[:40]) for code in unknown]
        raise UsageError(Message("nothing-to-accept", sentence, codes=codes))


class _People:
    """Turns the names in a fund into numbers, for each field."""

    def __init__(self, fund: Fund, fields: Sequence[Tournament]) -> None:
        self.faults, self.fields = Faults(fund.source), fields
        self.declined = self._in_any(fund.declined, "declined")
        self.barred = self._in_any(fund.exclude, "exclude")
        self.play_off = self._in_any(fund.play_off, "play_off")

    def category(self, category: Category, field: Tournament) -> Category:
        include = self._in(field, category.include, "include", category.name)
        exclude = self._in(field, category.exclude, "exclude", category.name)
        if both := set(include) & set(exclude):
            names = [field.participant(number).name for number in sorted(both)]
            sentence = "in category {category!r}, {names}: either include or exclude."
            self.faults.add("included-and-excluded", sentence, category=category.name, names=names)
        return category._replace(include=tuple(include), exclude=tuple(exclude))

    def _in(self, field: Tournament, names: Names, key: str, category: str = "") -> list[int]:
        numbers = []
        for name in dict.fromkeys(names):
            try:
                numbers.append(field.participant(name).number)
            except UsageError as error:
                self.faults.quote(error, category, key)
        return list(dict.fromkeys(numbers))

    def _in_any(self, names: Names, key: str) -> list[list[int]]:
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
