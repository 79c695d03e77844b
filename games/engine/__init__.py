"""The game itself, in plain Python: nothing here imports Django."""
