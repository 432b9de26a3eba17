"""A header and its rows agree in width, and a first row that could be either is a question."""

import itertools

import pytest

import spectral_from_scratch as sfs

GENES = "g1,1,2,3,4 / g2,1,2,3,5 / g3,9,8,7,6 / g4,9,8,7,5"
PLACES = "Oslo,1,9 / Bern,4,2 / Rome,8,3"
TRIANGLE = [[0, 5, 9], [5, 0, 7], [9, 7, 0]]


@pytest.fixture
def saved(tmp_path):
    def saved(text):
        (tmp_path / "f.txt").write_text(text.replace(" / ", "\n") + "\n", encoding="utf-8")
        return tmp_path / "f.txt"

    return saved


@pytest.mark.parametrize(
    ("first", "rows"),
    [
        ("gene,0,30,60,120", GENES),
        ("probe,0.5,1,2,4", GENES),
        ("Gene,7,3,9,1", GENES),
        (",10,20,40,80", GENES),
        ("Ort,2020,2019", PLACES),
        ("dose,5,10", PLACES),
        ("City,5,10", PLACES),
        ("Jahr,2020", "Oslo,1 / Bern,4 / Rome,8"),
        ("Ort,2019,2020", "Oslo,1500,3100 / Bern,2400,1800 / Rome,900,7000"),
        ("Time,0,5,10", "Ada,3,9,4 / Bob,7,1,8 / Cy,2,2,6"),
        ("Wavelength,400,500,650", "Oak,0.1,0.5,0.2 / Elm,0.3,0.2,0.9"),
        ("0,1,2", "5,3,9 / 4,4,8 / 1,7,2 / 9,9,1"),
        ("400,410,425", "0.1,0.5,0.2 / 0.3,0.2,0.1 / 0.4,0.9,0.8"),
        ("400.5,410.5,425", "0.1,0.5,0.2 / 0.3,0.2,0.1 / 0.4,0.9,0.8"),
        ("10,20,30,40", "15,3,9,50 / 44,4,8,1 / 1,70,2,33 / 9,9,61,2"),
    ],
)
def test_numbers_that_may_be_headings_are_a_question(saved, first, rows):
    path, n = saved(f"{first} / {rows}"), rows.count(" / ") + 1
    with pytest.raises(ValueError, match="line 1.*header=True or header=False"):
        sfs.read_points(path)
    assert len(sfs.read_points(path, header=True).X) == n
    assert len(sfs.read_points(path, header=False).X) == n + 1


@pytest.mark.parametrize(
    "rows",
    [
        GENES,
        PLACES,
        "1,2,3 / 4,5,6 / 7,8,9 / 10,11,12",
        "0,1 / 5,3 / 4,4 / 9,9",
        "1.0,2.0,3.0 / 1.1,2.1,3.1 / 8.5,9.5,7.5 / 8.6,9.6,7.6",
        "a,1990,2010 / b,1985,2001 / c,1950,1999",
    ],
)
def test_ordinary_first_rows_are_data(saved, rows):
    assert len(sfs.read_points(saved(rows)).X) == rows.count(" / ") + 1


@pytest.mark.parametrize(
    "header",
    [
        *("name,2019年收入,2020年收入", "城市,2019年,2020年", "who,1st,2nd", "who,10mg,size"),
        *(
            "My data",
            "name,24 h,48 h",
            "name,age,2020",
            "p,q",
            "My data / who,p,q",
            "Survey, May / who,p,q",
        ),
    ],
)
def test_headers_above_names(saved, header):
    points = sfs.read_points(saved(f"{header} / {PLACES}"))
    assert (points.names, points.X[0].tolist()) == (("Oslo", "Bern", "Rome"), [1, 9])


@pytest.mark.parametrize(
    "top", ["My data", "Some data of mine", "Survey, May", "Exported:,2024", "May,June / "]
)
def test_a_title_passes(saved, top):
    assert sfs.read_points(saved(f"{top} / 7,2,3,1 / 4,9,6,2")).X.shape == (2, 4)


def test_a_point_may_be_named_like_a_heading(saved):
    assert sfs.read_points(saved("name,x,y / point,1,2 / line,3,4")).names == ("point", "line")


def test_headings_with_spaces_between_tabs(saved):
    points = sfs.read_points(saved("sample id\tleaf length\tmass / 7\t1.5\t2 / 9\t2.5\t3"))
    assert (points.names, points.columns) == ((7, 9), ("leaf length", "mass"))


@pytest.mark.parametrize("read", [sfs.read_points, sfs.read_graph, sfs.read_labels])
@pytest.mark.parametrize(
    ("text", "line", "cells", "width"),
    [
        ("x,y / 1,5,2,5 / 3,5,4,5 / 8,1,9,2", 1, 2, 4),
        ("x, y / 1,5,2,5 / 3,5,4,5 / 8,1,9,2", 1, 2, 4),
        ("x y / 1 5 2 5 / 3 5 4 5", 1, 2, 4),
        ("mass\tsize / 1\t5\t2\t5 / 3\t5\t4\t5", 1, 2, 4),
        ("mass;size;age / 1;5 / 3;5", 1, 3, 2),
        ("My data / name,x,y,z / b,1,4 / c,2,5", 2, 4, 3),
        ("name,x / a,1,5 / b,2,5", 1, 2, 3),
        ("id,label / a,p,2019 / b,p,2020", 1, 2, 3),
        ("source,target / 1,2,5 / 1,3,7 / 2,3,9", 1, 2, 3),
        ("source,target,weight / a,b / b,c", 1, 3, 2),
    ],
)
def test_a_header_of_another_width_is_refused(saved, read, text, line, cells, width):
    message = f"line {line}, .* has {cells} cells, and the rows below it have {width}"
    for options in [{}] if read is sfs.read_labels else [{}, {"header": True}]:
        with pytest.raises(ValueError, match=message):
            read(saved(text), **options)


def test_each_remedy_for_another_width(saved):
    rows = " / 1,5,2,5 / 3,5,4,5"
    with pytest.raises(ValueError, match="each column one heading.*semicolons.*skip_rows=1"):
        sfs.read_points(saved("x,y" + rows))
    assert sfs.read_points(saved("x,y" + rows), skip_rows=1).X.shape == (2, 4)
    assert sfs.read_points(saved("x,y,z,t" + rows)).X.shape == (2, 4)
    assert sfs.read_points(saved("x;y / 1,5;2,5 / 3,5;4,5")).X[0].tolist() == [1.5, 2.5]


@pytest.mark.parametrize("header", ["source,target", "who,whom"])
@pytest.mark.parametrize("rows", ["a,b,5 / b,c,7 / c,a,9", "1,2,5 / 2,3,7 / 3,1,9"])
def test_a_short_header_above_edges_is_not_taken_for_that_of_r(saved, header, rows):
    for options in ({}, {"header": True}, {"columns": header}):
        with pytest.raises(ValueError, match="2 cells, and the rows below it have 3"):
            sfs.read_graph(saved(f"{header} / {rows}"), **options)
    assert sfs.read_graph(saved(f"{header},weight / {rows}")).W.tolist() == TRIANGLE
    assert sfs.read_graph(saved(f"{header} / {rows}"), kind="edges", skip_rows=1).W.sum() == 42


@pytest.mark.parametrize(
    "text",
    [
        '"from" "to" "weight" / "1" 1 2 5 / "2" 2 3 7 / "3" 3 1 9',
        '"from" "to" "weight" / "1" "a" "b" 5 / "2" "b" "c" 7 / "3" "c" "a" 9',
        "from to weight / 1 a b 5 / 2 b c 7 / 3 c a 9",
        "a b c / a 0 5 9 / b 5 0 7 / c 9 7 0",
        "4 6 8 / 4 0 5 9 / 6 5 0 7 / 8 9 7 0",
    ],
)
def test_a_graph_as_r_writes_it(saved, text):
    assert sfs.read_graph(saved(text)).W.tolist() == TRIANGLE


@pytest.mark.parametrize(
    "text",
    [
        '"x" "y" "Species" / "4" 1 9 "p" / "7" 4 2 "p"',
        "x y / 1 1 9 / 2 4 2",
        "name x y / 1 Ada 1 9 / 2 Bo 4 2",
    ],
)
def test_points_as_r_writes_them(saved, text):
    points = sfs.read_points(saved(text))
    assert (points.columns, points.X.tolist()) == (("x", "y"), [[1, 9], [4, 2]])


@pytest.mark.parametrize("separator", ",;\t ")
def test_quotation_marks_do_not_swallow_rows(saved, separator):
    text = 'name,x,y / "Al,1,2 / Bo,3,4 / Cy",5,6 / Di,7,8 / Ed,9,1'.replace(",", separator)
    with pytest.raises(ValueError, match="line 2 .*quotation mark runs on to line 4.*delete it"):
        sfs.read_points(saved(text))
    assert len(sfs.read_points(saved(text.replace('"Al', "Al"))).X) == 5


def test_a_quoted_cell_may_still_hold_a_line_break(saved):
    assert sfs.read_points(saved('name,x,y / "Al / Bo",1,2 / Cy,3,4')).names == ("Al\nBo", "Cy")


def test_no_mixture_of_lines_crashes_a_reader(saved):
    lines = ["My data", "name,x,y,z", "x,y", ",0,1", "b,1,4", "1,2", "1,2,", "c,,", "7"]
    for chosen in itertools.product(lines, repeat=3):
        path = saved(" / ".join([*chosen, chosen[-1]]))
        for read in (sfs.read_points, sfs.read_graph, sfs.read_labels):
            try:
                read(path)
            except ValueError as error:
                assert str(error).endswith("."), chosen  # it is a message of ours
