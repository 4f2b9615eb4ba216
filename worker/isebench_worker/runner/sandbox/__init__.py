"""Confines a process with Landlock, seccomp and resource limits. docs/sandbox.md has the rules."""

from pathlib import Path

TMPFILE = Path(__file__).with_name("tmpfile.cpp")
"""For a program that calls `tmpfile` to link, if it is to run in the sandbox."""
