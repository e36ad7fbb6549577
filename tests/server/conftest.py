import httpx
import pytest

from tests.browsing import browser, server

__all__ = ["browser", "server"]


@pytest.fixture
def api(server):
    with httpx.Client(base_url=server.url + "api/v1", timeout=90, trust_env=False) as client:
        yield client
