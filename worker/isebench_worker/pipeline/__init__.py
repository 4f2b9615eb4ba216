"""Compile, simulate, verify, measure. `bench.Bench` runs them in turn, without Celery."""
