"""pdist and cdist as each library's users would write them, and how wrong the result is."""

import importlib
import math
import time
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from harness.cases import Array, Call, Case

# For pdist, `b` is `a` itself. None means that the library lacks the case.
Library = Callable[[Case, Array, Array], Call | None]

SCIPY_NAMES = {0: "hamming", 1: "cityblock", 2: "euclidean", math.inf: "chebyshev"}


def with_asccpu(case: Case, a: Array, b: Array) -> Call:
    asccpu = importlib.import_module("asccpu")
    metric = "cosine" if case.is_cosine else case.p
    return (lambda: asccpu.pdist(a, metric)) if a is b else (lambda: asccpu.cdist(a, b, metric))


def with_scipy(case: Case, a: Array, b: Array) -> Call:
    distance = importlib.import_module("scipy.spatial.distance")
    name = "cosine" if case.is_cosine else SCIPY_NAMES.get(case.p)
    options = {"metric": name} if name else {"metric": "minkowski", "p": case.p}
    if a is b:
        return lambda: distance.pdist(a, **options)
    return lambda: distance.cdist(a, b, **options)


def with_torch_pdist(case: Case, a: Array, b: Array) -> Call | None:
    torch = importlib.import_module("torch")
    x = torch.from_numpy(a)
    return (lambda: torch.pdist(x, case.p)) if a is b and not case.is_cosine else None


def with_torch_cdist(case: Case, a: Array, b: Array) -> Call:
    torch = importlib.import_module("torch")
    x, y, unit = torch.from_numpy(a), torch.from_numpy(b), torch.nn.functional.normalize
    if case.is_cosine:
        return lambda: (unit(x) @ unit(y).T).neg_().add_(1)
    return lambda: torch.cdist(x, y, case.p)


def unit_rows(x: Array) -> Any:
    return x / np.sqrt(np.einsum("ij,ij->i", x, x))[:, None]


def with_faiss(case: Case, a: Array, b: Array) -> Call | None:
    """It is spared the square root, and for cosine the subtraction from 1."""
    faiss = importlib.import_module("faiss")
    metric = {1: faiss.METRIC_L1, 2: faiss.METRIC_L2, math.inf: faiss.METRIC_Linf}.get(case.p)
    if metric is None or case.dtype != np.float32:
        return None
    if case.is_cosine:
        return lambda: faiss.pairwise_distances(
            unit_rows(a), unit_rows(b), faiss.METRIC_INNER_PRODUCT
        )
    return lambda: faiss.pairwise_distances(a, b, metric)


def with_sklearn(case: Case, a: Array, b: Array) -> Call | None:
    pairwise = importlib.import_module("sklearn.metrics.pairwise")
    function = pairwise.cosine_distances if case.is_cosine else pairwise.euclidean_distances
    return (lambda: function(a, b)) if case.p == 2 else None


def with_numpy(case: Case, a: Array, b: Array) -> Call | None:
    """A Gram matrix, of which OpenBLAS computes one triangle if it can."""

    def cosine() -> Any:
        x = unit_rows(a)
        gram = x @ (x if a is b else unit_rows(b)).T
        return np.subtract(1, gram, out=gram)

    def euclidean() -> Any:
        gram = a @ b.T
        gram *= -2
        gram += np.einsum("ij,ij->i", a, a)[:, None]
        gram += np.einsum("ij,ij->i", b, b)
        return np.sqrt(np.maximum(gram, 0, out=gram), out=gram)

    return None if case.p != 2 else cosine if case.is_cosine else euclidean


LIBRARIES: dict[str, Library] = {
    "asccpu": with_asccpu,
    "scipy": with_scipy,
    "torch": with_torch_pdist,
    "torch.cdist": with_torch_cdist,
    "faiss": with_faiss,
    "sklearn": with_sklearn,
    "numpy": with_numpy,
}


def true_distances(case: Case, row: Array, others: Array) -> Any:
    x, y = row.astype(np.float64), others.astype(np.float64)
    if case.is_cosine:
        return 1 - unit_rows(y) @ unit_rows(x[None])[0]
    return np.linalg.norm(y - x, case.p, axis=1)


def largest_error(library: str, case: Case, a: Array, b: Array, result: Any) -> float:
    """Against float64, over some first rows' pairs: relative, or for cosine absolute."""
    result = np.asarray(result)
    width = min(len(b), 2000)
    errors, start = [0.0], 0
    for i in range(min(len(a) - (a is b), max(1, 8_000_000 // (width * a.shape[1])), 32)):
        first = i + 1 if a is b else 0
        got = result[i, first:width] if result.ndim == 2 else result[start : start + width - first]
        start += len(b) - first
        if library == "faiss":
            got = 1 - got if case.is_cosine else np.sqrt(got) if case.p == 2 else got
        if library == "scipy" and case.p == 0:
            got = got * a.shape[1]
        truth = true_distances(case, a[i], b[first:width])
        errors.append(np.max(np.abs(got - truth) / (1 if case.is_cosine else truth)))
    return float(np.nan_to_num(np.max(errors), nan=math.inf, posinf=math.inf))


class Prepared(NamedTuple):
    call: Call | None = None
    error: float = math.nan
    seconds: float = 0  # of the call that gave the error


def prepare(library: str, case: Case) -> Prepared:
    if case.dtype_name not in ("float32", "float64"):
        return Prepared()
    a = case.last_input()
    b = case.values((case.others, a.shape[1])) if case.op == "cdist" else a
    if not (call := LIBRARIES[library](case, a, b)):
        return Prepared()
    start = time.perf_counter()
    result = call()
    seconds = time.perf_counter() - start
    return Prepared(call, largest_error(library, case, a, b, result), seconds)
