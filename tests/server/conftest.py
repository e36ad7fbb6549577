import httpx
import pytest

from tests.browsing import browser, visit
from tools.serving import served

__all__ = ["browser", "visit"]


@pytest.fixture(scope="session")
def server():
    with served() as running:
        yield running


@pytest.fixture
def api(server):
    with httpx.Client(base_url=server.url + "api/v1", timeout=90, trust_env=False) as client:
        yield client
