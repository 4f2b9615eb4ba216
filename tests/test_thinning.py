"""The table of what CI leaves out names tests that exist."""

import pytest

from isebench.resources import ROOT
from tools.thinning import LEFT_OUT, SAMPLED


@pytest.mark.parametrize("prefix", [*LEFT_OUT, *SAMPLED])
def test_an_entry_names_a_test_that_exists(prefix):
    path, _, test = prefix.partition("[")[0].partition("::")
    assert (ROOT / path).exists()
    assert not test or f"def {test}" in (ROOT / path).read_text()
