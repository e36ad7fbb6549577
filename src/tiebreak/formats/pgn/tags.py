"""Finds the tag pairs of each game, holding only a window of the file in memory."""

import io
import re
from collections.abc import Iterator
from functools import lru_cache

from tiebreak.formats.game_lists.leftovers import tells_of_games, unread_lines
from tiebreak.formats.game_lists.typed_lines import LONGEST_LINE
from tiebreak.formats.pgn.moves import excerpt
from tiebreak.formats.source import Source
from tiebreak.model.decoding import encoding_refused
from tiebreak.model.messages import Message, Place

WINDOW = 1 << 18  # characters held beyond each token, which is also the longest comment
MOST_TAGS = 500  # of one game

# A comment ends at the first `}`, and a `{` in it is text. But one that holds a `{` and the start
# of another game was never closed.
_IN_COMMENT = r"(?:[^{}\n\[]++|\n(?![ \t]*+\n\s*+\[)|\[(?!(?i:event)\s))*+"
_COMMENT = rf"\{{(?:[^{{}}]*+|{_IN_COMMENT}(?:\{{{_IN_COMMENT}){{1,8}}+)\}}"
_TOKEN = re.compile(
    # A value with its escapes; failing that, one whose writer did not escape its quotes.
    r"""\[\s*+(?P<tag>\w{1,60}+)\s*+
          (?:"(?P<value>(?:[^"\\\n]{1,1000}+|\\.){0,50}+)"|"(?P<raw>.{0,1000}?)"
            |"(?P<wrapped>[^"\n\[\]]{0,200}+\n[^"\n\[\]]{0,200}+)")
          \s*+\][ \t]*+\n?"""
    rf"""|(?P<aside>[\s\ufeff\x1a]++|{_COMMENT}|[;%].*+)
    |(?P<broken>\[[ \t]*+(?i:white|black|result|round)\w*+[^\n\[]{{0,60}})
    |(?P<moves>[^\[{{](?:[^\[{{;%]++|{_COMMENT}|;.*+\n|(?<!\n)%)*+)
    |[\[{{]++""",
    re.VERBOSE,
)
# A game's tags as programs export them, and the first sign of its moves.
_EXPORTED = re.compile(r'(?:\[\w{1,60}+ "[^"\\\n]{0,1000}+"\]\n){3,100}+\n(?=[\d*])')
_FIRST_MOVE = re.compile(r"\*|1\.")  # how the moves of a board without players begin
_ESCAPE = re.compile(r'\\(["\\])')
_DECISIVE = ("white", "black", "result", "round")

TaggedGame = tuple[int, dict[str, str], str]  # line, tags by lower-case name, and `excerpt`


def tagged_games(source: Source, problems: list[Message]) -> Iterator[TaggedGame]:
    """Each game. Bytes that are not UTF-8 come as surrogates; faults are added to `problems`.

    A brace that is never closed is passed over, so that it cannot swallow the games after it.
    """
    tags: dict[str, str] = {}
    moves: str | None = None
    unread: list[int] = []
    text, at, line, first_line, after_gap = "", 0, 1, 0, False
    for piece in _pieces(source):
        text, at = text[at:] + piece, 0
        end = len(text) - WINDOW if piece else len(text)
        while at < end:
            start = at
            if (moves is not None or not tags) and (whole := _exported_game(text, at)):
                if tags:
                    yield first_line, tags, moves or ""
                first_line, (tags, moves, at) = line, whole
            elif not (token := _TOKEN.match(text, at)):
                break
            else:
                at = token.end()
                if token["tag"]:
                    name = token["tag"].lower()
                    if moves is not None or (name in tags and _starts_game(name, tags, after_gap)):
                        if tags:
                            yield first_line, tags, moves or ""
                        tags, moves = {}, None
                    first_line, after_gap = first_line if tags else line, False
                    _add_tag(tags, token, source, line, problems)
                elif token["moves"] and moves is None and (stray := _stray_line(token[0])):
                    at = start + len(stray)
                    unread.append(line)
                elif token["moves"]:
                    if moves is None and (
                        "white" in tags or "black" in tags or _FIRST_MOVE.match(token[0])
                    ):
                        moves = excerpt(text, start, at)
                elif token["broken"]:
                    told = (
                        "the tag {tag!r} is not whole. "
                        'Write it like [White "Name"], or check that the file is not cut short.'
                    )
                    raise source.refusal("tag-broken", told, line, tag=token["broken"].strip())
                else:
                    after_gap = True
            line += text.count("\n", start, at)
    if tags:
        yield first_line, tags, moves or ""
    if unread:
        source.notes.append(unread_lines(unread))


def _stray_line(text: str) -> str:
    """The first line, if it tells of games in another way than PGN does."""
    line = text[:LONGEST_LINE].partition("\n")[0]
    return line if line[0].isalpha() and tells_of_games(line) else ""


def _exported_game(text: str, at: int) -> tuple[dict[str, str], str, int] | None:
    """The tags, moves and end of a game in plain export format, found without walking its moves."""
    found = _EXPORTED.match(text, at)
    if not found:
        return None
    parts, start = found[0].split('"'), found.end()
    tags = dict(zip(_names("".join(parts[::2])), parts[1::2], strict=True))
    # The next quote is a tag's, so the search for a line that opens one need go no further.
    end = text.find("\n[", start, max(start, text.find('"', start))) + 1
    if not end or text[end - 2] != "\n" or 2 * len(tags) + 1 != len(parts):
        return None
    if text.rfind("{", start, end) > text.rfind("}", start, end):
        return None
    return tags, excerpt(text, start, end), end


@lru_cache(maxsize=256)
def _names(without_values: str) -> list[str]:
    return re.findall(r"\w+", without_values.lower())


def _add_tag(
    tags: dict[str, str], token: re.Match[str], source: Source, line: int, problems: list[Message]
) -> None:
    name = token["tag"].lower()
    value = token["value"] or token["raw"] or " ".join((token["wrapped"] or "").split())
    value = _ESCAPE.sub(r"\1", value) if "\\" in value else value
    if tags.setdefault(name, value) != value and name in _DECISIVE:
        told, at = "the game has two {tag} tags. Remove one.", Place(source.name, line)
        problems.append(Message("tag-twice", told, at=at, tag=token["tag"]))
    if len(tags) > MOST_TAGS:
        told = "the game is past the limit of {most} tags. Check that this is PGN."
        raise source.refusal("too-many-tags", told, line, most=MOST_TAGS)


def _starts_game(repeated: str, tags: dict[str, str], after_gap: bool) -> bool:
    """Where there are no moves, only a tag that comes again parts one game from the next."""
    named = "white" in tags and "black" in tags
    return named and (after_gap or repeated in ("white", "black", next(iter(tags))))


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
