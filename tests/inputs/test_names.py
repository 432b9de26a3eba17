"""Labels and columns go by name where the user named both sides, and otherwise by position."""

import numpy as np
import pytest
from oracles import nx, pd

import spectral_from_scratch as sfs

SIDES = dict(zip("adbecf", [0, 1, 0, 1, 0, 1], strict=True))
IN_ORDER = [0, 0, 0, 1, 1, 1]


def barbell():
    return nx.Graph(["ab", "ac", "bc", "cd", "de", "df", "ef"])


@pytest.mark.parametrize("named", [dict, lambda sides: pd.Series(sides)], ids=["dict", "Series"])
def test_named_labels_follow_the_names_of_the_other_argument(named):
    labels, trace = named(SIDES), sfs.cluster_graph(barbell(), 2)
    assert sfs.score_partition(barbell(), labels).cut == sfs.cut(barbell(), labels) == 1
    assert sfs.adjusted_rand_index(labels, trace) == sfs.matched_accuracy(trace, labels) == 1
    assert sfs.score_partition(trace.W, labels, names="abcdef").cut == 1
    assert sfs.theory.ncut_trace(barbell(), labels).right == pytest.approx(2 / 7)


@pytest.mark.parametrize("unnamed", [np.array, lambda W: pd.DataFrame(W)], ids=["array", "frame"])
def test_against_unnamed_rows_a_series_goes_by_position(unnamed):
    W = unnamed(nx.to_numpy_array(barbell()))
    assert sfs.cut(W, pd.Series(SIDES)) == 5
    assert sfs.cut(W, pd.Series(IN_ORDER, index=[0, 3, 1, 4, 2, 9])) == 1
    with pytest.warns(sfs.SpectralWarning, match="goes by position"):
        assert sfs.cut(W, pd.Series(IN_ORDER, index=[0, 3, 1, 4, 2, 5])) == 1


def test_against_named_rows_an_unnamed_series_goes_by_position():
    assert sfs.cut(barbell(), pd.Series(IN_ORDER)) == 1


def test_whole_numbers_are_names_too():
    G = nx.relabel_nodes(barbell(), dict(zip("abcdef", [0, 3, 1, 4, 2, 5], strict=True)))
    labels = pd.Series(IN_ORDER, index=list(G)).sort_values(ascending=False)
    assert sfs.cut(G, labels) == 1
    by_number = pd.Series([0, 0, 1, 0, 1, 1])
    with pytest.warns(sfs.SpectralWarning, match=r"to_dict\(\) goes by name"):
        assert sfs.cut(G, by_number) == sfs.cut(G, by_number.to_numpy()) == 5
    assert sfs.cut(G, by_number.to_dict()) == 1


def test_a_dict_needs_names_on_the_other_side_unless_its_keys_are_row_numbers():
    W = nx.to_numpy_array(barbell())
    assert sfs.cut(W, {5: 1, 0: 0, 4: 1, 1: 0, 3: 1, 2: 0}) == 1
    with pytest.raises(ValueError, match="have no names"):
        sfs.cut(W, SIDES)


@pytest.mark.parametrize("use", [sfs.cut, sfs.score_partition, sfs.theory.ncut_trace])
def test_a_missing_or_repeated_name_is_an_error(use):
    with pytest.raises(ValueError, match="no entry for 'f'"):
        use(barbell(), {name: side for name, side in SIDES.items() if name != "f"})
    with pytest.raises(ValueError, match="two entries for 'a'"):
        use(barbell(), pd.Series(IN_ORDER, index=list("abcdea")))


def test_two_labellings_must_name_the_same_items():
    fewer = {name: SIDES[name] for name in "abcde"}
    for pair in [(SIDES, fewer), (fewer, SIDES)]:
        with pytest.raises(ValueError, match="no entry for 'f'"):
            sfs.adjusted_rand_index(*pair)
    part = sfs.cluster_graph(barbell().subgraph("abcde"), 2)
    assert sfs.adjusted_rand_index(SIDES, part) == 1  # as after largest_component


def test_the_columns_of_a_frame_are_matched_to_its_rows_everywhere():
    frame = nx.to_pandas_adjacency(barbell())[list("fedcba")]
    assert sfs.cut(frame, IN_ORDER) == sfs.cut(sfs.as_fractions(frame), IN_ORDER) == 1
    assert np.linalg.eigvalsh(sfs.laplacian(frame))[1] == pytest.approx(0.4384, abs=5e-5)


def test_a_trace_stands_for_its_labels_even_with_as_many_nodes_as_steps():
    n = len(sfs.cluster_graph(sfs.examples.path_graph(10), 2))
    trace = sfs.cluster_graph(sfs.examples.path_graph(n), 2)
    assert len(trace) == n and sfs.adjusted_rand_index(trace.labels, trace) == 1
