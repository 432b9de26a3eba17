"""What is built on whole runs: the estimator, stability, recursive cuts, kernels and pictures."""
