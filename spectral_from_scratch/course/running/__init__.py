"""Run a student's code: load it from a file, limit its time, and keep it from changing anything."""
