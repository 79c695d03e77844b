"""All writes to the game tables go through here: the writer thread, and the batch that it passes to each job."""
