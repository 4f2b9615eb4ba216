"""Confines a process with Landlock, seccomp and resource limits. docs/sandbox.md has the rules."""
