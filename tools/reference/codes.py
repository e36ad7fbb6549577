"""Every tie-break, modifier and rulebook."""

from collections.abc import Iterator
from datetime import date

from tiebreak.engine.registry import criteria, own_meaning
from tiebreak.report.documents.catalogue import _MODIFIERS, data
from tiebreak.rules.codes import PRESETS, SHORTHANDS
from tiebreak.rules.rulebooks import RULEBOOKS, USUAL_LISTS
from tiebreak.rules.treatments import PARTS
from tools.reference.markdown import code, table


def page() -> Iterator[str]:
    """The codes of a list, then the rulebooks."""
    yield "# Tie-break codes and rulebooks"
    yield (
        "A code is `NAME[:MP|:GP][/MODIFIER]...[@RULEBOOK]`, in any letter case. `BH-C1` and\n"
        "`buchholz-cut1` both mean `BH/C1`. [The rules](../rulebooks.md) has the fine points."
    )
    yield from _tiebreaks()
    yield from _lists()
    yield from _rulebooks()


def _tiebreaks() -> Iterator[str]:
    yield "## Tie-breaks"
    yield (
        "Articles are those of FIDE's Handbook C.07 of 2026, or of US Chess's rules. Higher is\n"
        "better unless stated. Any that gives a value, and not a place, also takes `/R`."
    )
    yield table(
        ["Code", "Article", "What it counts", "Takes", "Other names"],
        (
            [
                code(each["code"]),
                each["article"],
                f"**{each['name']}.** {each['summary']}",
                code(*(modifier for modifier in each["modifiers"] if modifier != "/R")),
                code(*each["aliases"]),
            ]
            for each in data(criteria())["criteria"]
        ),
    )
    yield "## Modifiers"
    yield "\n".join(f"- {code(name)} {words}" for name, words in _MODIFIERS.values())
    yield "## Shorthands and presets"
    rows = ([code(name), code(meaning)] for name, meaning in (PRESETS | SHORTHANDS).items())
    yield table(["Typed", "Stands for"], rows)


def _lists() -> Iterator[str]:
    yield "## Default lists"
    yield "For a file that has none. Those for any rulebook are a guess, and get a warning."
    own = [(code(name), book.lists) for name, book in RULEBOOKS.items()]
    yield table(
        ["Rulebook", "Event", "List"],
        (
            [name, system, code(codes)]
            for name, lists in (*own, ("any", USUAL_LISTS))
            for system, codes in lists.items()
        ),
    )


def _rulebooks() -> Iterator[str]:
    yield "## Rulebooks"
    since = {None: "", date.min: "earlier"}
    yield table(
        ["Rulebook", "Default from", "What it is"],
        (
            [code(name), since.get(book.since, str(book.since)), book.summary]
            for name, book in RULEBOOKS.items()
        ),
    )
    yield "## Parts of a rulebook"
    yield "`NAME+PART=CHOICE` changes one choice of a rulebook, as in `fide-2009+weight=draw`."
    yield table(
        ["Rulebook", *map(code, PARTS)],
        (
            [code(name), *(choice.value for choice in book.choices.values())]
            for name, book in RULEBOOKS.items()
        ),
    )
    yield table(
        ["Choice", "Meaning"],
        (
            [code(f"{key}={choice.value}"), words]
            for key, part in PARTS.items()
            for choice, words in part.options.items()
        ),
    )
    yield "## Codes that a rulebook defines in its own way"
    yield table(
        ["Code", "Article", "What it counts"],
        (
            [code(f"{each.code}@{name}"), own.article, f"**{own.name}.** {own.summary}"]
            for name in RULEBOOKS
            for each in criteria()
            if (own := own_meaning(name, each.code))
        ),
    )
