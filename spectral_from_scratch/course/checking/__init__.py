"""The exercises, and `check`, which tries one function on the inputs of its exercise."""
