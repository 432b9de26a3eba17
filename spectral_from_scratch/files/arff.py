"""Weka's ARFF files: a table whose columns are declared above it."""

import io
import re

from .header import Top
from .opening import parsing, require
from .table import Table
from .text import Layout, split_lines
from .text_table import TextTable

ARFF_START = re.compile(r"(?i)(%.*\n|\s)*@relation\b")


def read_arff(text: str) -> Table:
    """scipy reads the declarations, and only the numeric columns count as numbers.

    The rows are read as any table's are. scipy would name no line in an error, refuse text that
    is not ASCII, and drop a row's extra cells.
    """
    top = re.split(r"(?im)^[ \t]*@data\b", text, maxsplit=1)[0]
    # scipy takes no column of free text, no line that begins with a space, and no "name".
    declared = re.sub(r"(?m)^[ \t]+", "", re.sub(r"(?im)\sstring[ \t]*$", " {text}", top))
    declared = re.sub(r'(?im)^(@attribute\s+)"(.*?)"', r"\1'\2'", declared)
    with parsing("ARFF"):
        _, columns = require("scipy.io.arff", "ARFF").loadarff(io.StringIO(declared + "@data\n"))
    layout = Layout(decimal=".", header=True, skip_rows=top.count("\n") + 1, comments="%")
    lines = split_lines(text, layout)
    if lines.texts[0].lstrip().startswith("{"):
        raise ValueError("this is sparse ARFF, which is not read. Save it with every value.")
    if re.search(r"(?m)(^|[,\t])\s*'", text[len(top) :]):
        lines = lines._replace(quote="'")
    table = TextTable(Top(len(columns.names()), columns.names(), lines), layout)
    table.numeric = [c for c in table.filled if columns.types()[c] == "numeric"]
    return table
