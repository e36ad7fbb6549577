"""A link in place of a file. The HTTP library is loaded only by `fetching`."""

import os
import re

_WITHOUT_SCHEME = re.compile(r"(?:\w+\.)?(?:chess-results\.com|lichess\.org)/", re.IGNORECASE)


def is_link(origin: object) -> bool:
    """Whether this is a web address. Browsers hide the scheme, but a folder may have that name."""
    if not isinstance(origin, str):
        return False
    if origin.lstrip().lower().startswith(("http://", "https://")):
        return True
    return bool(_WITHOUT_SCHEME.match(origin)) and not os.path.exists(origin)  # noqa: PTH110
