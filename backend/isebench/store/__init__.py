"""The database. It owns the state of every run, and holds the artifacts."""
