"""Times one library on the cases of `bench -`, with the same input and output.

usage: python -m harness.peers LIBRARY THREADS
"""

import importlib
import math
import sys
import time
from typing import Any

import numpy as np

from harness import distances
from harness.cases import Array, Call, Case
from harness.distances import Prepared

# As in perf/benchmark/main.c.
TURN_SECONDS = 0.01
BATCH_SECONDS = 0.0001

SLOW_SECONDS = 0.3  # a call this long is its own first turn


def torch_call(case: Case) -> Call | None:
    torch = importlib.import_module("torch")

    def tensor(array: Array) -> Any:
        return torch.from_numpy(array).to(getattr(torch, case.dtype_name))

    if case.op == "gcd" and case.dtype_name in ("uint16", "uint32", "uint64"):
        return None
    x, axis = tensor(case.last_input()), case.axis
    if case.op == "split":
        parts = [tensor(case.output(part.shape)) for part in x.tensor_split(case.sections, axis)]
        return lambda: [
            out.copy_(part)
            for out, part in zip(parts, x.tensor_split(len(parts), axis), strict=True)
        ]
    out = tensor(case.output())
    if case.op == "gcd":
        first = tensor(case.values(case.shape))
        return lambda: torch.gcd(first, x, out=out)
    return lambda: torch.rsqrt(x, out=out)


def numpy_call(case: Case) -> Call | None:
    if case.dtype_name == "bfloat16":
        return None
    x = case.last_input()
    if case.op == "split":
        sections, axis = case.sections, case.axis
        parts = [case.output(part.shape) for part in np.array_split(x, sections, axis)]

        def split() -> None:
            for out, part in zip(parts, np.array_split(x, sections, axis), strict=True):
                np.copyto(out, part)

        return split
    out = case.output()
    if case.op == "gcd":
        first = case.values(case.shape)
        return lambda: np.gcd(first, x, out)
    return lambda: np.reciprocal(np.sqrt(x, out), out)


def take_turn(call: Call) -> float:
    best, calls, batches = math.inf, 1, 0
    start = time.perf_counter()
    while batches < 2 or time.perf_counter() - start < TURN_SECONDS:
        before = time.perf_counter()
        for _ in range(calls):
            call()
        elapsed = time.perf_counter() - before
        best = min(best, elapsed / calls)
        calls *= 2 if elapsed < BATCH_SECONDS else 1
        batches += 1
        if elapsed > 10 * TURN_SECONDS:
            break
    return best


def prepare(library: str, case: Case) -> Prepared:
    if case.op in ("pdist", "cdist"):
        return distances.prepare(library, case)
    make_call = {"torch": torch_call, "numpy": numpy_call}.get(library)
    return Prepared(make_call(case) if make_call else None)


def main() -> None:
    library, threads = sys.argv[1:]
    if library.startswith("torch"):
        importlib.import_module("torch").set_num_threads(int(threads))
    prepared: dict[str, Prepared] = {}
    np.seterr(all="ignore")
    print("case,seconds,error", flush=True)
    for line in sys.stdin:
        text = line.strip()
        if not text:
            prepared.clear()
            continue
        is_new = text not in prepared
        if is_new:
            prepared[text] = prepare(library, Case(text))
        call, error, seconds = prepared[text]
        if not is_new or seconds < SLOW_SECONDS:
            seconds = take_turn(call) if call else math.inf
        print(f"{text},{seconds},{error}", flush=True)


if __name__ == "__main__":
    main()
