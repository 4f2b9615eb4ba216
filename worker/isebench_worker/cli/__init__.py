"""The `isebench` command. Each command imports what it needs late, so that `run` starts fast."""
