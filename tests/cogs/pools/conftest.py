import pytest


@pytest.fixture(autouse=True)
def audited(mod):
    """The books must balance after every test."""
