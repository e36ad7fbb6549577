"""An outlook as a document and as JSON."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from tiebreak.analysis.outlook.findings import Case, Condition, Outcome, Outlook, Prospect
from tiebreak.model.words import counted, counted_games, figure, listed, top_places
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
    titled,
)
from tiebreak.report.documents.needs import chance_in_words, percent, sentences
from tiebreak.report.json_data import Data, notes_data, number

MOST_NAMED, MOST_BARS, MOST_GAMES = 12, 20, 20


def document(outlook: Outlook, flat: bool = False) -> Document:
    """Who can still win and what they need; then the figures. With `flat`, everybody's row."""
    live = [each for each in outlook.players if each.status != "impossible"]
    if outlook.player:
        blocks = list(_one_player(outlook, outlook.player))
    else:
        blocks = [Paragraph(" ".join(_summary(outlook)), lead=True)]
        for each in live:
            if each.cases:
                blocks += [
                    Section(_heading(outlook, each)),
                    Items(sentences(each.cases, brief=True)),
                ]
    if outlook.open_games or flat:
        blocks += [Section("Chances"), _chances(outlook, outlook.players if flat else live)]
        blocks += [_bars(outlook, live), Paragraph(" ".join(_method(outlook)))]
    facts = [
        ("Rules", outlook.rules),
        ("System", outlook.system.replace("-", " ").capitalize()),
        ("Tie-breaks", " ".join(outlook.tiebreaks) or "none"),
        ("Open", _games(outlook, len(outlook.open_games))),
    ]
    title = titled(outlook.event, f"outlook for {_places(outlook)}{_when(outlook)}")
    return Document(title, facts, blocks, outlook.notes, outlook.event, answer_first=True)


def _when(outlook: Outlook) -> str:
    """Where the event stands, as the title of its standings would say."""
    if not outlook.round:
        return ""
    rounds = sorted({each.round for each in outlook.open_games if each.round})
    if len(rounds) > 1:
        return f", with games open in rounds {rounds[0]} to {rounds[-1]}"
    return f" during round {rounds[0]}" if rounds else f" after round {outlook.round}"


def _places(outlook: Outlook) -> str:
    return top_places(outlook.top)


def _games(outlook: Outlook, count: int) -> str:
    return counted_games(count, outlook.event.teams)


def _goal(outlook: Outlook) -> str:
    """`finish first`, or where the event may go on, `be first after round 5`."""
    goal = "finish first" if outlook.top == 1 else f"finish in the top {outlook.top}"
    event = outlook.event
    assumed = any(note.code == "last-round-assumed" for note in outlook.notes)
    if outlook.round and (assumed or outlook.round < max(event.rounds, event.planned_rounds or 0)):
        return f"{goal.replace('finish', 'be')} after round {outlook.round}"
    return goal


def _names(players: Sequence[Prospect]) -> str:
    return listed((each.name for each in players), most=MOST_NAMED)


def _summary(outlook: Outlook) -> Iterator[str]:
    goal, noun = _goal(outlook), outlook.event.noun
    safe, sharing, possible, undecided = (
        [each for each in outlook.players if (each.status, each.outright) == kind]
        for kind in (
            ("certain", True),
            ("certain", False),
            ("possible", False),
            ("undecided", False),
        )
    )
    left = len(outlook.open_games)
    yield f"{_games(outlook, left)} to go, barring forfeits." if left else "No game is open."
    if safe:
        yield f"{_names(safe)} {'is' if len(safe) == 1 else 'are'} certain to {goal}."
    if sharing:
        verb = "is" if len(sharing) == 1 else "are"
        yield f"{_names(sharing)} {verb} certain of at least a share of {_places(outlook)}."
    if possible:
        more = "more " * bool(safe or sharing)
        yield f"{counted(len(possible), more + noun)} can still {goal}: {_names(possible)}."
    if undecided:
        yield f"Not decided in the time allowed: {_names(undecided)}."
    elif left and outlook.players[-1].status == "impossible":
        yield "Nobody else can."
    if any(each.chance_outright < each.chance for each in possible):
        yield "A shared place counts."


def _heading(outlook: Outlook, who: Prospect) -> str:
    chance = chance_in_words(who.chance, who.chance_outright, who.status == "certain")
    return f"{who.name} ({chance}) {_situation(outlook, who)}"


def _situation(outlook: Outlook, who: Prospect) -> str:
    text = f"has {counted(who.points, 'point')}"
    if not (game := who.next_game):
        return text
    other = outlook.event.participant(game.black if game.white == who.number else game.white)
    several = sum(who.number in each[1:] for each in outlook.open_games) > 1
    return f"{text} and {'next ' * several}plays {other.name}"


def _one_player(outlook: Outlook, who: Prospect) -> Iterator[Block]:
    goal, chance = _goal(outlook), chance_in_words(who.chance, who.chance_outright)
    verdict = {
        "certain": f"is certain to {goal}"
        if who.outright
        else f"is certain of at least a share of {_places(outlook)} "
        f"(outright {percent(who.chance_outright)})",
        "possible": f"can still {goal} ({chance})",
        "impossible": f"cannot {goal}",
        "undecided": f"may yet {goal} ({chance}), but the time allowed did not settle it",
    }[who.status]
    shared = " A shared place counts." * (
        who.status == "possible" and who.chance_outright < who.chance
    )
    yield Paragraph(f"Barring forfeits, {who.name} {verdict}.{shared}", lead=True)
    if who.cases and outlook.open_games:
        yield Paragraph(f"{who.name} {_situation(outlook, who)}.")
        yield Items(sentences(who.cases, brief=False))
    if who.influences:
        yield Section(f"The other {'matches' if outlook.event.teams else 'games'} that matter")
        yield from _influences(outlook, who)


def _influences(outlook: Outlook, who: Prospect) -> Iterator[Block]:
    rounds = outlook.event.has_rounds and len({each.round for each in outlook.open_games}) > 1
    headings = [Heading("Round", True)] * rounds + [Heading("Pairing")]
    headings += [Heading(text, True) for text in ("1-0", "Draw", "0-1", "Swing")]
    rows = [
        [
            *[each.game.round or ""] * rounds,
            " v ".join(outlook.event.participant(side).name for side in each.game[1:]),
            *(_share(chance) for chance in (each.white_wins, each.draw, each.black_wins)),
            _share(each.swing),
        ]
        for each in who.influences[:MOST_GAMES]
    ]
    yield Table(headings, rows)
    text = f"The chance of {who.name} after each result; the swing is the best less the worst."
    if not outlook.exact:
        text += " One smaller sample is replayed for each result: trust the swings over the levels."
    if rest := who.influences[MOST_GAMES:]:
        text += f" The rest ({_games(outlook, len(rest))}) matter less."
    yield Paragraph(text)


def _share(chance: float | None, proved: bool = False) -> Cell:
    if chance is None:
        return cell(None)
    text = percent(chance, proved, decimals=1).replace("under ", "<").replace("over ", ">")
    return Cell(text, Fraction(round(chance * 10**4), 10**4))


def _chances(outlook: Outlook, players: Sequence[Prospect]) -> Table:
    headings = [Heading("No.", True, "Start number"), Heading("Name"), Heading("Pts", True)]
    headings += [Heading("Status"), Heading("Chance", True, "Outright or shared")]
    headings.append(Heading("Outright", True, "Without a share across the line"))
    rows = [
        [
            *(each.number, each.name, cell(each.points), each.status),
            _share(each.chance, each.status in ("certain", "impossible")),
            _share(each.chance_outright, each.outright or each.status == "impossible"),
        ]
        for each in players
    ]
    return Table(headings, rows, main=True)


def _bars(outlook: Outlook, live: Sequence[Prospect]) -> Bars:
    bars = [
        Bar(
            each.name,
            each.chance,
            chance_in_words(each.chance, each.chance_outright, each.status == "certain"),
            each.chance_outright,
        )
        for each in live[:MOST_BARS]
    ]
    return Bars(bars, f"The chance of {_places(outlook)}, and within it the chance outright")


def _method(outlook: Outlook) -> Iterator[str]:
    if out := sum(each.status == "impossible" for each in outlook.players):
        yield f"Proved out of reach for {counted(out, outlook.event.noun)}."
    if any(
        case.result and case.status == "possible" for each in outlook.players for case in each.cases
    ):
        yield "The figure beside a win, a draw or a loss is the chance after that result."
    yield "A place shared across the line counts as reached, but not as outright."
    odds = "the ratings" if outlook.odds == "ratings" else "equal odds"
    if outlook.exact:
        yield f"Chances go by {odds}, and are exact: every outcome that can matter was ranked."
    else:
        margin = figure(Fraction(round(outlook.margin * 10**4), 100))
        yield (
            f"Chances go by {odds}, from {outlook.scenarios:,} scenarios (seed {outlook.seed}): "
            f"within {margin} percentage points, 19 times in 20."
        )


def data(outlook: Outlook) -> Data:
    """Everybody's prospects, with their witnesses."""
    written: dict[int, list[Data]] = {}  # many share one witness

    def witness(outcomes: Sequence[Outcome] | None) -> list[Data] | None:
        if outcomes is not None and id(outcomes) not in written:
            written[id(outcomes)] = [each._asdict() for each in outcomes]
        return written.get(id(outcomes))

    players = [
        each._asdict()
        | {
            "points": number(each.points),
            "reaches_if": witness(each.reaches_if),
            "misses_if": witness(each.misses_if),
            "next_game": each.next_game._asdict() if each.next_game else None,
            "cases": [_case_data(case) for case in each.cases],
            "influences": [
                game._asdict() | {"game": game.game._asdict(), "swing": game.swing}
                for game in each.influences
            ],
        }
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
        "open_games": len(outlook.open_games),
        "player": outlook.player.number if outlook.player else None,
        "players": players,
    }


def _case_data(case: Case) -> Data:
    return case._asdict() | {
        "enough": [[_condition_data(each) for each in conditions] for conditions in case.enough],
        "requires": [_condition_data(each) for each in case.requires],
    }


def _condition_data(condition: Condition) -> Data:
    game = condition.game
    return condition._asdict() | {"game": game._asdict(), "results": list(condition.results)}
