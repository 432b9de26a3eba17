"""What an instructor hands out: an assignment with its key, and pencil-and-paper problems."""
