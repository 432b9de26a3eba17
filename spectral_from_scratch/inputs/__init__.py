"""Whatever the caller holds becomes checked arrays, and the names of their rows."""
