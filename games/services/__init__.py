"""What the site does with games. Services decide, and give their writes to the writer."""
