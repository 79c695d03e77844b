"""The only way into the database: the writer, and the batch that it hands to each job."""
