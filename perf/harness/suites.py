"""What perf/compare measures."""

from dataclasses import dataclass
from typing import Literal

from harness import embeddings

KI, MI = 1 << 10, 1 << 20
BY_BLAS = ("torch.cdist", "faiss", "sklearn", "numpy")
FOR_DISTANCES = ("torch", "scipy", *BY_BLAS)


@dataclass(frozen=True)
class Row:
    """A case against the fastest peer or, given a baseline, against that other case of ours."""

    case: str
    baseline: str | None = None


@dataclass(frozen=True)
class Suite:
    """`distances` calls our Python package, and shows every peer's time and error. `scaling` shows
    what a case gains from one core to all, as a share of what an FMA loop gains."""

    title: str
    rows: list[Row]
    peers: tuple[str, ...] = ("torch", "numpy")
    kind: Literal["plain", "distances", "scaling"] = "plain"


def pdist(shape: str, rest: str) -> Row:
    """torch.pdist allocates its output, so ours does too."""
    return Row(f"pdist shape={shape} {rest} output=fresh")


GRID = ["2048x128", "4096x3", "4096x16", "1024x1024", "64x100000"]
EMBEDDING_GRID = ["2048x128", "4000x384", "2000x768", "2000x1536", "1000x4096"]
REAL = f"pdist shape={embeddings.ROWS}x{embeddings.COLUMNS} data=real"
WIDE_SPLITS = [("4096x8192", 0, 4), ("4096x8192", 1, 4), ("64x512x768", 2, 3)]
LARGE = [
    "pdist shape=2048x128",
    "pdist shape=64x100000",
    "split shape=4096x8192 axis=1",
    f"gcd shape={4 * MI}",
    f"rsqrt shape={256 * KI}",
    f"rsqrt shape={32 * MI}",
]
STAGED = [
    "pdist shape=1024x128 form=staged",
    "split shape=4096x8192 axis=1 form=staged",
    f"gcd shape={256 * KI} form=staged",
    f"rsqrt shape={4 * MI} form=staged",
]
LAID_OUT = [
    "pdist shape=2048x128",
    "pdist shape=2048x128 p=1",
    "pdist shape=512x1024 p=1",
    "pdist shape=1024x128 form=staged",
    "gcd shape=1024x1024",
    *(f"{op} shape={side}x{side}" for op in ("split axis=1", "rsqrt") for side in (512, 2048)),
]


def wide_splits(rest: str) -> list[Row]:
    return [
        Row(f"split shape={shape} axis={axis} sections={sections}{rest}", f"copy shape={shape}")
        for shape, axis, sections in WIDE_SPLITS
    ]


def tenfold(op: str, small: str, large: str) -> Row:
    return Row(f"{op} shape={large}", f"{op} shape={small}")


SUITES = {
    "embeddings": Suite(
        "Euclidean pdist of embeddings",
        [Row(f"pdist shape={shape} data=normal") for shape in EMBEDDING_GRID],
        BY_BLAS,
        "distances",
    ),
    "close-rows": Suite(
        "Clusters, real embeddings and cosine",
        [
            Row("pdist shape=2000x768 data=clusters"),
            Row(REAL),
            Row(f"{REAL} metric=cosine"),
            Row("pdist shape=2000x768 data=normal metric=cosine"),
        ],
        BY_BLAS,
        "distances",
    ),
    "cdist": Suite(
        "cdist",
        [
            *(Row(f"cdist shape=2000x768 others=2000 p={p}") for p in ("2", "1", "inf")),
            Row("cdist shape=1x128 others=1000000"),
            Row("cdist shape=1000000x128 others=1"),
        ],
        ("scipy", *BY_BLAS),
        "distances",
    ),
    "pdist": Suite(
        "pdist of five shapes, for p = 0, 1, 2 and infinity",
        [pdist(shape, f"p={p}") for shape in GRID for p in ("0", "1", "2", "inf")],
        FOR_DISTANCES,
    ),
    "pdist-powers": Suite(
        "pdist with other powers, in float64, or overflowing",
        [
            pdist("1024x128", "p=1.7"),
            pdist("1024x128", "p=3"),
            pdist("2048x128", "p=2 dtype=float64"),
            pdist("512x128", "p=1.7 dtype=float64"),
            pdist("512x128", "p=2 data=huge"),
            pdist("512x32", "p=2 data=huge"),
        ],
        FOR_DISTANCES,
    ),
    "gcd": Suite(
        "gcd of random full-range pairs",
        [
            *(Row(f"gcd shape={MI} dtype=int{bits}") for bits in (8, 16, 32, 64)),
            *(
                Row(f"gcd shape=1024x1024 layout={x}")
                for x in ("strided", "transposed", "broadcast")
            ),
        ],
    ),
    "rsqrt": Suite(
        "rsqrt",
        [
            *(
                Row(f"rsqrt shape={256 * KI} dtype={t}")
                for t in ("float32", "float16", "bfloat16", "float64")
            ),
            Row(f"rsqrt shape={256 * KI} precision=high"),
            Row(f"rsqrt shape={32 * MI}"),
            *(Row(f"rsqrt shape=1024x1024 layout={x}") for x in ("strided", "transposed")),
        ],
    ),
    "split": Suite(
        "split",
        [
            Row(f"split shape={8 * MI}x4 axis=1 sections=4"),
            Row(f"split shape={4 * MI}x3 axis=1 sections=3"),
            Row(f"split shape={8 * MI}x3 axis=1 sections=3 dtype=uint8"),
            Row(f"split shape={MI}x21 axis=1 sections=4"),
            *(Row(row.case) for row in wide_splits("")),
            Row("split shape=2048x2048 axis=1 layout=transposed"),
        ],
    ),
    "memory": Suite(
        "Cases that memory limits, against a plain parallel copy or read",
        [
            Row(f"rsqrt shape={32 * MI}", f"copy shape={32 * MI}"),
            *wide_splits(""),
            *wide_splits(" form=staged"),
            Row("pdist shape=4x10000000", "read shape=4x10000000"),
        ],
    ),
    "layouts": Suite(
        "Strided and transposed inputs, against packed ones",
        [Row(f"{case} layout={x}", case) for case in LAID_OUT for x in ("strided", "transposed")],
    ),
    "cliffs": Suite(
        "Awkward data and emulated cores, against the plain case",
        [
            *(
                Row(f"pdist shape={shape} {change}", f"pdist shape={shape}")
                for shape in ("2048x128", "4096x3", "64x100000")
                for change in ("dtype=float16", "data=duplicates", "data=nan")
            ),
            *(Row(f"{case} cores=40", case) for case in LARGE + STAGED),
        ],
    ),
    "scaling": Suite(
        "From one core to all, beside a plain FMA loop",
        [
            *(Row(f"pdist shape=2048x128 p={p}") for p in ("1", "2", "1.7")),
            Row("pdist shape=1024x1024"),
            Row("pdist shape=64x100000 p=1.7"),
            Row("pdist shape=4x10000000 p=1.7"),
            Row(f"gcd shape={4 * MI} dtype=int32"),
            Row(f"gcd shape={MI} dtype=int64"),
        ],
        kind="scaling",
    ),
    "growth": Suite(
        "Ten times the work, out of cache",
        [
            tenfold("pdist", "6000x16", "18974x16"),
            tenfold("split axis=1", "4096x4096", "40960x4096"),
            tenfold("gcd", f"{8 * MI}", f"{80 * MI}"),
            tenfold("rsqrt", f"{16 * MI}", f"{160 * MI}"),
        ],
    ),
    "small": Suite(
        "Small inputs",
        [
            *(
                pdist(shape, "p=2")
                for shape in ("4x4", "16x16", "128x32", "2x256", "2x4096", "2x1000000", "13x400")
            ),
            *(pdist(shape, "p=1.7") for shape in ("2x8", "2x256")),
            *(
                Row(f"split shape={shape} axis=1")
                for shape in ("4x4", "64x64", "256x256", "1024x1024")
            ),
            *(
                Row(f"{op} shape={count}")
                for op in ("gcd dtype=int8", "gcd dtype=int64", "rsqrt")
                for count in (16, 256, 4 * KI, 64 * KI)
            ),
            *(
                Row(f"{op} shape=16")
                for op in ("gcd dtype=int16", "gcd dtype=int32", "rsqrt dtype=float64")
            ),
        ],
        ("torch", "scipy", "numpy"),
    ),
    "staged": Suite(
        "The staged forms",
        [Row(case + " output=fresh" * case.startswith("pdist")) for case in STAGED],
        ("torch", "scipy", "numpy"),
    ),
}
