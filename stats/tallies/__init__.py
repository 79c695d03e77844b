"""The sums behind every figure: what a game adds, applying it, and recounting."""
