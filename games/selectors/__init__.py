"""Code that only reads: finding games, and turning them into the JSON that clients see."""
