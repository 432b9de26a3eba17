"""`review`: run a whole program on small datasets, and find its first wrong stage.

Right labels can hide a slip, so the matrices are judged. recorder.py records one run, and
stage_by_stage.py analyses it, judging each stage against the program's own previous stage.
plan.py decides which runs are made, and report.py writes the result.
"""
