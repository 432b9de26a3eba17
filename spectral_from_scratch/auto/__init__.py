"""The rules behind graph="auto", k="auto", method="auto", and the default sigma and epsilon.

They are ours, not the textbook's. docs/defaults.md has an overview and the measured results.
"""
