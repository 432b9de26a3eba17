"""pandas, standardized columns, and a sigma that is read from the data."""

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.metrics import pairwise_distances


def program(X, k):
    table = pd.DataFrame(X)
    table = (table - table.mean()) / table.std()
    distances = pd.DataFrame(pairwise_distances(table))
    similarity = np.exp(-(distances**2) / (2 * distances.stack().median() ** 2))
    walk = similarity.div(similarity.sum(axis=1), axis=0)
    values, vectors = np.linalg.eig(walk)
    features = pd.DataFrame(vectors.real)[pd.Series(values.real).nlargest(k).index]
    table["cluster"] = KMeans(k, n_init=2).fit_predict(features)
    return table["cluster"]
