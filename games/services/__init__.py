"""The business logic of games. Services make the decisions, and submit their writes to the writer."""
