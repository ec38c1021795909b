"""`asccpu test` and asccpu.testing.check, on generated cases."""

import json
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from operators import EXAMPLES, planted, shell

from asccpu.testing import _compare, check
from asccpu.testing._case import Case, Tensor

FAULTS = {
    "a dropped tail": ("scaled_add", "first < total;", "first + 8 <= total;", r"\(1,\)"),
    "no block offset": (
        "scaled_add",
        "(a, x_global[first]",
        "(a, x_global[first - GetBlockIdx() * TILE]",
        "2 cores",
    ),
    "one dtype": ("scaled_add", "alpha, count", "sizeof(T) == 2 ? T(1) : alpha, count", "float16"),
    "one tiling key": ("scaled_add", "false>(x, y, z, plan.alpha", "false>(x, y, z, 2", "key 1"),
    "a missing event": ("scaled_add", "Order<HardEvent::MTE3_MTE2>();", "", "missing-sync"),
}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_new_operator_passes_and_its_results_are_written(tmp_path):
    line = "asccpu new my-op && asccpu test . --cases 8 --junit out/r.xml --report r.json"
    done = shell(line, tmp_path)
    assert (done.returncode, "ok: 16 passed" in done.stdout) == (0, True), done.stdout
    assert len(ElementTree.parse("out/r.xml").findall("testsuite/testcase")) == 16
    assert json.loads((tmp_path / "r.json").read_text())["findings"] == []
    assert "File exists" in shell("asccpu new my-op", tmp_path).stdout


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_shrunk_and_its_line_repeats_it(tmp_path, fault):
    *change, words = FAULTS[fault]
    with pytest.raises(AssertionError) as caught:
        check(planted(tmp_path / "it's: odd", *change), cases=14, save="a b=c:d")
    failure, _, rest = str(caught.value).partition("\nTo repeat it:\n")
    assert re.search(words, failure)
    repeated = shell(rest.splitlines()[0], tmp_path)
    assert re.search("does not match|error: (missing-sync|unwritten-output)", repeated.stdout)
    assert repeated.returncode in (1, 3)


def test_without_a_reference_core_counts_are_compared(tmp_path):
    folder = planted(tmp_path, *FAULTS["no block offset"][:3])
    (folder / "tests/assets/golden.py").unlink()
    with pytest.raises(AssertionError, match="depends on the core count"):
        check(folder, cases=8)


def test_the_summary_names_keys_and_lines_that_were_not_reached():
    report = check(EXAMPLES / "scaled_add", inputs={"y": "none"}, alpha=3, cases=2, coverage=True)
    assert "tiling keys reached: 1\n  tiling keys never reached: 2" in str(report)
    assert re.search(r"op_kernel/scaled_add.cpp: \d+ of \d+ lines ran", str(report))


def test_an_optional_attribute_without_a_default_gets_values(tmp_path):
    host = planted(tmp_path, "scaled_add") / "op_host/scaled_add.cpp"
    host.write_text(host.read_text().replace("AttrType(REQUIRED)", "AttrType(OPTIONAL)"))
    assert check(host.parents[1], cases=1).count("passed") >= 2


def test_a_refused_shape_is_no_failure():
    report = check(EXAMPLES / "chunk", cases=6, max_elements=9999)
    assert report.count("refused") > 0 < report.count("passed")


def test_a_test_that_ran_nothing_fails():
    with pytest.raises(AssertionError, match=r"(?s)no case ran.*ZeroDivisionError"):
        check(EXAMPLES / "scaled_add", lambda *_: 1 / 0, cases=2)


def test_values_keep_to_where_the_reference_is_finite():
    report = check(EXAMPLES / "scaled_add", lambda x, y: np.sqrt(x) ** 2 + y, alpha=1, cases=2)
    assert "assuming values from 0.1 to 2 for x " in str(report)


def test_rounding_excuses_a_cancellation_but_no_error_and_no_comparison():
    x, y = np.float32([1, 1, 1]), np.float32([-1, 1, 1])
    case = Case("", [Tensor(0, "float32", x), Tensor(1, "float32", y)], {})

    def outputs(x, y):
        return np.float32([x[0] + y[0], x[1] + y[1], x[2] < y[2]])

    others = [outputs(*(tensor.array for tensor in each.inputs)) for each in _compare.nudged(case)]
    got = np.float32([1e-6, 2 + 1e-6, 1])
    excused = _compare.lost_to_rounding(case, got, outputs(x, y), others)
    assert excused.tolist() == [True, False, False]
