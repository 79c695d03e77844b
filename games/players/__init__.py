"""Who plays: anonymous players, what proves them, and how they come, join and go."""
