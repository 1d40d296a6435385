import runpy

import pytest


@pytest.fixture(scope="session")
def referee(reference_data):
    """The names of an independent solver, which is not part of the project."""
    return runpy.run_path(str(reference_data / "complexity" / "referee.py"))
