import doctest
from importlib import import_module

import pytest


@pytest.mark.parametrize(
    "name", ["distribution", "faces", "keeping", "notation", "odds", "percent", "pools"]
)
def test_the_examples_in_docstrings_hold(name):
    failed, tried = doctest.testmod(import_module(f"tableside.dice.{name}"))
    assert (failed, tried > 0) == (0, True)
