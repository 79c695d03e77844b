"""Read-only queries that turn the tallies into the figures that pages and the API show."""
