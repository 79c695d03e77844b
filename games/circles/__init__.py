"""Private groups that play the same deals: their members, their deals, and how everyone stands."""
