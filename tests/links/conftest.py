import pytest

from tests.replaying import sites

__all__ = ["sites"]


@pytest.fixture(autouse=True)
def _never_the_real_sites(sites):
    pass
