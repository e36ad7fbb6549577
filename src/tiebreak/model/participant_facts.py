"""What can be known of a participant besides their results, and what each fact is called."""

import re
from collections.abc import Mapping
from typing import NamedTuple


class Fact(NamedTuple):
    """Its column's `heading`, and its `words` in a sentence."""

    heading: str
    words: str


# By the field of a `Participant`.
FACTS: Mapping[str, Fact] = {
    "title": Fact("Title", "title"),
    "rating": Fact("Rating", "rating"),
    "federation": Fact("Fed", "federation"),
    "sex": Fact("Sex", "sex"),
    "born": Fact("Born", "date of birth"),
    "club": Fact("Club", "club"),
    "grade": Fact("Grade", "grade"),
}


def grade_number(grade: str) -> int | None:
    """3 for `3`, `3rd`, `3b` or `Year 3`; 0 for kindergarten, and -1 for the year before it."""
    letters = re.sub(r"\W", "", grade).lower()
    if letters in ("k", "kg", "kinder", "kindergarten"):
        return 0
    if letters in ("pk", "prek", "tk", "jk"):
        return -1
    found = re.fullmatch(
        r"(?:grade|gr|g|year|yr|y|klasse)? ?(\d\d?)(?:\.0?| ?[a-z]{1,2})?(?: grade)?", grade.lower()
    )
    return int(found[1]) if found else None
