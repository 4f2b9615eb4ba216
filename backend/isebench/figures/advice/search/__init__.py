"""Finds the best sets of extensions without running, or even visiting, most of them."""
