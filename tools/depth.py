"""How deep the tests go. The longest are thinned to fit in CI's time, unless TEST_ALL is set."""

import os

TEST_ALL = bool(os.environ.get("TEST_ALL"))
