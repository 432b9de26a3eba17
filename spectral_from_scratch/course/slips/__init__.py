"""The catalogue of known slips, which `check`, `compare` and `review` all read.

A cause says what went wrong in the mathematics. It never gives the line of code that is right.
"""
