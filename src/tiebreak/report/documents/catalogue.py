"""The tie-breaks and rulebooks on offer, as a document and as JSON."""

from collections.abc import Sequence

from tiebreak.analysis.explain.meanings import meaning_of
from tiebreak.engine.criterion import Tiebreak
from tiebreak.model.words import listed
from tiebreak.report.document import Block, Document, Heading, Items, Section, Table
from tiebreak.report.json_data import Data
from tiebreak.rules.rulebooks import RULEBOOKS

_MODIFIERS = {
    "C": ("/C1", "cuts the lowest term, and /C2 the two lowest."),
    "M": ("/M1", "cuts the lowest and the highest, and /M2 two of each."),
    "P": ("/P", "counts forfeits as games."),
    "F": ("/F", "builds on Fore Buchholz."),
    "L": ("/L+1", "and /L-1 move Koya's line by half a point."),
    "K": ("/K3", "sets the divisor of SSSC."),
    "U": ("/U1400", "rates the unrated for this column."),
    "W": ("/W1+1+0.4+0.6+0", "pays a win with White, with Black, the two draws, and a loss."),
    "R": ("/R", "reverses the order."),
    "S": (":GP", "and :MP choose a team's score."),
}
_TYPES = (
    "A: the results among those who are level.",
    "B: the participant's own results.",
    "C: the opponents' final results.",
    "D: what is known of the opponents before the last round.",
)


def _modifiers(tiebreak: Tiebreak) -> list[str]:
    takes = tiebreak.criterion.options + "R" * (tiebreak.kind == "value")
    return [code for letter, (code, _) in _MODIFIERS.items() if letter in takes]


def document(
    tiebreaks: Sequence[Tiebreak], whole: bool, flat: bool = False, lessons: Sequence[Block] = ()
) -> Document:
    """What each counts and when to choose it. With `flat`, one field a column, for spreadsheets."""
    if flat:
        names = ["Code", "Name", "Article", "Type", "What it counts", "When to choose it"]
        rows = [[t.code, t.name, t.article, t.type, t.summary, t.advice] for t in tiebreaks]
    else:
        names = ["Code", "Article", "Type", "What it counts, and when to choose it"]
        rows = [[t.code, t.article, t.type, f"{t.name}. {t.summary} {t.advice}"] for t in tiebreaks]
    blocks: list[Block] = [Table([Heading(name) for name in names], rows, main=True)]
    if whole:
        books = [[book.name, book.summary] for book in RULEBOOKS.values()]
        blocks += [
            Section("Types"),
            Items(_TYPES),
            Section("Modifiers"),
            Items([f"{code} {words}" for code, words in _MODIFIERS.values()]),
            Section("Rulebooks, for the whole list or for one column, as in BH/M1@fide-2024"),
            Table([Heading("Name"), Heading("What it is")], books),
        ]
    else:
        blocks.append(Items([_spellings(each) for each in tiebreaks]))
        blocks += lessons
    return Document("Tie-breaks", [("Articles", "FIDE C.07 of 2026, unless marked")], blocks)


def _spellings(tiebreak: Tiebreak) -> str:
    takes = listed(_modifiers(tiebreak), most=len(_MODIFIERS)) or "no modifiers"
    aliases = listed(tiebreak.criterion.aliases, joiner="or")
    return f"{tiebreak.criterion.code} takes {takes}." + f" Also called {aliases}." * bool(aliases)


def data(tiebreaks: Sequence[Tiebreak]) -> Data:
    """Each tie-break, and every rulebook."""
    return {
        "criteria": [
            {
                "code": each.code,
                "name": each.name,
                "article": each.article,
                "type": each.type,
                "kind": each.kind,
                "summary": each.summary,
                "advice": each.advice,
                "unfair": meaning.unfair if (meaning := meaning_of(each)) else "",
                "aliases": list(each.criterion.aliases),
                "modifiers": _modifiers(each),
                "needs": list(each.criterion.needs),
            }
            for each in tiebreaks
        ],
        "rulebooks": [{"name": book.name, "summary": book.summary} for book in RULEBOOKS.values()],
    }
