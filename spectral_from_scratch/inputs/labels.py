"""Which label belongs to which row: by name where the user named both sides, else by position.

A name without a label is an error. A dict needs names on the other side, unless its keys are the
row numbers.
"""

from collections.abc import Hashable, Mapping, Sequence, Sized
from typing import Any

import numpy as np

from ..stages.arrays import Labels
from ..support.phrases import count, listing
from ..support.types import Names
from ..support.warning import warn
from .containers import is_pandas, names_of


def check_labels(labels: object, n: int, *names: Names | None) -> tuple[Labels, Names]:
    """Labels as 0..k-1 in the sorted order of the given ones, and those given ones."""
    values = in_row_order(labels, n, "labels", *names)
    if isinstance(values, set | str) or not np.iterable(values):
        raise ValueError("labels must be a list with one label for each node, in the nodes' order.")
    try:
        given = np.asarray(values)
        distinct, codes = np.unique(given, return_inverse=True)
    except (TypeError, ValueError):
        raise ValueError("labels must be all numbers or all text, with none missing.") from None
    if given.shape != (n,):
        raise ValueError(f"labels has shape {given.shape}. Give one label for each of {n} nodes.")
    # Among text, numpy would make NaN the label "nan".
    among_text = given.dtype.kind == "U" and "nan" in distinct
    as_given = np.array(values, dtype=object) if among_text else given
    if (missing := (as_given != as_given) | getattr(values, "_mask", False)).any():
        raise ValueError(f"The label at row {missing.argmax()} is missing. Fill it in.")
    return codes, tuple(distinct.tolist())


def check_labelings(true: object, found: object) -> list[tuple[Labels, Names]]:
    """Two labellings of the same items. Beside a trace, the other may also name further items."""
    true_leads = not _is_run(found) and (_is_run(true) or (_is_dict(found) and not _is_dict(true)))
    lead, other = (true, found) if true_leads else (found, true)
    n, names, other_names = count_labels(lead), named_values(lead)[1], named_values(other)[1]
    if n == 0:
        raise ValueError("There are no labels to compare. Give one for each node.")
    if not (names and other_names) and count_labels(other) != n:
        raise ValueError(
            f"The two labellings differ in length: {count_labels(true)} against "
            f"{count_labels(found)}. Give each of them one label for each node."
        )
    if other_names and len(other_names) > n and not _is_run(lead):
        in_row_order(lead, len(other_names), "labels", other_names)  # says which are missing
    if is_pandas(lead) and not (other_names or is_pandas(other)):
        names = None  # the other is a plain list, so nothing is matched to the index
    return [check_labels(each, n, names) for each in (true, found)]


def count_labels(given: object) -> int:
    values = named_values(given)[0]
    return len(values) if isinstance(values, Sized) and np.iterable(values) else 0


def named_values(given: Any) -> tuple[Any, Names | None]:
    """The values of a dict, a Series or a list, or the labels of a run, and their names."""
    if _is_dict(given):
        return list(given.values()), tuple(given)
    if not _is_run(given):
        return given, names_of(given) if is_pandas(given) else None
    labels = given.get("labels") if isinstance(given, Mapping) else given.labels
    if labels is None:
        raise ValueError(
            f"This {type(given).__name__} holds no labels. Give the labels themselves."
        )
    return labels, names_of(given)


def in_row_order(given: object, n: int, what: str, *choices: Names | None) -> Any:
    """One value for each of n rows. `choices` are the rows' names, if any: first those from a
    `names` argument, which may be for show alone, and last the data's own."""
    values, keys = named_values(given)
    known = set(keys or ())
    names = next((each for each in choices if each and not known.isdisjoint(each)), None)
    names = names or (choices[-1] if choices else None)
    if names is None and _is_dict(given):
        if known != set(range(n)):
            raise ValueError(
                f"{what} is a dict by name, but the {count(n, 'row')} that it goes with have no "
                "names. Give a trace, a graph or a frame that has them, or a list in row order."
            )
        names = tuple(range(n))
    if keys is None or names is None or (not _is_dict(given) and _unrelated(keys, names)):
        if is_pandas(given) and choices and _are_shuffled_row_numbers(keys or names or ()):
            to_dict = "to_dict()" if values.ndim == 1 else 'T.to_dict("list")'
            by_name = "sort_index()" if keys and names else to_dict
            warn(_AMBIGUOUS.format(what, by_name))
        return values
    if keys == names:
        return values
    places = places_by_name(keys, names, what, _without_names(given, what))
    return values.iloc[places] if is_pandas(values) else [values[place] for place in places]


_AMBIGUOUS = (
    "{0} goes by position. But either its index or the names of the rows are the row numbers in "
    "another order, as after sorting a frame. Say which you mean: {0}.{1} goes by name, and "
    "{0}.to_numpy() by position."
)


def _is_run(given: object) -> bool:
    """A trace, or anything else that has labels, stands for them."""
    if isinstance(given, Mapping):
        return hasattr(given, "settings") or np.ndim(given.get("labels", 0)) > 0
    return hasattr(given, "labels") and not is_pandas(given)


def _is_dict(given: object) -> bool:
    return isinstance(given, Mapping) and not _is_run(given)


def _are_whole(names: Names) -> bool:
    return all(isinstance(name, int | np.integer) for name in names)


def _are_shuffled_row_numbers(names: Names) -> bool:
    rows = range(len(names))
    return _are_whole(names) and names != tuple(rows) and set(names) == set(rows)


def _unrelated(keys: Names, names: Names) -> bool:
    """Row numbers, as filtering a frame leaves them, are no names for rows that go by text."""
    one_is_numbered = _are_whole(keys) != _are_whole(names)
    return (
        one_is_numbered and {*map(str, keys)}.isdisjoint(map(str, names)) and not {*keys} & {*names}
    )


def _without_names(given: Any, what: str) -> str:
    """How to write the values alone. A list of a trace, a dict or a frame would hold its keys."""
    if _is_run(given):
        return f"{what}.labels"
    if _is_dict(given):
        return f"list({what}.values())"
    return f"list({what})" if given.ndim == 1 else f"{what}.to_numpy()"


def places_by_name(keys: Names, names: Sequence[Hashable], what: str, unnamed: str) -> list[int]:
    """Where each name is among the keys. `unnamed` is how the caller would go by position."""
    place = {key: i for i, key in enumerate(keys)}
    by_position = f"To go by position, pass {unnamed}."
    if len(place) < len(keys):
        twice = next(key for i, key in enumerate(keys) if place[key] != i)
        raise ValueError(f"{what} has two entries for {twice!r}. Keep one. {by_position}")
    if missing := [name for name in names if name not in place]:
        raise ValueError(
            f"{what} is matched by name, and has no entry for {listing(missing, repr, 3)}. Its "
            f"own names are {listing(keys, repr, 3)}. Add what is missing, or spell the names "
            f"alike. {by_position}"
        )
    return [place[name] for name in names]
