"""Processes that take turns at being timed."""

import argparse
import math
import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ROUNDS = 9
SLOW_ROUNDS, SLOW_RACE_SECONDS = 3, 8.0  # where a peer takes seconds a call
COLD_FACTOR = 4
LEAST_RACE_SECONDS = 0.5  # so that a short case outlasts a burst of noise
AVX2_VARIABLES = {
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
    "OPENBLAS_CORETYPE": "Haswell",
    "FAISS_OPT_LEVEL": "avx2",
    "FAISS_SIMD_LEVEL": "AVX2",
}


class Contender:
    """A process that speaks the protocol of `bench -`.

    It lives for the whole run, so its thread pool and allocator stay warm, but is stopped between
    its turns, so that its spinning threads take nothing from the others.
    """

    def __init__(self, name: str, command: Sequence[str], variables: Mapping[str, str]) -> None:
        self.name = name
        self.error = math.nan  # of the latest case, if this contender tells it
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            bufsize=1,
            env={**os.environ, **variables},
        )
        self.columns = self._read()
        self._stop()

    def __enter__(self) -> "Contender":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()

    def _read(self) -> list[str]:
        assert self.process.stdout
        line = self.process.stdout.readline()
        if not line:
            sys.exit(f"{self.name} ended with status {self.process.wait()}")
        return line.strip().split(",")

    def _stop(self) -> None:
        self.process.send_signal(signal.SIGSTOP)
        os.waitid(os.P_PID, self.process.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)

    def turn(self, case: str) -> dict[str, str]:
        self.process.send_signal(signal.SIGCONT)
        print(case, file=self.process.stdin)
        row = dict(zip(self.columns, self._read(), strict=True))
        self._stop()
        return row

    def seconds(self, case: str) -> float:
        """Of one call; infinite if this contender lacks the case."""
        row = self.turn(case)
        self.error = float(row.get("error", math.nan))
        return float(row["seconds"])

    def forget_cases(self) -> None:
        print(file=self.process.stdin)


def add_build_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--build", type=Path, default=ROOT / "build/default", help="where asccpu was built"
    )


def start_bench(build: Path, variables: Mapping[str, str]) -> Contender:
    program = build / "perf/bench"
    if not program.exists():
        sys.exit(f"{program} is missing: run ./dev build, or give --build")
    return Contender("asccpu", [str(program), "-"], variables)


def start_peer(name: str, threads: str, isa: str) -> Contender:
    """If ASC_ISA holds us back, the peers and their BLAS are held back too."""
    path = [str(ROOT / "perf"), *filter(None, [os.environ.get("PYTHONPATH")])]
    variables = {"OMP_NUM_THREADS": threads, "PYTHONPATH": os.pathsep.join(path)}
    if os.environ.get("ASC_ISA"):
        variables["ATEN_CPU_CAPABILITY"] = isa if isa.startswith("avx") else "default"
        variables |= AVX2_VARIABLES if isa == "avx2" else {}
    return Contender(name, [sys.executable, "-m", "harness.peers", name, threads], variables)


def race(
    ours: Contender, cases: Sequence[str], peers: Sequence[Contender]
) -> tuple[list[float], dict[str, float]]:
    """The best times of our cases, and of each peer on the first, over interleaved rounds.

    A peer that falls far behind another leaves early, since only the fastest counts.
    """
    our_best = [math.inf] * len(cases)
    best = {peer.name: math.inf for peer in peers}
    running = list(peers)
    start, done = time.monotonic(), 0
    while done < ROUNDS or time.monotonic() - start < LEAST_RACE_SECONDS:
        our_best = [min(b, ours.seconds(case)) for b, case in zip(our_best, cases, strict=True)]
        for peer in running:
            best[peer.name] = min(best[peer.name], peer.seconds(cases[0]))
        cut = min(best.values(), default=0) * 1.5
        if done == 0:  # a first call may be slow only because its pages are fresh
            cut *= COLD_FACTOR
        running = [peer for peer in running if best[peer.name] < cut]
        done += 1
        if done >= SLOW_ROUNDS and time.monotonic() - start > SLOW_RACE_SECONDS:
            break
    for contender in (ours, *peers):
        contender.forget_cases()
    return our_best, best
