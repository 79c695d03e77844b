"""Keeps the tallies, the running totals from which all statistics are read."""
