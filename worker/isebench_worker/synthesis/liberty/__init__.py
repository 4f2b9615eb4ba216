"""Reads Liberty files, in programs of their own, since the parser loads SymPy."""
