"""Figures as the dashboard prints them. Reports print them too, so the rule is in `figures`."""

from isebench.figures.numbers import figure, times

__all__ = ["figure", "times"]
