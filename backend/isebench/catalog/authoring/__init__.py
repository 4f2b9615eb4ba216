"""A plug-in as its author works on it: places to start, its files, and the runs that show it."""
