"""Anonymous players: creating, merging, exporting and deleting them, and rules that span a player's games."""
