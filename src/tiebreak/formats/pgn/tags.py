"""Finds the tag pairs of each game, holding only a window of the file in memory."""

import io
import re
from collections.abc import Iterator

from tiebreak.formats.source import Source
from tiebreak.model.decoding import encoding_refused
from tiebreak.model.messages import Message, Place

WINDOW = 1 << 18  # characters held beyond each token, which is also the longest comment
MOST_TAGS = 500  # of one game

_COMMENT = r"\{[^{}]*+\}"
_TOKEN = re.compile(
    # A value with its escapes; failing that, one whose writer did not escape its quotes.
    r"""\[[ \t]*+(?P<tag>\w{1,60}+)[ \t]*+
          (?:"(?P<value>(?:[^"\\\n]{1,1000}+|\\.){0,50}+)"|"(?P<raw>.{0,1000}?)")
          [ \t]*+\][ \t]*+\n?"""
    rf"""|(?P<aside>[\s\ufeff\x1a]++|{_COMMENT}|[;%].*+)
    |(?P<broken>\[[ \t]*+(?i:white|black|result|round)\w*+[^\n\[]{{0,60}})
    |(?P<moves>[^\[{{](?:[^\[{{;%]++|{_COMMENT}|;.*+\n|(?<!\n)%)*+)
    |[\[{{]++""",
    re.VERBOSE,
)
_NO_MOVE = re.compile(r"(?:1\. *)?(?:1-0|0-1|1/2|½|0-0|[*+-])")
_ESCAPE = re.compile(r'\\(["\\])')
_DECISIVE = ("white", "black", "result", "round")

TaggedGame = tuple[int, dict[str, str], bool]  # line, tags by lower-case name, and has_moves


def tagged_games(source: Source, problems: list[Message]) -> Iterator[TaggedGame]:
    """Each game. Bytes that are not UTF-8 come as surrogates; faults are added to `problems`.

    A brace that is never closed is passed over, so that it cannot swallow the games after it.
    """
    tags: dict[str, str] = {}
    first_line, after_gap, has_moves = 0, False, None
    for line, token in _tokens(source):
        if token["tag"]:
            name, value = token["tag"].lower(), token["value"] or token["raw"] or ""
            if has_moves is not None or (name in tags and _starts_game(name, tags, after_gap)):
                if tags:
                    yield first_line, tags, bool(has_moves)
                tags, has_moves = {}, None
            first_line, after_gap = first_line if tags else line, False
            value = _ESCAPE.sub(r"\1", value) if "\\" in value else value
            if tags.setdefault(name, value) != value and name in _DECISIVE:
                told, at = "the game has two {tag} tags. Remove one.", Place(source.name, line)
                problems.append(Message("tag-twice", told, at=at, tag=token["tag"]))
            if len(tags) > MOST_TAGS:
                told = "the game is past the limit of {most} tags. Check that this is PGN."
                raise source.refusal("too-many-tags", told, line, most=MOST_TAGS)
        elif token["moves"]:
            if has_moves is None and ("white" in tags or "black" in tags):
                has_moves = not _NO_MOVE.match(token["moves"])
        elif token["broken"]:
            told = (
                "the tag {tag!r} is not whole. "
                'Write it like [White "Name"], or check that the file is not cut short.'
            )
            raise source.refusal("tag-broken", told, line, tag=token["broken"].strip())
        else:
            after_gap = True
    if tags:
        yield first_line, tags, bool(has_moves)


def _starts_game(repeated: str, tags: dict[str, str], after_gap: bool) -> bool:
    """Where there are no moves, only a tag that comes again parts one game from the next."""
    named = "white" in tags and "black" in tags
    return named and (after_gap or repeated in ("white", "black", next(iter(tags))))


def _tokens(source: Source) -> Iterator[tuple[int, re.Match[str]]]:
    """Each tag, comment or run of moves, with the line that it starts on."""
    text, at, line = "", 0, 1
    for piece in _pieces(source):
        text, at = text[at:] + piece, 0
        end = len(text) - WINDOW if piece else len(text)
        while at < end and (token := _TOKEN.match(text, at)):
            yield line, token
            line += text.count("\n", at, at := token.end())


def _pieces(source: Source) -> Iterator[str]:
    """The text a piece at a time, and last an empty one."""
    encoding = source.encoding or source.wide_encoding or "utf-8"
    errors = (
        "strict" if source.encoding else "replace" if source.wide_encoding else "surrogateescape"
    )
    try:
        file = io.TextIOWrapper(source.stream(), encoding, errors)
        while piece := file.read(4 * WINDOW):
            yield piece
    except (LookupError, ValueError) as error:
        raise encoding_refused(encoding, error, Place(source.name)) from None
    yield ""
