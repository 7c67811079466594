import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from realizer_order.errors import RecordError
from realizer_order.records.delimited import find_header, quote, read_rows


def rows(text, delimiter=","):
    return list(read_rows(io.StringIO(text, newline=""), delimiter))


tables = st.lists(
    st.lists(st.text('a,;" \r\né', max_size=5), min_size=2, max_size=4), max_size=4
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(tables, st.sampled_from(",;\t"), st.sampled_from([0, csv.QUOTE_ALL]))
def test_what_the_csv_module_writes_is_read_with_its_places(table, delimiter, quoting):
    file = io.StringIO(newline="")
    csv.writer(file, delimiter=delimiter, quoting=quoting).writerows(table)
    found = rows(file.getvalue(), delimiter)
    assert [row.values for row in found] == table
    assert "".join(row.text for row in found) == file.getvalue()
    for row in found:
        for cell in row.cells:
            written = quote(cell.value, delimiter, always=cell.quoted)
            assert row.text[cell.start : cell.end] == written


@pytest.mark.parametrize(
    "table",
    [
        [['"Big" box', "1"], ["x", "2"]],
        [['"Never closed', "1"], ["x", "2"]],
        [['"Opens', "1"], ["2", 'a 12"']],
        [['"Opens'], ['"Also" opens'], ["red, big"]],
    ],
)
def test_a_tsv_cell_that_only_opens_with_a_quote_is_literal(table):
    found = rows("".join("\t".join(row) + "\n" for row in table), "\t")
    assert [row.values for row in found] == table
    assert [row.line for row in found] == list(range(1, len(table) + 1))


def test_a_quoted_tsv_cell_may_hold_tabs_and_line_breaks():
    (row,) = rows('table\t"Oak\nSize:\t2 m\nWeight:\t9"\tred\n', "\t")
    assert row.values == ["table", "Oak\nSize:\t2 m\nWeight:\t9", "red"]


def test_tsv_that_fits_as_one_cell_and_as_two_rows_is_refused():
    with pytest.raises(RecordError, match="line 2: ambiguous TSV"):
        rows('a\tb\tc\ntable\t"Size:\t2 m\nWood:\toak"\tred\n', "\t")


@pytest.mark.parametrize("row", ['"open,1\nx,2\n', '"Big" box,1\n'])
def test_unpaired_quotes_in_csv_are_told_with_their_line(row):
    with pytest.raises(RecordError, match="line 3: malformed CSV"):
        rows('"a\nb",c\n' + row)


def test_a_header_is_found_below_a_title():
    top = ["Stock, 2026\n", "\n", 'id; "Text"\n']
    assert find_header(top, [["text"]], ",") == (2, ";", ("id", "Text"))
    assert find_header(["Text\n"], [["text"]], "\t").delimiter == "\t"
    assert find_header(top, [["body"]], ",").above == 2
    titled = ["Product\n", "size,product\n", "big,box\n"]
    assert find_header(titled, [["product"]], ",").above == 1
