"""An outlook as a document and as JSON."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from tiebreak.analysis.outlook.findings import Influence, Outcome, Outlook, Prospect
from tiebreak.model.messages import Phrase
from tiebreak.model.open_tuple import every_field
from tiebreak.model.words import counted_games
from tiebreak.report.document import (
    Bar,
    Bars,
    Block,
    Cell,
    Document,
    Heading,
    Items,
    Paragraph,
    Section,
    Table,
    cell,
)
from tiebreak.report.documents.needs import chance_in_words, never, percent, sentences
from tiebreak.report.documents.totals import after_each_total, likely_enough, needed
from tiebreak.report.json_data import Data, notes_data, number

MOST_BARS, MOST_GAMES = 20, 20
_WORTH_A_ROW = 0.001  # with rounds to pair, half the field may have some remote chance
_WITNESSES = ("reaches_if", "misses_if", "reaches_by", "misses_by")
_LENGTH_ASSUMED = ("last-round-assumed", "cycles-assumed")

_NOT_DECIDED = "Not decided in the time allowed: {names:12}."
_NOT_RULED_OUT = "Nothing is proved either way for {names:4}."
_VERDICTS = {
    "certain": "Barring forfeits, {name} is certain {outright:?to {goal}|of at least a share of "
    "{places} (outright {share})}.",
    "possible": "Barring forfeits, {name} can still {goal} ({chance})."
    "{shared:? A shared place counts.|}",
    "impossible": "Barring forfeits, {name} cannot {goal}.",
    "undecided": "Barring forfeits, {name} may yet {goal} ({chance}), but nothing is proved "
    "either way.",
}


def document(outlook: Outlook, flat: bool = False) -> Document:
    """Who can still win and what they need; then the figures. With `flat`, everybody's row."""
    live = [each for each in outlook.players if each.status != "impossible"]
    if outlook.player:
        blocks = list(_one_player(outlook, outlook.player))
    else:
        blocks = [Paragraph(" ".join(_summary(outlook)), lead=True)]
        for each in live:
            if each.cases:
                heading = Section(_situation(outlook, each, heading=True))
                blocks += [heading, Items(sentences(each.cases, True, outlook.exact))]
    if outlook.unpaired_rounds:
        blocks += after_each_total(outlook, outlook.player) if outlook.player else needed(outlook)
        live = [each for each in live if each.chance >= _WORTH_A_ROW]
    if outlook.open_games or outlook.unpaired_rounds or flat:
        blocks += [Section("Chances"), _chances(outlook, outlook.players if flat else live)]
        blocks += [_bars(outlook, live[:MOST_BARS]), Paragraph(" ".join(_method(outlook)))]
    facts = [
        ("Rules", outlook.rules),
        ("System", outlook.system.replace("-", " ").capitalize()),
        ("Tie-breaks", " ".join(outlook.tiebreaks) or "none"),
        ("Open", counted_games(len(outlook.open_games), outlook.event.teams)),
    ]
    title = _subject(outlook)
    return Document(title, facts, blocks, outlook.notes, outlook.event, answer_first=True)


def _say(outlook: Outlook, sentence: str, **facts: Any) -> str:
    """Any sentence may use `teams`, `places` and `goal`: `finish first`, `be first after...`."""
    event, round, top = outlook.event, outlook.round, outlook.top
    assumed = any(note.code == "last-round-assumed" for note in outlook.notes)
    may_go_on = round and (assumed or round < max(event.rounds, event.planned_rounds or 0))
    goal = (
        "be {top:first|in the top #} after round {round}"
        if may_go_on
        else "finish {top:first|in the top #}"
    )
    aim, places = Phrase(goal, top=top, round=round), Phrase("{top:first place|the top #}", top=top)
    return Phrase(sentence, teams=bool(event.teams), goal=aim, places=places, **facts).words()


def _subject(outlook: Outlook) -> str:
    """Where the event stands, as the title of its standings would say."""
    rounds = sorted({each.round for each in outlook.open_games if each.round and outlook.round})
    if left := outlook.unpaired_rounds:
        return _say(
            outlook, "outlook for {places}, with {left:# round|# rounds} to pair", left=left
        )
    if len(rounds) > 1:
        sentence = "outlook for {places}, with games open in rounds {first} to {last}"
        return _say(outlook, sentence, first=rounds[0], last=rounds[-1])
    if rounds:
        return _say(outlook, "outlook for {places} during round {round}", round=rounds[0])
    return _say(outlook, "outlook for {places}{round:? after round {round}|}", round=outlook.round)


def _summary(outlook: Outlook) -> Iterator[str]:
    kinds = ("certain", True), ("certain", False), ("possible", False), ("undecided", False)
    safe, sharing, possible, undecided = (
        [each.name for each in outlook.players if (each.status, each.outright) == kind]
        for kind in kinds
    )
    if (left := len(outlook.open_games)) and not outlook.unpaired_rounds:
        to_go = "{teams:?{left:# match|# matches}|{left:# game|# games}} to go, barring forfeits."
        yield _say(outlook, to_go, left=left)
    elif rounds := outlook.unpaired_rounds:
        to_go = (
            "{left:?{teams:?{left:# match|# matches}|{left:# game|# games}} and |}"
            "{rounds:# round|# rounds} to go, barring forfeits."
        )
        yield _say(outlook, to_go, left=left, rounds=rounds)
    else:
        yield "No game is open."
    for names, sentence in (
        (safe, "{names:12} {names:is|are} certain to {goal}."),
        (sharing, "{names:12} {names:is|are} certain of at least a share of {places}."),
        (
            possible,
            "{names:#|#} {more:?more |}{teams:?{names:team|teams}|{names:player|players}} "
            "can still {goal}: {names:12}.",
        ),
        (undecided, _NOT_RULED_OUT if outlook.unpaired_rounds else _NOT_DECIDED),
    ):
        if names:
            yield _say(outlook, sentence, names=names, more=bool(safe or sharing))
    if (
        (left or outlook.unpaired_rounds)
        and not undecided
        and outlook.players[-1].status == "impossible"
    ):
        yield "Nobody else can."
    if any(map(_may_share, outlook.players)):
        yield "A shared place counts."


def _chance(outlook: Outlook, who: Prospect) -> str:
    proved = who.status == "certain"
    return chance_in_words(who.chance, who.chance_outright, proved, outlook.exact)


def _may_share(who: Prospect) -> bool:
    return who.status == "possible" and who.chance_outright < who.chance


def _situation(outlook: Outlook, who: Prospect, heading: bool = False) -> str:
    opponent = None
    if game := who.next_game:
        opponent = outlook.event.participant(game.black if game.white == who.number else game.white)
    return Phrase(
        "{name}{heading:? ({chance})|} has {points:# point|# points}"
        "{game:? and {several:?next plays|plays} {opponent}|}{heading:?|.}",
        name=who.name,
        heading=heading,
        chance=_chance(outlook, who),
        points=who.points,
        game=game,
        opponent=opponent and opponent.name,
        several=sum(who.number in each[1:] for each in outlook.open_games) > 1,
    ).words()


def _one_player(outlook: Outlook, who: Prospect) -> Iterator[Block]:
    verdict = _say(
        outlook,
        _VERDICTS[who.status],
        name=who.name,
        chance=_chance(outlook, who),
        outright=who.outright,
        share=percent(who.chance_outright, never(outlook.exact, who.chance_outright)),
        shared=_may_share(who),
    )
    yield Paragraph(verdict, lead=True)
    if who.cases and outlook.open_games:
        yield Paragraph(_situation(outlook, who))
        yield Items(sentences(who.cases, False, outlook.exact))
    if who.influences:
        yield Section(_say(outlook, "The other {teams:?matches|games} that matter"))
        yield from _influences(outlook, who)


def _influences(outlook: Outlook, who: Prospect) -> Iterator[Block]:
    rounds = outlook.event.has_rounds and len({each.round for each in outlook.open_games}) > 1
    headings = [Heading("Round", True)] * rounds + [Heading("Pairing")]
    headings += [Heading(text, True) for text in ("1-0", "Draw", "0-1", "Swing")]
    rows = [
        [
            *[each.game.round or ""] * rounds,
            " v ".join(outlook.event.participant(side).name for side in each.game[1:]),
            *(_share(chance, never(outlook.exact, chance)) for chance in each[1:]),
            _share(each.swing),
        ]
        for each in who.influences[:MOST_GAMES]
    ]
    yield Table(headings, rows)
    sentence = (
        "The chance of {name} after each result; the swing is the best less the worst."
        "{exact:?| One smaller sample is replayed for each result: trust the swings over the "
        "levels.}{rest:? The rest ({teams:?{rest:# match|# matches}|{rest:# game|# games}}) "
        "matter less.|}"
    )
    rest = len(who.influences[MOST_GAMES:])
    yield Paragraph(_say(outlook, sentence, name=who.name, exact=outlook.exact, rest=rest))


def _share(chance: float | None, proved: bool = False) -> Cell:
    if chance is None:
        return cell(None)
    return Cell(percent(chance, proved, in_table=True), Fraction(round(chance * 10**4), 10**4))


def _chances(outlook: Outlook, players: Sequence[Prospect]) -> Table:
    headings = [Heading("No.", True, "Start number"), Heading("Name"), Heading("Pts", True)]
    headings += [Heading("Status"), Heading("Chance", True, "Outright or shared")]
    headings.append(Heading("Outright", True, "Without a share across the line"))
    rows = [
        [
            *(each.number, each.name, cell(each.points), each.status),
            _share(each.chance, each.status in ("certain", "impossible")),
            _share(
                each.chance_outright,
                each.outright
                or each.status == "impossible"
                or never(outlook.exact, each.chance_outright),
            ),
        ]
        for each in players
    ]
    return Table(headings, rows, main=True)


def _bars(outlook: Outlook, live: Sequence[Prospect]) -> Bars:
    bars = [
        Bar(each.name, each.chance, _chance(outlook, each), each.chance_outright) for each in live
    ]
    return Bars(bars, _say(outlook, "The chance of {places}, and within it the chance outright"))


def _method(outlook: Outlook) -> Iterator[str]:
    if out := sum(each.status == "impossible" for each in outlook.players):
        sentence = (
            "Proved out of reach for {teams:?{out:# team|# teams}|{out:# player|# players}}"
            "{assumed:?, if the event ends here|}."
        )
        assumed = any(note.code in _LENGTH_ASSUMED for note in outlook.notes)
        yield _say(outlook, sentence, out=out, assumed=assumed)
    if any(c.result and c.status == "possible" for each in outlook.players for c in each.cases):
        yield "The figure beside a win, a draw or a loss is the chance after that result."
    sentence = (
        "The chance of a play-off, that is of a tie for {top:first place|the last of the top #} "
        "that no tie-break settles, is {chance}."
    )
    chance = outlook.chance_play_off
    if never(outlook.exact, chance):
        sentence = "There cannot be a play-off: the tie-breaks always settle {places}."
    yield _say(
        outlook,
        sentence,
        top=outlook.top,
        chance=percent(chance, outlook.exact and chance in (0, 1)),
    )
    if outlook.unpaired_rounds:
        yield (
            "The rounds to come were paired by a model of the Dutch system. The proofs hold "
            "under any pairings. Chances under 0.1% are not listed."
        )
    yield "A place shared across the line counts as reached, but not as outright."
    sentence = (
        "Chances go by {rated:?the ratings|equal odds}, and are exact: every outcome that can "
        "matter was ranked."
        if outlook.exact
        else "Chances go by {rated:?the ratings|equal odds}, from {scenarios:,} scenarios "
        "(seed {seed}): within {margin} percentage points, 19 times in 20."
    )
    margin = Fraction(round(outlook.margin * 10**4), 100)
    facts = {"scenarios": outlook.scenarios, "seed": outlook.seed, "margin": margin}
    yield _say(outlook, sentence, rated=outlook.odds == "ratings", **facts)


def data(outlook: Outlook) -> Data:
    """Everybody's prospects, with their witnesses."""
    written: dict[int, list[Data]] = {}  # many share one witness

    def witness(outcomes: Sequence[Outcome] | None) -> list[Data] | None:
        if outcomes is not None and id(outcomes) not in written:
            written[id(outcomes)] = [each._asdict() for each in outcomes]
        return written.get(id(outcomes))

    players = [
        _plain(each._replace(reaches_if=None, misses_if=None, reaches_by=None, misses_by=None))
        | {name: witness(getattr(each, name)) for name in _WITNESSES}
        for each in outlook.players
    ]
    return {
        "name": outlook.event.name,
        "checksum": outlook.event.checksum,
        "rules": outlook.rules,
        "system": outlook.system,
        "round": outlook.round,
        "tiebreaks": list(outlook.tiebreaks),
        "notes": notes_data(outlook.notes),
        **{name: getattr(outlook, name) for name in "top odds scenarios exact margin seed".split()},
        "chance_play_off": outlook.chance_play_off,
        "open_games": len(outlook.open_games),
        "unpaired_rounds": outlook.unpaired_rounds,
        "likely_enough": number(enough.points) if (enough := likely_enough(outlook)) else None,
        "totals": _plain(outlook.totals),
        "player": outlook.player.number if outlook.player else None,
        "players": players,
    }


def _plain(found: Any) -> Any:
    """A finding as JSON has it: records become objects, and other tuples lists."""
    if hasattr(found, "_asdict"):
        fields = {name: _plain(value) for name, value in every_field(found).items()}
        return fields | {"swing": found.swing} if isinstance(found, Influence) else fields
    if isinstance(found, tuple):
        return [_plain(each) for each in found]
    return number(found) if isinstance(found, Fraction) else found
