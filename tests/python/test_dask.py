"""asccpu.dask, on a cluster of worker processes on loopback."""

import os
import signal
import time

import dask
import dask.array as da
import numpy as np
import pytest
from distributed import Client, LocalCluster, futures_of
from support import assert_same, reference_pdist, run_python

import asccpu

X = np.random.default_rng(0).random((600, 50), np.float32)


@pytest.fixture(scope="module")
def client():
    layout = {"n_workers": 2, "threads_per_worker": 1, "processes": True}
    with (
        LocalCluster(host="127.0.0.1", dashboard_address="127.0.0.1:0", **layout) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.mark.parametrize("p", [0, 1, 2, np.inf, 1.7])
@pytest.mark.parametrize("shape", [(300, 50), (12, 9000)])
def test_the_bits_are_those_of_one_call(client, shape, p):
    x = np.random.default_rng(1).random(shape, np.float32)
    lazy = asccpu.dask.pdist(x, p, chunks=shape[0] ** 2 // 15)
    assert_same(lazy.compute(scheduler=client), asccpu.pdist(x, p))


def test_each_worker_gets_the_input_at_most_once(client):
    lazy = asccpu.dask.pdist(X + 1, chunks=1000)
    (input_name,) = lazy.dask.dependencies[lazy.name]
    chunks = futures_of(client.persist(lazy))
    client.gather(chunks)
    assert len({worker for workers in client.who_has(chunks).values() for worker in workers}) == 2

    def count_arrivals(dask_worker):
        story = dask_worker.state.story((input_name, 0, 0))
        return sum(event[1] == "put-in-memory" for event in story)

    assert list(client.run(count_arrivals).values()) == [1, 1]


@pytest.mark.parametrize("victims", [1, 2])
def test_workers_are_killed_midway(client, victims, tmp_path):
    def hold_second_half(chunk, block_id):
        while block_id[0] >= 10 and not (tmp_path / "killed").exists():
            (tmp_path / f"waiting-{os.getpid()}").touch()
            time.sleep(0.01)
        return chunk

    client.wait_for_workers(2)
    lazy = asccpu.dask.pdist(X, 3, chunks=9000)
    result = client.compute(lazy.map_blocks(hold_second_half, meta=lazy._meta))
    deadline = time.monotonic() + 60
    while len(waiting := list(tmp_path.glob("waiting-*"))) < 2:
        assert time.monotonic() < deadline
        time.sleep(0.01)
    for file in waiting[:victims]:
        os.kill(int(file.name.removeprefix("waiting-")), signal.SIGKILL)
    (tmp_path / "killed").touch()
    assert_same(result.result(timeout=120), asccpu.pdist(X, 3))


def test_a_huge_result_is_lazy_and_in_equal_chunks():
    x = np.arange(100_000, dtype=np.float32)[:, None]
    lazy = asccpu.dask.pdist(x)
    (lengths,) = lazy.chunks
    assert lazy.shape == (4_999_950_000,) and lazy.dtype == np.float32
    assert max(lengths) - min(lengths) <= 1 and max(lengths) * 4 <= 128 << 20
    with dask.config.set({"array.chunk-size": "4MiB"}):
        assert asccpu.dask.pdist(x)[-3:].compute().tolist() == [1, 2, 1]


@pytest.mark.parametrize(
    "x",
    [
        [[0, 0], [3, 4]],
        np.ones((1, 3)),
        np.ones((0, 3)),
        np.ones((3, 0)),
        X[:9].astype(">f8"),
        da.arange(60, chunks=12).reshape(15, 4),
    ],
)
def test_other_inputs(x):
    lazy = asccpu.dask.pdist(x, chunks=7)
    assert lazy.dtype == np.float64
    np.testing.assert_allclose(lazy.compute(), reference_pdist(x, 2), rtol=1e-12)


def test_results_that_differ_have_different_names():
    variants = [(X, 2, None), (X + 1, 2, None), (X, 1, None), (X, 2, 1000), (X, 2, None)]
    assert len({asccpu.dask.pdist(x, p, chunks=chunks).name for x, p, chunks in variants}) == 4


def test_later_changes_to_the_input_do_not_show():
    x = X.copy()
    lazy = asccpu.dask.pdist(x)
    x[:] = 0
    assert_same(lazy.compute(), asccpu.pdist(X))


@pytest.mark.parametrize(
    ("arguments", "kind", "words"),
    [
        ({"x": X[0]}, ValueError, "2 axes"),
        ({"x": X.astype("c8")}, TypeError, "complex64"),
        ({"x": X, "p": -1}, ValueError, "p is -1"),
        ({"x": X, "chunks": 0}, ValueError, "chunks is 0"),
        ({"x": da.ones((4, 2))[da.ones(4) > 0]}, ValueError, "compute_chunk_sizes"),
    ],
)
def test_bad_arguments_fail_before_anything_is_computed(arguments, kind, words):
    with pytest.raises(kind, match=words):
        asccpu.dask.pdist(**arguments)


def test_without_dask_the_extra_is_named():
    source = """
        import sys, asccpu
        sys.modules["dask"] = None
        try:
            asccpu.dask
        except ImportError as error:
            print(error)
    """
    assert "[dask]" in run_python(source)


@pytest.mark.parametrize("chunks", [None, 700])
def test_matrices_have_the_bits_of_one_call(chunks):
    a, b = np.split(np.random.default_rng(0).random((130, 100), np.float32), [60])
    lazy = asccpu.dask.cdist(a, b.astype(float), "cosine", chunks=chunks)
    assert max(lazy.chunks[0]) * max(lazy.chunks[1]) <= (chunks or lazy.size)
    assert_same(lazy.compute(scheduler="sync"), asccpu.cdist(a, b.astype(float), "cosine"))
    lazy = asccpu.dask.pdist(a, square=True, chunks=chunks)
    assert_same(lazy.compute(scheduler="sync"), asccpu.pdist(a, square=True))
    assert asccpu.dask.cdist(a[:0], b, chunks=chunks).compute(scheduler="sync").shape == (0, 70)
