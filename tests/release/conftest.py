import pytest

from tests.support import skip_outside_ci
from tools.against_release.release import NoReleaseError, installed


@pytest.fixture(scope="session")
def release():
    try:
        return installed()
    except NoReleaseError as error:
        skip_outside_ci(str(error))
