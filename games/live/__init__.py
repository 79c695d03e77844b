"""Sockets, and the topics that tell them of a change."""
