"""Remedies for kernel k-means, for the table of clusters, and for one step as CSV."""

from remedy_rows import LARGE, row
from rows_of_options import allowed

LINEAR = "K = X @ X.T;"
GAUSSIAN = "K = gaussian_graph(distances, 3); kernel_kmeans(K, 2)"
PICTURE = "image = [truth]; trace = cluster_points(pixel_features(image), 2);"
GIF = "plot.kmeans_gif(trace, 'a.gif', {}).read_bytes()[:3]".format
ALONE = "W = np.pad(W, (0, 1)); labels = np.r_[truth, 0];"

# fmt: off
KERNELS = [
    row("X = X + 1e9;" + LINEAR + "kernel_kmeans(K, 2)", "X first, as <<X - X.mean(axis=0)>>",
        "X = $1; kernel_kmeans(X @ X.T, 2)"),
    row("K = gaussian_graph(distances, 1e9) + np.eye(n); kernel_kmeans(K, 2)", "a smaller sigma",
        "kernel_kmeans(gaussian_graph(distances, 3) + np.eye(n), 2)"),
    row(GAUSSIAN, "use <<K + np.eye(len(K))>>. For another graph, use <<cluster_graph>>. ... "
        "adding enough to the diagonal", "kernel_kmeans($1, 2)", "$2(K, 2)",
        "kernel_kmeans(K + 2 * np.eye(n), 2)"),
    row(LINEAR + "kernel_kmeans(K, 2, max_iter=1)", "Use a larger `<<max_iter>>`",
        "kernel_kmeans(K, 2, $1=9)"),
    row("K = X @ X.T + np.eye(n) + np.eye(n, k=1); kernel_kmeans(K, 2)",
        '<<symmetrize(K, "mean")>>. If its rows are points X, give <<X @ X.T>>',
        "kernel_kmeans($1, 2)", "kernel_kmeans($2, 2)"),
    allowed("kernel_kmeans(X @ X.T, 2, weights=?)", "truth", "12 finite numbers above 0",
            "truth + 1"),
    allowed("kernel_kmeans(X @ X.T, 2, init=?)", "X[:2]",
            "2 row numbers from <<0>> to <<11>>, or 12 labels that make 2", "[$1, $2]", "truth"),
    row(LINEAR + "kernel_kmeans(K, 2, init=[0, 11], n_init=3)",
        'Leave it out, or use <<init="k-means++">>', "kernel_kmeans(K, 2, init=[0, 11])",
        "kernel_kmeans(K, 2, $1, n_init=3)"),
    row(LINEAR + "memory(3.8e6); kernel_kmeans(K, 2)", "Use fewer points, or <<cluster_points>>",
        "kernel_kmeans(K[::3, ::3], 2).labels.repeat(3)", "$1(X, 2)", n=LARGE),
    row(LINEAR + "kernel_kmeans(K, 2, max_iter=10**9)", "Use a smaller `<<max_iter>>`",
        "kernel_kmeans(K, 2, $1=100)"),
    row(ALONE + "theory.ncut_kernel_kmeans(W, labels)", "Node <<12>> ... Drop the isolated nodes",
        "theory.ncut_kernel_kmeans(W[:$1, :$1], labels[:$1]).holds", gives="True"),
    row(PICTURE + GIF("image=image, columns=[0]"), "Leave one of them out", GIF("image=image"),
        GIF("columns=[0]"), gives="b'GIF'"),
    row("connecting_epsilon([[0, np.inf], [np.nan, 0]])", "to row 1. Fill in the distances",
        "connecting_epsilon([[0, 3], [3, 0]])", gives="3.0"),
]

TABLES = [
    *(
        row(f"labels = truth; recorded(W=W).{member}",
            "trace of <<cluster_graph>> or <<cluster_points>> ... <<score_partition(W, labels)>>",
            "$1(W, 2).sizes", "$2(X, 2).sizes", "$3.sizes", gives="[6, 6]")
        for member in ("sizes", "volumes", "clusters", "summary()")
    ),
    row("trace = kernel_kmeans(X @ X.T, 2); trace.volumes",
        "<<score_partition(W, trace).volumes>>", "$1", gives="[25, 25]"),
    *(
        row(f"trace = cluster_graph(W, 2); trace.to_csv('{step}')", "into CSV are: <<W>>, degrees",
            "np.loadtxt(trace.to_csv('$1').splitlines(), delimiter=',')", gives="W")
        for step in ("kmeans", "w")
    ),
    row("trace = cluster_graph(W, 2); M, path = trace.L, 'L.txt'; memory(1e6); trace.to_csv('L')",
        "such as <<np.savetxt(path, M[:100, :100])>>", "$1; np.loadtxt(path)",
        gives="laplacian(W)[:100, :100]", n=LARGE),
]
# fmt: on

ROWS = [*KERNELS, *TABLES]


OUT_OF_RANGE = [
    row(
        "X = np.r_[X, X[:1] + 1e170]; cluster_points(X, 2)",
        "at row <<12>>, ... drop that row",
        "cluster_points(np.delete(X, $1, axis=0), 2)",
    ),
    row(
        "X = np.c_[np.full(n, 1e170), X]; cluster_points(X, 2)",
        "column <<0>> ... rescale it",
        "X[:, $1] /= 1e170; cluster_points(X, 2)",
    ),
    row("Y = X * 1e-170; kmeans(Y, 2)", "Divide Y by that entry", "kmeans(Y / abs(Y).max(), 2)"),
    row(
        "Y = np.c_[X, X]; assign_clusters(Y, [[0], [9]])",
        "the centres have 1. Give one row",
        "assign_clusters(Y, Y[[0, -1]])",
    ),
    row(
        "update_centers(X, truth + 1, 2)",
        "a label cannot be 2. Number them 0 to 1",
        "assign_clusters(X, update_centers(X, truth, 2))",
    ),
    row(
        "W = W - 99.0 * (W == 0) * (1 - np.eye(n)); symmetric_laplacian(W)",
        "Drop the negative weights with <<threshold_graph(W, 0)>>",
        "sign_split(smallest_eigenpairs(symmetric_laplacian($1), 2)[1][:, 1])",
    ),
]
ROWS += OUT_OF_RANGE
