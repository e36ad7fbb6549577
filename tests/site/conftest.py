"""The site is built once, and each test opens it from a subfolder of a plain server."""

from tests.browsing import browser, server, site, visit

__all__ = ["browser", "server", "site", "visit"]
