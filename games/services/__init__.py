"""Everything that writes. Each write goes through games.writer."""
