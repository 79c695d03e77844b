"""The plumbing that all WebSockets share. Each feature has its own consumer, in a `consumers.py`."""
