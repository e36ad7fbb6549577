"""Merges two spellings of a player, a team or a club, where the user says that they are one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from typing import Any, TypeVar

from tiebreak.formats.annotation import annotated
from tiebreak.formats.building.board_games import teams_as_clubs
from tiebreak.formats.building.players import ListedGame
from tiebreak.formats.building.roster import Roster, Side, spelling
from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message, Phrase, Remedy, Setting
from tiebreak.model.notes import Note
from tiebreak.model.tournament import Tournament

MOST_SIGNS = 20  # of `=` in one pair, at each of which it may be parted
_TAKE_BACK = Remedy("Correct it, or leave it out of {}.", "same")
_Who = TypeVar("_Who", int, str)


class Spellings:
    """The pairs `WRONG=RIGHT` for one reading of an event, and what has been found of them.

    If they are `shared` by several sections, a pair that is not in this one is no fault.
    """

    def __init__(self, pairs: str | Iterable[str], shared: bool = False) -> None:
        given = (pairs,) if isinstance(pairs, str) else pairs
        self._ways = {str(pair): list(_ways_to_part(str(pair))) for pair in given}
        self._shared = shared
        self._found: dict[str, tuple[str, str]] = {}  # by pair, its two names as the file has them
        self._seen: dict[str, str] = {}  # every name of a listed game and every club, by `_key`
        self._clubs = _Groups[str]()
        self._club_names: dict[str, str] = {}
        self._dropped: dict[str, str] = {}  # for each spelling of a player, the one that stays

    def club(self, name: str) -> str:
        """The spelling that stays, of a club or a team."""
        return self._club_names.get(self._clubs.head(_key(name)), name)

    def find_clubs(self, names: Iterable[str | None]) -> None:
        """Look for the pairs among these clubs or teams."""
        written = list(dict.fromkeys(filter(None, names)))
        known = {_key(name): name for name in reversed(written)}
        known |= self._club_names
        self._seen |= known
        exact = {" ".join(name.split()): name for name in written}
        for pair, ways in self._ways.items():
            for way in ways:
                if all(_key(name) in known for name in way):
                    wrong, right = (exact.get(name) or known[_key(name)] for name in way)
                    self._found.setdefault(pair, (wrong, right))
                    self._club_names |= {_key(wrong): wrong, _key(right): right}
                    self._clubs.join(_key(wrong), _key(right))
                    break

    def merged_games(self, games: Sequence[ListedGame]) -> list[ListedGame]:
        """The games as the file would have them with one spelling."""
        return _with_sides(games, self.merged_sides(games))

    def merged_sides(self, games: Sequence[ListedGame]) -> dict[Side, Side]:
        """Each side of `games`, as the file would have it with one spelling."""
        uses = Counter(side for game in games for side in game.sides)
        self.find_clubs(side.club for side in uses)
        roster = Roster(uses, dict.fromkeys(uses), False, "")
        people = self._find_people(roster)
        merged = {
            side: one._replace(club=side.club and self.club(side.club))
            for side, one in _as_one(roster, people).items()
        }
        self._dropped |= {s.name: one.name for s, one in merged.items() if s.name != one.name}
        names = {who.number: who.name for who in roster.participants}
        _check_apart(games, roster.numbers, people, names)
        if not (teams_as_clubs(games) and teams_as_clubs(_with_sides(games, merged))):
            teams = {side: _key(side.club) for side in uses if side.club}
            _check_apart(games, teams, self._clubs, self._club_names)
        return merged

    def _find_people(self, roster: Roster) -> "_Groups[int]":
        called: dict[str, dict[int, str]] = {}
        for side, number in roster.numbers.items():
            called.setdefault(_key(side.name), {})[number] = side.name
            self._seen.setdefault(_key(side.name), side.name)
        for who in roster.participants if roster.numbered else ():
            called[str(who.number)] = {who.number: who.name}
            self._seen[str(who.number)] = str(who.number)
        people = _Groups[int]()
        for pair, ways in self._ways.items():
            for way in ways:
                if all(_key(name) in called for name in way):
                    wrong, right = (_one_name(called[_key(name)]) for name in way)
                    kept = next(iter(right))
                    for number in (*wrong, *right):
                        people.join(number, kept)
                    self._found[pair] = next(reversed(wrong.values())), right[kept]
                    break
        return people

    def remembered(self, event: Tournament) -> Tournament:
        """`event` with the spellings that it has lost, by which other files may name its rows."""
        if teams := event.teams:
            players = teams.players and self.remembered(teams.players)
            event = replace(event, teams=teams._replace(players=players))
        clubs = {name: self.club(name) for name in self._club_names.values()} if teams else {}
        others: dict[str, list[str]] = {}
        for wrong, right in (self._dropped | clubs).items():
            others.setdefault(right, []).append(wrong)
        return replace(event, other_spellings=others)

    def applied(self, event: Tournament) -> Tournament:
        """`event` with its clubs merged and a note. By now every pair must have been found."""
        if not event.teams:
            self.find_clubs(who.club for who in event.participants)
            field = (replace(w, club=w.club and self.club(w.club)) for w in event.participants)
            event = replace(event, participants=tuple(field))
        missing = [self._missing(pair, event) for pair in self._ways if pair not in self._found]
        if missing and not self._shared:
            raise UsageError(missing)
        notes = [Note("same-elsewhere", "{why}", why=why) for why in missing]
        if self._found:
            told = "{wrong!r} as {right!r}"
            pairs = [
                Phrase(told, wrong=wrong, right=right) for wrong, right in self._found.values()
            ]
            remedy = Remedy("To part them again, change {}.", "same")
            notes.append(
                Note("merged", "Merged by reading {pairs:20}.", remedy=remedy, pairs=pairs)
            )
        return annotated(event, notes)

    def _missing(self, pair: str, event: Tournament) -> Message:
        players = event.teams.players if event.teams else None
        rows = (*event.participants, *(players.participants if players else ()))
        known = {_key(who.name): who.name for who in rows} | self._seen
        way = max(self._ways[pair], key=lambda way: sum(_key(name) in known for name in way))
        facts: dict[str, Any] = {"one": way[0], "other": way[1], "remedy": _TAKE_BACK}
        if unknown := [name[:80] for name in way if _key(name) not in known]:
            sentence = (
                "No player, team or club is called {name!r}, so {one!r} and {other!r} are not "
                "merged.{nearest:? Did you mean {nearest}?|}"
            )
            others = known.keys() - set(map(_key, way))  # nobody is merged with themselves
            near = [known[key] for key in get_close_matches(_key(unknown[0]), others, n=1)]
            return Message("same-unknown", sentence, name=unknown[0], nearest=near, **facts)
        if any(_key(name) in self._seen for name in way):
            sentence = "Of {one!r} and {other!r} only one is a club, so they are not merged."
            return Message("same-of-two-kinds", sentence, **facts)
        sentence = (
            "{one!r} and {other!r} each have a row of their own in this file, so they are not "
            "merged. Join them in the program that made it, or in a list of its games."
        )
        return Message("same-in-rows", sentence, **facts)


class _Groups(dict[_Who, _Who]):
    """For each who has been merged, another of their group, on the way to the one who stays."""

    def head(self, who: _Who) -> _Who:
        while who in self:
            who = self[who]
        return who

    def join(self, wrong: _Who, right: _Who) -> None:
        if self.head(wrong) != self.head(right):
            self[self.head(wrong)] = self.head(right)


def _with_sides(games: Iterable[ListedGame], sides: Mapping[Side, Side]) -> list[ListedGame]:
    return [g._replace(white=sides[g.white], black=g.black and sides[g.black]) for g in games]


def _key(name: str) -> str:
    """A control that holds several values cannot hold a semicolon, and writes a comma for it."""
    return spelling(name.replace(";", ","))


def _ways_to_part(pair: str) -> Iterator[tuple[str, str]]:
    """A name may have an `=` of its own."""
    parts = pair.split("=", MOST_SIGNS)
    ways = [
        ("=".join(parts[:at]).strip(), "=".join(parts[at:]).strip()) for at in range(len(parts))
    ]
    if not any(all(map(_key, way)) for way in ways):
        sentence = "{it} takes two names with = between them, the right one last, not {text!r}."
        raise UsageError(Message("same-unreadable", sentence, it=Setting("same"), text=pair[:80]))
    return (way for way in ways if all(map(_key, way)))


def _one_name(people: dict[int, str]) -> dict[int, str]:
    if len(set(map(spelling, people.values()))) < len(people):
        sentence = (
            "{count} players are called {name!r}, so it is not clear whom to merge. "
            "Give start numbers if the file has them, or else correct the file."
        )
        name = next(iter(people.values()))
        raise UsageError(
            Message("same-ambiguous", sentence, remedy=_TAKE_BACK, count=len(people), name=name)
        )
    return people


def _as_one(roster: Roster, people: _Groups[int]) -> dict[Side, Side]:
    """All of one person's sides get one name, number and ids, since the roster goes by those."""
    heads = set(map(people.head, people))
    names = {who.number: who.name for who in roster.participants}
    known: dict[int, dict[str, Any]] = {head: {"name": names[head]} for head in heads}
    for side, number in sorted(roster.numbers.items(), key=lambda each: each[1] in heads):
        if (head := people.head(number)) in heads:
            ids = ("number", "fide_id", "other_id")
            known[head] |= {each: getattr(side, each) for each in ids if getattr(side, each)}
    return {
        side: side._replace(**known.get(people.head(number), {}))
        for side, number in roster.numbers.items()
    }


def _check_apart(
    games: Sequence[ListedGame],
    who: Mapping[Side, _Who],
    groups: _Groups[_Who],
    names: Mapping[_Who, str],
) -> None:
    """Two spellings may share a round only in one game or match that is written more than once."""
    seats: dict[tuple[int, _Who], tuple[_Who, _Who | None]] = {}
    for game in games if groups else ():
        both = who.get(game.white), who.get(game.black) if game.black else None
        for own, rival in (both, both[::-1]):
            if own is None:
                continue
            head, faced = groups.head(own), None if rival is None else groups.head(rival)
            if rival is not None and rival != own and faced == head:
                sentence = (
                    "{one!r} and {other!r} cannot be merged, since they met"
                    "{round:? in round {round}|}{line:? (line {line})|}."
                )
                raise _refusal("same-met", sentence, names[own], names[rival], game)
            if not game.round:
                continue
            earlier, its_rival = seats.setdefault((game.round, head), (own, faced))
            if earlier != own and its_rival != faced:
                sentence = (
                    "{one!r} and {other!r} cannot be merged, since both are paired in round {round}"
                    "{line:? (line {line})|}."
                )
                raise _refusal("same-round", sentence, names[earlier], names[own], game)


def _refusal(code: str, sentence: str, one: str, other: str, game: ListedGame) -> UsageError:
    facts: dict[str, Any] = {"one": one, "other": other, "round": game.round, "line": game.line}
    return UsageError(Message(code, sentence, remedy=_TAKE_BACK, **facts))
