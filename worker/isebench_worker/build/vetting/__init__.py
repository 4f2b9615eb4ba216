"""Refuses a user's RTL if it calls host code or reads files."""
