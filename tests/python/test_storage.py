"""The dtypes that only a loaded operator takes. ml_dtypes is the oracle."""

import ml_dtypes
import numpy as np
import pytest
from operators import ROOT, shell

import asccpu
import asccpu.testing

RECODE = ROOT / "tests/950/recode"
NIBBLES = np.array([-8, 7, -1, 0, 3, -5, 2], np.int8)


@pytest.fixture(scope="module")
def recode():
    return asccpu.load(RECODE)


def checked(op, x):
    result = op.run(x)
    assert result.findings == []
    return result.outputs[0]


@pytest.mark.parametrize(
    ("dtype", "count"), [(ml_dtypes.float8_e4m3fn, 256), (ml_dtypes.float4_e2m1fn, 15)]
)
def test_every_small_float_goes_in(recode, dtype, count):
    x = np.arange(count, dtype=np.uint8).view(dtype)[::-1]
    np.testing.assert_array_equal(checked(recode, x), x.astype(np.float32))


def test_small_floats_come_out(recode):
    x = np.linspace(-70000, 70000, 101, dtype=np.float32)
    y = checked(recode, x)
    assert y.dtype == ml_dtypes.float8_e5m2
    assert y.tobytes() == x.astype(y.dtype).tobytes()


def test_a_kernel_sees_nibbles_and_bits_packed(recode):
    np.testing.assert_array_equal(checked(recode, NIBBLES.astype(ml_dtypes.int4)), NIBBLES)
    y = checked(recode, NIBBLES)
    assert y.dtype == ml_dtypes.int4
    np.testing.assert_array_equal(y.astype(np.int8), NIBBLES)
    mask = np.arange(21).reshape(3, 7) % 5 == 1
    np.testing.assert_array_equal(checked(recode, mask), mask)


def test_a_complex32_is_two_halves(recode):
    x = np.array([(1.5, 4), (-2, 0.25)], [("real", np.float16), ("imag", np.float16)])
    assert checked(recode, x).tolist() == [-2.5, -2.25]


def test_a_kernel_may_take_elements_and_addresses_as_the_device_has_them():
    x = np.arange(9, dtype=np.float16)
    np.testing.assert_array_equal(checked(asccpu.load(RECODE, define="AS_ON_THE_DEVICE"), x), x)


def test_files_hold_values_and_raw_files_the_devices_bytes(tmp_path):
    np.savetxt(tmp_path / "x.txt", NIBBLES, "%d")
    run = f"asccpu run {RECODE}"
    assert shell(f"{run} x.txt:int8 -o y.bin --expect x.txt", tmp_path).returncode == 0
    assert (tmp_path / "y.bin").read_bytes() == bytes([0x78, 0x0F, 0xB3, 0x02])
    assert shell(f"{run} y.bin:7:int4 | cmp - x.txt", tmp_path).returncode == 0
    assert shell(f"echo 0.3 >f.txt; {run} f.txt:float8_e4m3fn", tmp_path).stdout == "0.3125\n"
    assert "is 8, which does not fit int4" in shell(f"seq 8 >z; {run} z:int4", tmp_path).stdout


def test_they_are_tested_like_any_other(recode):
    def reference(x):
        return x.real - x.imag if x.dtype.kind == "c" else x.astype(np.float32)

    options = {"inputs": {"x": "13:-7..7"}, "cases": 1}
    report = asccpu.testing.check(recode, reference, **options)
    assert sum(entry.state == "passed" for entry in report.entries) >= 8
    with pytest.raises(AssertionError, match="y differs from the reference"):
        asccpu.testing.check(recode, lambda x: -reference(x), save="/dev/null", **options)


def test_our_own_operators_refuse_them():
    with pytest.raises(TypeError, match="float8_e5m2"):
        asccpu.rsqrt(np.zeros(4, ml_dtypes.float8_e5m2))
