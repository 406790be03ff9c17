"""Small files of each format, built in code."""

import pytest
from rig.office import Office
from rig.pdf import Pdf


@pytest.fixture(scope="session")
def pdf():
    return Pdf


@pytest.fixture(scope="session")
def office():
    return Office
