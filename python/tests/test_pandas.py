import subprocess
import sys

import nimfield as nf
import pandas as pd
import pytest


def holds(values, expected):
    """Compares the types too, since an element equals its integer."""
    return [(isinstance(x, nf.FieldArray), x) for x in values] == [
        (isinstance(x, nf.FieldArray), x) for x in expected
    ]


def test_a_table_that_grows_keeps_its_elements(field):
    for new in [field(5), 5]:
        table = pd.DataFrame({"a": field([2, 3])})
        table.loc[2] = [new]
        assert holds(table.a, field([2, 3, 5]))
    for empty in [pd.DataFrame(), pd.DataFrame(columns=["a"]), table[:0]]:
        assert holds(pd.concat([empty, table]).a, field([2, 3, 5]))
    assert holds(pd.concat([table, pd.DataFrame({"b": [1]})]).a[:3], field([2, 3, 5]))


@pytest.mark.parametrize("dtype", ["int64", "uint8", "Int64", "float64"])
def test_the_numbers_in_a_row_stay_numbers(field, dtype):
    table = pd.DataFrame({"n": pd.Series([3], dtype=dtype), "a": field([2])})
    assert holds(table.apply(lambda row: row.n + 1, axis=1), [4])
    rows = [next(table.iterrows())[1], table.loc[0], table.sum(), table.T[0], table.to_numpy()[0]]
    for row in [*rows, table.melt().value, table.stack()]:
        assert holds(row, [3, field(2)])


def test_writes_into_a_column_are_elements(field):
    column = pd.Series(field([2, 3]))
    for changed in [column.replace(2, 5), column.replace({2: 5}), column.where(column == 3, 5)]:
        assert holds(changed, field([5, 3]))
    assert holds(column.where(column == 3)[1:], field([3]))
    column[0] = 5
    for bad in [-1, 2.5, 1 << field.bits]:
        with pytest.raises(TypeError):
            column[1] = bad
    assert holds(column, field([5, 3]))


@pytest.mark.parametrize("order", ["nimfield, pandas", "pandas, nimfield"])
def test_a_column_is_written_whichever_is_imported_first(order):
    script = f"""import {order}
assert pandas.Series(nimfield.Nim8([2, 3])).replace(2, 5).tolist() == [5, 3]"""
    subprocess.run([sys.executable, "-c", script], check=True)
