"""Guesses an 8-bit code page from the few accented words of a results file.

General detectors judge by letter frequencies, and a handful of surnames misleads them. So each
likely code page is first asked a plainer question: does it spell words that some language could?
"""

import re
from itertools import islice, pairwise

# Among equally good readings the first wins.
_LIKELY = "cp1252 cp1250 cp1251 mac_roman cp850 cp1254 cp1257 cp1253 cp866 koi8_r cp852".split()
_LATIN = (
    *("äöüßé", "àâçéèêëîïôûùüœ", "áéíóúñü", "áàâãçéêíóôõú", "àèéìíòóùúïüç", "åäöéü", "æøåé"),
    *("áðéíóúýþæö", "äöõüšž", "áčďéěíňóřšťúůýž", "áäčďéíľňóôšťúýž", "ąćęłńóśźż", "áéíóöőúüű"),
    *("čćđšž", "ăâîşţ", "çğıİöşüâ", "āčēģīķļņšūž", "ąčęėįšųūž"),
)
_CYRILLIC = "абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґўђјљњћџ"
_GREEK = "αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊϋ"
_COMMONEST = "аеиоунрсвлкя" + "αοιετςνηυρπκλάέίόήύ"
_SIGNS = "½¼¾–—‘’“”„«»°ºª´·•…€£©®×№§\xa0"
_QUOTES = "’´–—\xa0"  # the only signs that stand inside a word
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")
_SLAVIC_ENDING = re.compile("i[æè]$")  # -ić and -ič, misread
_MOST_WORDS = 300


def guess_code_page(data: bytes) -> str:
    """The name of the likeliest codec for `data`, which is not UTF-8."""
    accented = (found[0][:40] for found in _WORD.finditer(data) if not found[0].isascii())
    words = list(dict.fromkeys(islice(accented, 20 * _MOST_WORDS)))[:_MOST_WORDS]
    marks = {page: _mark([word.decode(page, "replace") for word in words]) for page in _LIKELY}
    old_mac = b"\r" in data and b"\n" not in data
    best = min(marks, key=lambda page: (marks[page], old_mac and page != "mac_roman"))
    if marks[best][0] * 3 <= len(words) or len(words) < 5:
        return best

    from charset_normalizer import from_bytes

    match = from_bytes(b" ".join(words)).best()
    return match.encoding if match and not match.encoding.startswith("utf") else best


def _mark(words: list[str]) -> tuple[int, int]:
    """Lower is better: the words that nobody would write, then the rare non-Latin letters."""
    letters = "".join(words).lower()
    rare = sum(c in _CYRILLIC + _GREEK and c not in _COMMONEST for c in letters)
    return sum(not _is_plausible(word) for word in words), rare


def _is_plausible(word: str) -> bool:
    parts = re.split(f"[{_QUOTES}]", word.strip(_SIGNS))
    return all(part.isascii() or _is_spelled(part) for part in parts)


def _is_spelled(word: str) -> bool:
    if any(a.islower() and b.isupper() and not (a + b).isascii() for a, b in pairwise(word)):
        return False
    if word[:2].isupper() and word[1:] != word[1:].upper() and "ß" not in word:
        return False
    lower = word.replace("İ", "ı").lower()
    accented = [letter for letter in lower if not letter.isascii()]
    if len(accented) == len(word) and any(set(lower) <= set(s) for s in (_CYRILLIC, _GREEK)):
        return lower[0] not in "ъыьς" and "ς" not in lower[:-1]
    if (len(word) > 2 and len(accented) == len(word)) or _SLAVIC_ENDING.search(lower):
        return False
    return any(set(accented) <= set(alphabet) for alphabet in _LATIN)
