"""Names and numbers, cut short to fit into a picture."""

from collections import Counter
from collections.abc import Mapping

from .markup import head, width


def short_name(name: str, columns: int) -> str:
    """A long name keeps both its ends, since names often differ at only one of them."""
    if width(name) <= columns:
        return name
    end = head(name[::-1], columns // 3)[::-1]
    return f"{head(name, columns - 1 - width(end))}…{end}"


def short_names(names: Mapping[int, str], columns: int) -> dict[int, str]:
    """The same for many. Those that would then look equal get their numbers.

    >>> short_names({0: "Physics building A", 1: "Physics building B", 2: "Zoo"}, 9)
    {0: 'Physi…g A', 1: 'Physi…g B', 2: 'Zoo'}
    >>> short_names({4: "north 1 of the campus", 7: "north 2 of the campus"}, 9)
    {4: 'north …#4', 7: 'north …#7'}
    """
    cut = {i: short_name(name, columns) for i, name in names.items()}
    uses = Counter(cut.values())
    return {
        i: text if uses[text] == 1 else f"{head(names[i], columns - 2 - len(str(i)))}…#{i}"
        for i, text in cut.items()
    }


def short_number(value: float, digits: int = 3) -> str:
    """A number to so many significant digits, with a true minus sign.

    >>> short_number(-0.0), short_number(-0.45244), short_number(1250.0), short_number(4e-7)
    ('0', '−0.452', '1250', '4e−7')
    """
    form = ".0f" if 100 <= abs(value) < 1e6 and digits < 4 else f".{digits}g"
    text = format(float(value) + 0.0, form)  # adding 0.0 turns -0.0 into 0.0
    return text.replace("e-0", "e-").replace("e+0", "e").replace("e+", "e").replace("-", "−")
