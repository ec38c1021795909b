"""The case tables and references that a folder ships."""

import csv
import io

import pytest
from operators import planted

from asccpu.testing import check

HEADER = [
    *("testcase_name", "input_shapes", "input_dtypes", "output_shapes", "output_dtypes"),
    *("attributes", "input_data_ranges", "precision_tolerances", "absolute_precision"),
    *("is_enabled", "soc_series"),
]
ROW = [
    *("first", "((3, 2**4), None)", "('fp32', None)", "((3, 16),)", "('float32',)"),
    *("{'alpha': 2.0}", "((10, 20), None)", "((0.01, 0),)", "1e-08", "True", ""),
]
# It is half a percent off, which only the table's tolerance allows, and needs the table's range.
GOLDEN = """
__spec__ = {"scaled_add": "Spec", "aclnnScaledAdd": "Other"}

class Spec:
    def golden(self, x, y, *, alpha, **kwargs):
        assert 10 <= x.min() <= x.max() <= 20 and kwargs["output_dtypes"] == ("float32",)
        return [1.005 * alpha * x]
"""


def row(**cells):
    return [cells.get(column, cell) for column, cell in zip(HEADER, ROW, strict=True)]


def table(*rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = planted(tmp_path_factory.mktemp("tables"), "scaled_add")
    (folder / "tests/st/arch35").mkdir(parents=True)

    def run(text, encoding="utf-8", golden=GOLDEN):
        (folder / "tests/assets/golden.py").write_text(golden)
        (folder / "tests/st/arch35/cases.csv").write_bytes(text.encode(encoding))
        return check(folder, save=str(folder / "failures"))

    return run


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (table(HEADER, ROW), "utf-8-sig"),
        (table(HEADER, row(testcase_name="用例")), "gbk"),
        (table(HEADER, ROW, lineterminator="\r", delimiter="\t"), "ascii"),
        (
            table(HEADER, row(absolute_precision="1,00E-08", is_enabled="TRUE"), delimiter=";"),
            "ascii",
        ),
        (table(["Cases"], [], [f" {x.upper()}" for x in HEADER], [""] * 11, [*ROW, ""]), "ascii"),
        (table(HEADER, row(output_shapes="ELEWISE")), "ascii"),
        (table(HEADER, row(output_shapes="((3, 32),)")), "ascii"),
        (table(HEADER, row(soc_series="('Ascend950',)")), "ascii"),
    ],
)
def test_a_table_gives_its_case_however_it_was_saved(run, text, encoding):
    assert run(text, encoding).tally() == "1 passed"


def test_rows_that_do_not_apply_are_counted_and_not_passed(run):
    rows = row(input_shapes="((10**9, 8),)"), row(is_enabled="0"), row(soc_series="'-Ascend910B'")
    report = run(table(HEADER, ROW, *rows))
    assert report.tally() == "1 passed, 3 skipped"
    assert "1 skipped: past --max-elements" in str(report)


@pytest.mark.parametrize(
    ("text", "encoding", "words"),
    [
        (table(HEADER, row(precision_tolerances="((0.001, 0),)")), "ascii", "wrong values"),
        (table(HEADER, ROW), "utf-16", "cases.csv is not UTF-8"),
        (
            table(HEADER, ROW, row(attributes="exit()")),
            "ascii",
            "cases.csv:3: its attributes is no",
        ),
        (table(HEADER) + ",".join(ROW), "ascii", "cases.csv:2: it has more cells"),
        (table(ROW), "ascii", "has no header"),
    ],
)
def test_a_tight_or_unreadable_table_fails(run, text, encoding, words):
    with pytest.raises(AssertionError, match=words):
        run(text, encoding)


def test_a_spec_may_shape_the_inputs_and_compare_by_itself(run):
    golden = """
class ScaledAddTestSpec:
    golden = lambda x, y, **kwargs: x
    def customize_inputs(x, y, **kwargs):
        x[:] = 7
    def compare(got, expected):
        return {"pass": bool((got == %d).all())}
"""
    assert run(table(HEADER, ROW), golden=golden % 14).tally() == "1 passed"
    with pytest.raises(AssertionError, match="its compare function"):
        run(table(HEADER, ROW), golden=golden % 7)


def test_a_reference_may_lean_on_the_repositories_test_tool(run):
    golden = """
from ttk.utilities.dtypes import numpy_bfloat16

__golden__ = {"kernel": {"scaled_add": "misspelt"}}

@register_golden(["scaled_add"])
def scaled_add(y, x, alpha_in__, **kwargs):
    return (alpha_in__ * x).astype(numpy_bfloat16())
"""
    text = table(HEADER, row(attributes="{'alpha_in__': 2.0}"))
    assert run(text, golden=golden).tally() == "1 passed"
