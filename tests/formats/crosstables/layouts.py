"""Prints a made-up event as each program, and as people by hand, lay one out."""

from dataclasses import replace
from typing import NamedTuple

from tests.support import generated
from tiebreak.model.results import Result

# A cell for: win, draw, loss, forfeit win, forfeit loss, bye, half-point bye, not paired.
# `o` is the opponent and `c` the colour, `_` a blank, `~` nothing, and `;` starts a new column.
_KINDS = {**dict(zip(Result, (0, 1, 2, 3, None, 4, 5, 5, 6, 7), strict=False))}
RESULTS = "{o}{c}1 {o}{c}½ {o}{c}0 {o}{c}+ {o}{c}- -1 -½ -0"
GERMAN = "{o}{c}1 {o}{c}½ {o}{c}0 {o}{c}+ {o}{c}- + ½ ~"
FRENCH = "+_{o}{c} =_{o}{c} -_{o}{c} >_{o}{c} <_{o}{c} EXE = ~"
US_CHESS = "W{o} D{o} L{o} X{o} F{o} B--- H--- U---"
SPLIT = "{o};{c};1 {o};{c};½ {o};{c};0 {o};{c};+ {o};{c};- ;-;1 ;-;½ ;-;0"
GRID = "1 ½ 0 + -"


class Layout(NamedTuple):
    """`columns` holds `heading=field`; `rounds` is one field, headed by its number in `{}`."""

    columns: str
    cells: str = RESULTS
    colours: str = "wb"
    by_place: bool = False  # the rows are in final order, and cells name a row
    comma: bool = False
    diagonal: str | None = None  # of a grid


def _chess_results(headings, **options):
    fields = "number title name rating federation rounds points rank tb".split()
    if options.get("by_place"):
        fields = "rank number title name rating federation rounds points tb".split()
    columns = (f"{h}={field}" for h, field in zip(headings.split("|"), fields, strict=True))
    return Layout("|".join(columns), comma=True, **options)


SWISS = {
    "english": _chess_results("No.||Name|Rtg|FED|{}.Rd|Pts.|Rk.|TB1"),
    "final ranking": _chess_results("Rk.|SNo||Name|Rtg|FED|{}.Rd|Pts.|TB1", by_place=True),
    "spanish": _chess_results("No.||Nombre|Elo|FED|{}.Rd|Pts.|Rk.|Des 1", colours="bn"),
    "portuguese": _chess_results(
        "Rk.|Nº.Inic.||Nome|Elo|FED|{}ª Rodada|Pontos|Desp1", by_place=True, colours="bp"
    ),
    "german": _chess_results("Rg.|Snr||Name|Elo|Land|{}.Rd|Pkt.|Wtg1", by_place=True, colours="ws"),
    "dutch": _chess_results("Nr|Titel|Naam|Rating|Fed|Ronde {}|Punten|Plaats|WP", colours="wz"),
    "russian": _chess_results("№||Имя|Рейт.|Фед.|Тур {}|Очки|Место|Доп1", colours="бч"),
    "swiss-chess": Layout(
        "Nr.=rank|Teilnehmer=name|Titel=title|TWZ=rating|{}=rounds|Punkte=points|Buchh=tb",
        GERMAN,
        "WS",
        by_place=True,
    ),
    "french": Layout(
        "Pl=rank|=title|Nom=name|Elo=rating|Fede=federation|R {}=rounds|Pts=points|Bu.=tb",
        FRENCH,
        "BN",
        by_place=True,
        comma=True,
    ),
    "swiss perfect": Layout(
        "No=number|Name=name|Feder=federation|Rtg=rating|Total=points|{}=rounds",
        "{o}:W {o}:D {o}:L {o}:+ {o}:- 0:W 0:D 0:",
    ),
    "swisssys": Layout(
        "#=rank|Name=name|Rtng=rating|Rd {}=rounds|Tot=points|TBrk[M]=tb", US_CHESS, by_place=True
    ),
    "wintd": Layout(
        "No.=rank|Name=name|Rate=rating|{}=rounds|Score=points",
        "W{o} D{o} L{o} X{o} F{o} -B- -H- -U-",
        by_place=True,
    ),
    "vega": Layout(
        "N=number|NAME=name|Rtg=rating|T=title|Fed=federation|Scr=points|{}=rounds",
        "+{c}{o} ={c}{o} -{c}{o} +F{o} -F{o} +PAB =HPB --",
        "WB",
    ),
    "three columns a round": Layout(
        "Rank=rank|Name=name|Rtg=rating|{}.Rd.;;=rounds|Pts=points|BH.=tb", SPLIT, by_place=True
    ),
    "named columns a round": Layout(
        "#=number|Player=name|Opp {0};Col {0};Res {0}=rounds|Total=points",
        SPLIT.replace(";-;", ";;"),
    ),
    "two columns a round": Layout(
        "No=number|Name=name|R{0} Result;R{0} Opponent=rounds|Score=points",
        "1;{o} 0.5;{o} 0;{o} +;{o} -;{o} 1;bye 0.5;bye ;",
    ),
    "letters last": Layout(
        "No=number|Name=name|Round {}=rounds|Score=points", "{o}W {o}D {o}L {o}+ {o}- bye H -"
    ),
    "signs only": Layout(
        "No=number|Name=name|{}=rounds|Score=points", "+{o} ={o} -{o} >{o} <{o} + = 0"
    ),
    "spaced cells": Layout(
        "No=number|Name=name|Rating=rating|R{}=rounds|Pts=points",
        "{o}_{c}_1 {o}_{c}_0.5 {o}_{c}_0 {o}_{c}_+ {o}_{c}_- 1 0.5 0",
    ),
    "no numbers": Layout("Player=name|Round {}=rounds", RESULTS.replace("½", ".5")),
    "opponents by name": Layout(
        "Name=name|Round {0};Result=rounds|Total=points",
        "{name};1 {name};0.5 {name};0 {name};+ {name};- Bye;1 Bye;0.5 ;",
    ),
}
GRIDS = {
    "grid": Layout(
        "Rk.=rank|=title|Name=name|Rtg=rating|{}=rounds|Pts.=points|TB1=tb",
        GRID,
        by_place=True,
        comma=True,
        diagonal="*",
    ),
    "german grid": Layout(
        "Nr.=number|Teilnehmer=name|{}=rounds|Punkte=points|Platz=rank", GRID, diagonal="**"
    ),
    "club grid": Layout("Player=name|{}=rounds|Total=points", "1 0.5 0 + -", diagonal="X"),
    "russian grid": Layout("№=number|Участник=name|{}=rounds|Очки=points", GRID, diagonal=""),
    "french grid": Layout(
        "Pl=rank|Nom=name|Pts=points|{}=rounds", "1 = 0 + -", by_place=True, diagonal="X"
    ),
}
_NAMES = (
    *("van der Berg, Jan", "O'Neil, Seán", "Müller-Lüd, Zoë", "Li, B", "Иванов Пётр", "Ng Wei"),
    *("White, Max", "De la Rúa, J. P.", "Black, Pat", "Round, Al"),
)


def made_up(players, rounds, seed, system="swiss"):
    """An event with every kind of unplayed round, and names that are awkward to split."""
    event = generated(players, rounds, seed, system, unplayed=0.3)
    named = (
        replace(who, name=_NAMES[n // 2]) if n % 2 and n < 2 * len(_NAMES) else who
        for n, who in enumerate(event.participants)
    )
    return replace(event, participants=tuple(named))


def total(who):
    return sum(entry.points for entry in who.entries)


def printed(event, layout):
    """The rows, headings first. The tie-break column holds the start number and a half."""
    final = sorted(event.participants, key=lambda who: -total(who))
    order = final if layout.by_place else event.participants
    labels = {who.number: row for row, who in enumerate(order, 1)}
    count = event.rounds if layout.diagonal is None else len(order)
    columns = [column.rsplit("=", 1) for column in layout.columns.split("|")]

    def cell(entry):
        form = layout.cells.split()[_KINDS[entry.result]].replace("_", " ").replace("~", "")
        colour = layout.colours[entry.colour == "black"]
        name = event.participant(entry.opponent).name if entry.opponent else ""
        return form.format(o=labels.get(entry.opponent), c=colour, name=name)

    def results(who):
        if layout.diagonal is None:
            return [cell(who.entry(n + 1)) for n in range(count)]
        return [
            " ".join(cell(entry) for entry in who.entries if entry.opponent == other.number)
            or layout.diagonal
            for other in order
        ]

    def fields(who):
        point = "," if layout.comma else "."
        return {
            "number": [str(who.number)],
            "rank": [str(final.index(who) + 1)],
            "title": [who.title or ""],
            "name": [who.name],
            "rating": [str(who.rating or 0)],
            "federation": [who.federation or ""],
            "rounds": ";".join(results(who)).split(";"),
            "points": [f"{float(total(who)):g}".replace(".", point)],
            "tb": [f"{who.number}{point}5"],
        }

    headings = [
        part
        for heading, field in columns
        for n in range(count if field == "rounds" else 1)
        for part in heading.format(n + 1).split(";")
    ]
    rows = ([text for _, field in columns for text in own[field]] for own in map(fields, order))
    return [headings, *rows]


def games(event, colours=True, rounds=True):
    """What each player did, by name, so that two numberings can be compared."""

    def told(entry):
        opponent = event.participant(entry.opponent).name if entry.opponent else ""
        result = Result.PAIRING_BYE if entry.result is Result.FULL_BYE else entry.result
        return opponent, result.name, entry.colour if colours and result.is_game else None

    if not rounds:
        return {
            who.name: sorted(told(entry) for entry in who.entries if entry.opponent)
            for who in event.participants
        }
    return {
        who.name: [told(who.entry(n + 1)) for n in range(event.rounds)]
        for who in event.participants
    }
