"""Metrics, cdist and square results beside SciPy, also on data built to break the guard."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial import distance
from support import assert_same

import asccpu

METRICS = [
    "euclidean",
    "sqeuclidean",
    "cityblock",
    "chebyshev",
    "minkowski",
    "hamming",
    "cosine",
    "correlation",
]
ANGULAR = ("cosine", "correlation")


def normal(rng, shape):
    return rng.standard_normal(shape)


def offset(rng, shape):
    return normal(rng, shape) + 10 ** rng.uniform(1, 6)


def clusters(rng, shape):
    labels = rng.integers(0, 6, shape[0])
    return normal(rng, (6, shape[1]))[labels] + normal(rng, shape) / 10.0 ** labels[:, None]


def duplicates(rng, shape):
    return normal(rng, (9, shape[1]))[rng.integers(0, 9, shape[0])]


def huge_column(rng, shape):
    x = normal(rng, shape)
    x[:, rng.integers(2) * -1] *= 10 ** rng.uniform(1, 7)
    return x


def huge_row(rng, shape):
    x = normal(rng, shape)
    x[rng.integers(shape[0])] *= 10 ** rng.uniform(3, 17)
    return x


def at_the_edge(rng, shape):
    """Rows of one sign have a cosine of about 0.6, where the guard turns."""
    signs = np.resize([1, -1, 0], shape[0])[:, None]
    return signs * normal(rng, shape[1]) * np.sqrt(1.5) + normal(rng, shape)


def whole_numbers(rng, shape):
    return rng.integers(0, rng.choice([2, 256]), shape).astype(float)


def one_nan(rng, shape):
    x = normal(rng, shape)
    x[rng.integers(shape[0]), rng.integers(shape[1])] = np.nan
    return x


KINDS = [offset, clusters, duplicates, huge_column, huge_row, at_the_edge, whole_numbers, one_nan]


def assert_accurate(actual, expected, metric):
    bound = 1e-5 if actual.dtype == np.float32 else 1e-12
    if metric in ANGULAR:
        np.testing.assert_allclose(actual, expected, rtol=0, atol=max(bound / 10, 1e-9))
        assert not (actual < 0).any()
    else:
        np.testing.assert_allclose(actual, expected, rtol=bound, atol=0)


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=12)
@given(
    seed=st.integers(0, 1 << 30),
    columns=st.sampled_from([20, 96, 300, 1000, 4500]),
    dtype=st.sampled_from(["float32", "float32", "float64"]),
    metric=st.sampled_from(["euclidean", "sqeuclidean", *ANGULAR]),
    method=st.sampled_from(["auto", "auto", "direct"]),
)
def test_the_accuracy_holds_on_hard_data(kind, seed, columns, dtype, metric, method):
    x = kind(np.random.default_rng(seed), (100, columns)).astype(dtype)
    expected = distance.squareform(distance.pdist(x.astype(float), metric))
    square = asccpu.pdist(x, metric, square=True, method=method)
    assert_accurate(square, expected, metric)
    assert_accurate(asccpu.cdist(x[:50], x[50:], metric, method=method), expected[:50, 50:], metric)
    _, labels = np.unique(x, axis=0, return_inverse=True)
    equal = labels.reshape(-1, 1) == labels.reshape(1, -1)
    assert not square[equal & ~np.isnan(expected)].any()


@pytest.mark.parametrize("metric", METRICS)
def test_a_metric_is_scipys_however_it_is_named(metric):
    a, b = np.split(np.random.default_rng(0).integers(-3, 4, (30, 11)), [12])
    p = {"p": 3} if metric == "minkowski" else {}
    expected = distance.pdist(a, metric, **p)
    assert_accurate(asccpu.pdist(a, metric, **p), expected, metric)
    assert_accurate(asccpu.pdist(a, metric=metric, **p), expected, metric)
    assert_accurate(asccpu.cdist(a, b, metric, **p), distance.cdist(a, b, metric, **p), metric)


def test_cdist_takes_the_wider_dtype():
    a, b = np.float16([[0, 0]]), np.float32([[3, 4.001]])
    assert_same(asccpu.cdist(a, b, 1), np.float32([[3]]) + b[:, 1:])
    assert asccpu.cdist(b, [[0, 0]]).dtype == np.float64


@pytest.mark.parametrize("order", "CF")
def test_a_result_in_pieces_has_the_bits_of_one_call(order):
    x = np.random.default_rng(0).random((300, 120), np.float32)
    rows = [asccpu.cdist(row[None], x, 1.7, method="direct")[0] for row in x]
    out = np.empty((300, 300), np.float32, order)
    assert_same(asccpu.pdist(x, 1.7, square=True, out=out), np.array(rows))
    assert_same(asccpu.cdist(x[:200], x, 1.7, out=out[:200]), np.array(rows[:200]))


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda x: asccpu.pdist(x, "jaccard"), ValueError, "jaccard.*euclidean.*correlation"),
        (lambda x: asccpu.pdist(x, 3, metric="cosine"), ValueError, "p is for the metric"),
        (lambda x: asccpu.pdist(x, "cosine", metric="hamming"), TypeError, "given twice"),
        (lambda x: asccpu.pdist(x, metric=max), TypeError, "must be a name"),
        (lambda x: asccpu.pdist(x, method="gram"), ValueError, "'auto' or 'direct'"),
        (lambda x: asccpu.pdist(x, square=True, form="staged"), ValueError, "no staged form"),
        (lambda x: asccpu.cdist(x, x[:, 1:]), ValueError, "3 and 2 columns"),
        (lambda x: asccpu.cdist(x, x.astype(complex)), TypeError, "second input is complex128"),
        (lambda x: asccpu.cdist(x, x.copy(), out=x), ValueError, "overlaps"),
    ],
)
def test_refusals(call, kind, words):
    with pytest.raises(kind, match=words):
        call(np.eye(3))


def test_a_nullable_frame_has_nan_for_what_is_missing():
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame({"x": [0, 3, None], "y": [0.0, 4.5, 1], "z": [True, True, None]})
    frame = frame.convert_dtypes()
    np.testing.assert_array_equal(asccpu.pdist(frame, 1), [7.5, np.nan, np.nan])
    assert_same(asccpu.cdist(frame[:1], frame[:2], 1), np.array([[0, 7.5]]))
    assert asccpu.pdist(frame.astype("Float32")).dtype == np.float32
    assert_same(asccpu.gcd(frame[["x"]][:2], 6), np.array([[6], [3]]))
