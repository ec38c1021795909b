"""What goes in, what comes back, and what is refused."""

import doctest
import gc
import sys
import tracemalloc

import ml_dtypes
import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from support import assert_same, unaligned

import asccpu

X = np.arange(12, dtype=np.float32).reshape(4, 3)
INTS = np.arange(4, dtype=np.int8)


def test_the_examples_in_the_docstrings():
    assert tuple(doctest.testmod(asccpu._operators)) == (0, 4)
    assert tuple(doctest.testmod(asccpu._distances)) == (0, 3)


def test_pdist_feeds_linkage():
    x = np.random.default_rng(0).random((60, 5))
    np.testing.assert_allclose(linkage(asccpu.pdist(x), "ward"), linkage(x, "ward"))
    np.testing.assert_allclose(linkage(asccpu.pdist(x.astype("f4"))), linkage(x), rtol=1e-5)


@pytest.mark.parametrize(
    ("call", "dtype", "out_shape"),
    [
        (lambda x, out: asccpu.pdist(x, out=out), "float32", (45,)),
        (lambda x, out: asccpu.split(x, 1, out=[out]), "complex64", (10, 50_000)),
        (lambda x, out: asccpu.gcd(x, 6, out=out), "int16", (10, 50_000)),
        (lambda x, out: asccpu.rsqrt(x, out=out), "float16", (10, 50_000)),
    ],
)
def test_a_strided_read_only_input_is_not_copied(call, dtype, out_shape):
    x = np.ones((100_000, 10), dtype)[::-2].T
    x.flags.writeable = False
    out = np.empty(out_shape, dtype)
    tracemalloc.start()
    call(x, out)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < x.nbytes / 10


def test_in_place():
    a, x = np.array([12, 18]), np.array([4.0, 16.0])
    assert asccpu.gcd(a, 8, out=a).tolist() == [4, 2]
    assert asccpu.rsqrt(x, precision="high", out=x).tolist() == [0.5, 0.25]


def test_memory_maps(tmp_path):
    np.save(tmp_path / "x.npy", X)
    out = np.lib.format.open_memmap(tmp_path / "out.npy", "w+", "float32", (6,))
    assert asccpu.pdist(np.load(tmp_path / "x.npy", mmap_mode="r"), 1, out=out) is out
    assert np.load(tmp_path / "out.npy").tolist() == [9, 18, 27, 9, 18, 9]


def test_bfloat16_from_ml_dtypes():
    x = np.array([[0, 0], [300, 400]], ml_dtypes.bfloat16)
    assert_same(asccpu.pdist(x), np.array([500], ml_dtypes.bfloat16))


@pytest.mark.parametrize(
    ("a", "b"),
    [(INTS, 6), (6, INTS.astype("u8")), (12, 18), ([12], np.int8(8)), (INTS, True), (INTS, [6])],
)
def test_gcd_promotes_scalars_and_lists_as_numpy_does(a, b):
    assert_same(asccpu.gcd(a, b), np.asarray(np.gcd(a, b)))


@pytest.mark.parametrize(
    "cuts", [np.int8(3), np.array(3), np.array([3]), range(1, 4), (), [-(10**30), 10**30]]
)
def test_split_takes_cuts_as_numpy_does(cuts):
    expected = [part.tolist() for part in np.array_split(X, cuts)]
    assert [part.tolist() for part in asccpu.split(X, cuts)] == expected


def read_only(array):
    array.flags.writeable = False
    return array


REFUSALS = {
    ValueError: {
        r"shape \[3\] but must have 2 axes": lambda: asccpu.pdist(X[0]),
        "p is -1": lambda: asccpu.pdist(X, -1),
        "form is 'fast'": lambda: asccpu.pdist(X, form="fast"),
        "precision is None": lambda: asccpu.rsqrt(X, precision=None),
        "rank 9; the limit is 8": lambda: asccpu.rsqrt(np.ones((1,) * 9)),
        r"shape \[5\] but must have \[6\]": lambda: asccpu.pdist(X, out=np.empty(5, "f4")),
        "read-only": lambda: asccpu.rsqrt(X, out=read_only(X.copy())),
        "byte order": lambda: asccpu.rsqrt(X, out=X.astype(X.dtype.newbyteorder())),
        "aligned": lambda: asccpu.rsqrt(X, out=unaligned(X)),
        "overlaps": lambda: asccpu.gcd(INTS, 3, out=INTS[::-1]),
        "300 does not fit int8": lambda: asccpu.gcd(INTS, 300),
        "-6 does not fit uint8": lambda: asccpu.gcd(-6, INTS.astype("u1")),
        "do not broadcast": lambda: asccpu.gcd(INTS, INTS[:3]),
        "0 sections": lambda: asccpu.split(X, 0),
        "outputs allowed": lambda: asccpu.split(X, 10**30),
        "axis": lambda: asccpu.split(X, 2, axis=2),
        "1 outputs were given, for 2": lambda: asccpu.split(X, 2, out=[X[:2].copy()]),
        "inhomogeneous": lambda: asccpu.pdist([[1, 2], [3]]),
    },
    TypeError: {
        "the input is complex64": lambda: asccpu.pdist(X.astype("c8")),
        "the output is float64 but must be float32": lambda: asccpu.pdist(X, out=np.empty(6)),
        "'object'": lambda: asccpu.rsqrt([None]),
        "'<U1'": lambda: asccpu.pdist([["a"], ["b"]]),
        "the inputs are float32 and int64": lambda: asccpu.gcd(X, 3),
        "object, not plain data": lambda: asccpu.split([None, 1], 2),
        "S3, not plain data": lambda: asccpu.split(np.zeros(2, "S3"), 2),
        "must be datetime64": lambda: asccpu.split(
            np.zeros(2, "M8[s]"), 1, out=[np.zeros(2, "i8")]
        ),
        "not list": lambda: asccpu.rsqrt([1.0], out=[0.0]),
        "has a mask": lambda: asccpu.pdist(np.ma.masked_less(X, 3)),
        "real number": lambda: asccpu.pdist(X, [2]),
        "cannot be interpreted as an integer": lambda: asccpu.split(X, [1, 1.5]),
    },
    MemoryError: {
        "allocate": lambda: asccpu.pdist(np.broadcast_to(1.0, (1 << 29, 1))),
    },
}


@pytest.mark.parametrize(("kind", "words"), [(k, w) for k in REFUSALS for w in REFUSALS[k]])
def test_refusal(kind, words):
    with pytest.raises(kind, match=words):
        REFUSALS[kind][words]()


@pytest.mark.parametrize("fault", ["short", "long", "overlapping", "repeating"])
def test_a_long_pdist_refuses_its_output_before_it_writes(fault):
    rows, pairs = 1000, 499_500
    room = np.zeros(pairs + 2 * rows)
    x = room[-2 * rows :].reshape(rows, 2)
    x[:, 0] = range(rows)
    before = room.copy()
    out = {
        "short": room[: pairs - 1],
        "long": np.zeros(pairs + 1),
        "overlapping": room[1 : pairs + 1],
        "repeating": np.lib.stride_tricks.as_strided(room, (pairs,), (0,)),
    }[fault]
    with pytest.raises(ValueError, match="pdist: the output"):
        asccpu.pdist(x, 3, out=out)
    assert_same(room, before)
    assert fault != "long" or not out.any()


def test_calls_leak_neither_references_nor_memory():
    def call_all():
        asccpu.pdist(X), asccpu.split(X, [1, 2]), asccpu.gcd(INTS, 3), asccpu.rsqrt(X)
        for cuts, axis in (([1, 2], 5), ([1, None], 0), ([1], None)):
            with pytest.raises((ValueError, TypeError)):
                asccpu.split(X, cuts, axis)

    def measure():
        for _ in range(1000):
            call_all()
        gc.collect()
        return sys.getrefcount(X), sys.getallocatedblocks()

    references, blocks = measure()
    references_after, blocks_after = measure()
    assert references_after == references and blocks_after < blocks + 500
