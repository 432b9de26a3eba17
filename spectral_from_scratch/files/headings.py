"""What the usual column headings mean."""

import re
from collections.abc import Sequence

_NODE = "node|vertex|id|name|user|person|author|character|protein|gene|team|city|item|page"
_NUMBERED = "s|sl|sr|serial|roll|row|id|record|case|sample|student|customer|patient|subject"
MEANINGS = {
    "source": rf"(source|src|from|start|origin|sender|tail)( ?({_NODE}))*"
    rf"|({_NODE})+ ?(1|a|from)|u|i",
    "target": rf"(target|tgt|dst|dest|destination|to|end|receiver|recipient|head)( ?({_NODE}))*"
    rf"|({_NODE})+ ?(2|b|to)|v|j",
    "weight": r"(\w+ )?weights?|w|wt|value|count|strength|similarity|affinity|frequency|freq",
    "name": r"(\w+ )*(id|name)|ids|names|idx|index|no|nr|row|node|vertex|point|sample|unnamed 0|"
    rf"|({_NUMBERED}) ?(no|nr|num|number)|subject|participant|respondent",
    "label": r"(\w+ )?(label|class|cluster|group|category|community)( id)?"
    r"|labels|target|species|(ground )?truth|y true",
    "coordinate": r"[xyz] ?\d*|lat|lon|latitude|longitude",
}


def is_heading_for(heading: str, meaning: str) -> bool:
    """Whether a heading is a usual word for a source, target, weight, name, label or coordinate.

    >>> is_heading_for("FromNodeId", "source"), is_heading_for("width", "name")
    (True, False)
    >>> is_heading_for("customer_ID", "name")
    True
    """
    return re.fullmatch(MEANINGS[meaning], _words(heading)) is not None


def _words(heading: str) -> str:
    """The heading as small words with spaces between them: FromNodeId is "from node id"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)
    return " ".join(re.findall(r"[^\W_]+", spaced)).lower()


def count_usual_headings(cells: Sequence[str]) -> int:
    usual = re.compile("|".join(MEANINGS.values()))
    return sum(usual.fullmatch(_words(cell)) is not None for cell in cells if cell)
