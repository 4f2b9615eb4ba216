"""Typed models and the rules over them: no database, no subprocess."""
