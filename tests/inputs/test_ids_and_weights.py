"""A frame is read as its file is, and a network's weights as those of its file are."""

import numpy as np
import pytest
from matplotlib import pyplot
from oracles import igraph, nx, pd

import spectral_from_scratch as sfs

X = [[0.1, 0.1], [0.9, 0.9], [0.1, 0.2], [0.9, 0.8], [0.2, 0.1], [0.8, 0.9]]
SIDES = [0, 1, 0, 1, 0, 1]
IDS = [1, 2, 3, 4, 5, 6]


def frame(**more):
    return pd.DataFrame(more).assign(x=np.array(X)[:, 0], y=np.array(X)[:, 1])


@pytest.mark.parametrize(
    "more",
    [
        {"CustomerID": IDS},
        {"Unnamed: 0": IDS, "class": [5, 5, 5, 90, 90, 90]},
        {"name": list("abcdef"), "species": list("pppqqq")},
        {"id": [1, 1, 1, 70, 70, 70]},
        {"target": [0.0, 0.0, 0.0, 9.0, 9.0, np.nan]},
    ],
)
def test_a_frame_gives_what_its_file_gives(tmp_path, more):
    frame(**more).to_csv(tmp_path / "x.csv", index=False)
    points, trace = sfs.read_points(tmp_path / "x.csv"), sfs.cluster_points(frame(**more), 2)
    assert (trace.X.tolist(), trace.labels.tolist(), trace.names) == (X, SIDES, points.names)
    assert trace.notes[:-1] == points.notes[1:] and trace.with_k(2).notes == trace.notes
    with pytest.warns(sfs.SpectralWarning, match="2 groups"):
        assert sfs.embed_points(frame(**more), 1).notes[:-1] == trace.notes
    for text in (trace.to_text(), trace.to_text(brief=True)):
        assert all(" ".join(text.split()).count(note) == 1 for note in trace.notes)


def test_the_ways_to_keep_a_column():
    df = frame(id=IDS)
    assert "rename it, or pass the frame's .to_numpy()" in sfs.cluster_points(df, 2).notes[-1]
    for kept in (df.rename(columns={"id": "rank"}), df.to_numpy()):
        assert sfs.cluster_points(kept, 2).X.shape == (6, 3)
    assert sfs.cluster_points(df[["id"]], 2).X.ravel().tolist() == IDS


def test_values_alone_leave_no_column_out():
    df = frame(a=IDS, price_index=np.array(IDS) / 7)
    assert sfs.cluster_points(df, 2).X.shape == (6, 4)


def test_an_index_names_the_points_before_a_column_does():
    trace = sfs.cluster_points(frame(id=IDS).set_axis(list("abcdef")), 2)
    assert trace.names == tuple("abcdef")
    assert trace.notes[0] == "Left out of the coordinates: column 1 ('id')."


def test_stages_and_pictures_leave_the_same_columns_out():
    with pytest.warns(sfs.SpectralWarning, match=r"column 1 \('id'\)"):
        assert np.array_equal(sfs.pairwise_distances(frame(id=IDS)), sfs.pairwise_distances(X))
    axes = sfs.plot.clusters(frame(id=IDS), [0] * 6)
    assert axes.collections[-1].get_offsets().tolist() == X
    pyplot.close("all")


def test_the_estimator_predicts_from_the_columns_that_it_used():
    model = sfs.SpectralClustering(2).fit(frame(id=IDS))
    assert (model.n_features_in_, model.feature_names_in_.tolist()) == (2, ["x", "y"])
    for new in (frame(id=IDS[::-1]), frame(), frame(label=IDS), X):
        assert model.predict(new).tolist() == SIDES
    measured = frame(id=IDS, index=[0, 1, 0, 1, 0, 0.9])  # its first rows are whole by chance
    assert sfs.SpectralClustering(2).fit(measured).predict(measured[:2]).tolist() == [0, 1]
    model.fit(frame(id=IDS).to_numpy())
    assert model.predict(frame(id=IDS)).tolist() == model.labels_.tolist()


def path(library, key, values=(1, 9, 9, 9)):
    if library == "igraph":
        return igraph.Graph([(i, i + 1) for i in range(4)], edge_attrs={key: list(values)})
    return nx.Graph((i, i + 1, {key: value}) for i, value in enumerate(values))


@pytest.mark.parametrize("library", ["networkx", "igraph"])
@pytest.mark.parametrize("key", ["weight", "Weight", "WEIGHT", "weights", "value"])
def test_the_weights_of_a_network(library, key):
    graph = path(library, key)
    trace = sfs.cluster_graph(graph, 2)
    assert trace.degrees.tolist() == sfs.laplacian(graph).diagonal().tolist() == [1, 10, 18, 18, 9]
    for result in (trace, sfs.recursive_cut(graph, 2), sfs.score_partition(graph, trace)):
        said = " ".join(result.notes).count(repr(key)), result.to_text().count(repr(key))
        assert said == ((0, 0) if key == "weight" else (1, 1))


@pytest.mark.parametrize("library", ["networkx", "igraph"])
def test_other_attributes_are_no_weights(library):
    trace = sfs.cluster_graph(path(library, "km"), 1)
    assert trace.degrees.tolist() == [1, 2, 2, 2, 1]
    assert "Left out: 'km'. To use such an attribute, name it 'weight'." in trace.notes[0]
    assert sfs.cluster_graph(path(library, "value", "abcd"), 1).notes == ()


def test_a_frame_that_was_shuffled_after_it_was_clustered():
    df = pd.DataFrame({"x": [0, 1, 2, 3, 10, 11, 12, 13], "truth": [0] * 4 + [1] * 4})
    trace, shuffled = sfs.cluster_points(df[["x"]], 2), df.sample(frac=1, random_state=0)
    truth, score = shuffled.truth, sfs.adjusted_rand_index
    for pair in [(truth, trace), (trace, truth), (truth, trace.labels), (trace.labels, truth)]:
        with pytest.warns(sfs.SpectralWarning, match=r"to_dict\(\) goes by name.*by position"):
            score(*pair)
    assert score(truth.to_dict(), trace) == score(truth.to_dict(), trace.labels) == 1
    assert score(truth, sfs.cluster_points(shuffled[["x"]], 2)) == 1
    by_position = sfs.cluster_points(shuffled[["x"]].to_numpy(), 2)
    with pytest.warns(sfs.SpectralWarning):
        assert score(truth, by_position) == 1
    assert score(truth.to_numpy(), by_position) == 1
    named = sfs.cluster_points(df[["x"]].assign(name=list("abcdefgh")), 2)
    with pytest.warns(sfs.SpectralWarning, match=r"sort_index\(\) goes by name"):
        score(truth, named)
    assert score(truth.sort_index(), named) == 1
