"""Files of arrays, which numpy and scipy read: .npy, .npz and .mat."""

import io
import math
import struct
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from typing import IO

import numpy as np
from numpy.lib.format import read_array_header_1_0, read_array_header_2_0, read_magic

from ..stages.arrays import Matrix
from ..support.phrases import listing
from .opening import check_unpacked_size, parsing, require
from .sparse import Entries, entries_of
from .table import ArrayTable, Table

Variables = Mapping[str, Matrix]  # a value may also be a sparse matrix of scipy

USUAL_NAMES = {
    "points": ("X",),
    "labels": ("y", "Y", "gnd", "label", "labels", "truth"),
    **dict.fromkeys(("edges", "bipartite", "matrix", "distances"), ("W", "A")),
}
MAT_HEADER, MAT_COMPRESSED = 128, 15  # the header's bytes, and the tag of a packed variable
MAT_FILLED_FIRST = ("cell", "struct", "object", "char")  # scipy fills these before it reads them


def read_npy(data: bytes) -> Table:
    """One array, as numpy.save wrote it. Its size is checked before numpy allocates it."""
    with parsing("a .npy array of numbers"):
        shape, dtype = _npy_header(io.BytesIO(data))
        check_unpacked_size(math.prod(shape) * dtype.itemsize)
        array = np.load(io.BytesIO(data), allow_pickle=False)
    return ArrayTable(array)


def _npy_header(file: IO[bytes]) -> tuple[tuple[int, ...], np.dtype[np.generic]]:
    read = read_array_header_1_0 if read_magic(file)[0] == 1 else read_array_header_2_0
    shape, _, dtype = read(file)
    return tuple(map(abs, shape)), dtype


def read_npz(data: bytes, variable: str | None, kinds: tuple[str, ...]) -> Table | Entries:
    """What scipy.sparse.save_npz wrote, or one of the arrays that numpy.savez did."""
    form = "a .npz file of numpy or scipy"
    with parsing(form), zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members):
            raise ValueError("it is packed in another way")  # zipfile would unpack without a limit
        headers = {m.filename.removesuffix(".npy"): _npy_header(archive.open(m)) for m in members}
    check_unpacked_size(sum(member.file_size for member in members))
    check_unpacked_size(sum(math.prod(shape) * dtype.itemsize for shape, dtype in headers.values()))
    if variable is None and {"format", "shape", "data"} <= headers.keys():
        with parsing(form):
            matrix = require("scipy.sparse", "a sparse .npz file").load_npz(io.BytesIO(data))
        return entries_of(matrix)
    with parsing(form), np.load(io.BytesIO(data), allow_pickle=False) as arrays:
        found = {  # an array of objects is listed by its shape, and never unpickled
            name: np.broadcast_to(np.array(None), shape) if dtype.hasobject else arrays[name]
            for name, (shape, dtype) in headers.items()
        }
    return _choose_variable(found, variable, kinds)


def read_mat(data: bytes, variable: str | None, kinds: tuple[str, ...]) -> Table | Entries:
    """One of the variables, or a field of a struct, such as SuiteSparse's Problem.A."""
    scipy_io = require("scipy.io", "a .mat file")
    with parsing("a .mat file of version 7 or earlier"):
        if scipy_io.matlab.matfile_version(io.BytesIO(data))[0] == 1:  # version 4 is never packed
            _check_packed_variables(data)
        declared = scipy_io.whosmat(io.BytesIO(data))
        shapes = [shape for _, shape, kind in declared if kind in MAT_FILLED_FIRST]
        check_unpacked_size(8 * sum(map(math.prod, shapes)))
        found = dict(_fields(scipy_io.loadmat(io.BytesIO(data))))
    return _choose_variable(found, variable, kinds)


def _check_packed_variables(data: bytes) -> None:
    """Add up the unpacked sizes. scipy cannot tell the size of a variable without loading it."""
    tag = struct.Struct("<II" if data[MAT_HEADER - 2 : MAT_HEADER] == b"IM" else ">II")
    size, start = 0, MAT_HEADER
    while start + tag.size <= len(data):
        kind, length = tag.unpack_from(data, start)
        start, end = start + tag.size, min(start + tag.size + length, len(data))
        if kind == MAT_COMPRESSED:
            stream = zlib.decompressobj()
            for at in range(start, end, 1024):  # each piece unpacks to 1 MB at most
                size += len(stream.decompress(data[at : min(at + 1024, end)]))
                check_unpacked_size(size)
        elif not length:
            break  # scipy stops here too
        start = end


def _fields(variables: Variables, prefix: str = "") -> Iterator[tuple[str, Matrix]]:
    """Each array with its name. The field A of the struct Problem is named Problem.A."""
    for name, value in variables.items():
        if name.startswith("_") or not hasattr(value, "dtype"):
            continue
        if value.dtype.names and value.size == 1:
            fields = {field: value[field].item() for field in value.dtype.names}
            yield from _fields(fields, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def _choose_variable(
    found: Variables, variable: str | None, kinds: tuple[str, ...]
) -> Table | Entries:
    """The variable asked for, or the only likely one."""
    if variable is None and len(likely := _likely(found, kinds)) == 1:
        variable = likely[0]
    if variable is None or variable not in found:
        shapes = listing([f"{name!r} {value.shape}" for name, value in found.items()], most=12)
        remedy = "Pick one with `variable`."
        if not found or kinds == ("labels",):
            remedy = f"Save the {'labels under the name y' if found else 'matrix in it'}."
        raise ValueError(f"the file holds {shapes or 'nothing'}. {remedy}")
    note = f"Used the variable {variable!r}."
    if others := [name for name in found if name != variable]:
        note += f" Left out: {listing(others, repr)}."
    value = found[variable]
    if hasattr(value, "tocoo"):
        return entries_of(value)._replace(notes=(note,))
    table = ArrayTable(value.T if value.ndim == 2 and len(value) == 1 else value)
    table.notes.append(note)
    return table


def _likely(found: Variables, kinds: tuple[str, ...]) -> list[str]:
    """Prefer a usual name to any other matrix, and a variable to the field of a struct."""
    usual = {name for kind in kinds for name in USUAL_NAMES[kind]}
    numeric = [name for name, value in found.items() if value.dtype.kind in "biufc"]
    matrices = [name for name in numeric if sum(side > 1 for side in found[name].shape) > 1]
    pool = numeric if kinds == ("labels",) else matrices
    return (
        [name for name in pool if name in usual]
        or [name for name in matrices if "." not in name]
        or [name for name in pool if name.rpartition(".")[2] in usual]
        or matrices
        or list(found)
    )
