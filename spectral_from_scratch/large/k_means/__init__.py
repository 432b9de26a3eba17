"""k-means for large inputs. lloyd.py has what the three kinds share.

many_rows.py      serves the iterative solver, and tries the starts on a sample.
many_clusters.py  serves a dense run of over 400 nodes, and gives the plain stage's result.
many_columns.py   serves a user who calls kmeans on wide or sparse rows.
"""
