"""Each test runs on `serve` and on the static site, at the size of a phone and of a desktop."""

import pytest

from tests.browsing import DESKTOP, PHONE, browser, server, site, visit
from tools.serving import hosted

__all__ = ["browser", "server", "site", "visit"]


@pytest.fixture(scope="session")
def site_url(site):
    with hosted(site) as url:
        yield url


@pytest.fixture(params=["serve", "site"])
def url(request):
    if request.param == "serve":
        return request.getfixturevalue("server").url
    return request.getfixturevalue("site_url")


@pytest.fixture(params=[PHONE, DESKTOP], ids=["phone", "desktop"])
def viewport(request):
    return request.param


@pytest.fixture
def page(visit, url, viewport):
    return visit(url, viewport)
