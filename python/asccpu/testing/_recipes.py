"""The free choices of a generated case: drawn by Hypothesis, and made simpler after a failure."""

import itertools
import math
import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import hypothesis
from hypothesis import strategies as st

_DATA_BLOCK, _REPEAT = 32, 256
# The bytes that kernels cut their work by: a data block, a repeat, the usual tiles, and UB.
_GRAINS = (_DATA_BLOCK, _REPEAT, 2048, 8192, 32768, 255 * _REPEAT, 196608)
_ROWS = (1, 2, 3, 5, 8, 16, 17, 33, 64, 257)
_drawing = threading.Lock()


class Extent(NamedTuple):
    """A number of elements near a boundary, whatever the dtype."""

    grain: int
    multiple: int
    offset: int
    per_core: bool = False

    def elements(self, item_size: int, cores: int) -> int:
        whole = self.grain // item_size * self.multiple * (cores if self.per_core else 1)
        return max(1, whole + self.offset)


@dataclass(frozen=True)
class Recipe:
    shape: tuple[int, ...]
    cores: int
    absent: frozenset[int]  # optional inputs
    attributes: tuple[tuple[str, Any], ...]
    list_length: int = 2
    seed: int = 0

    @property
    def size(self) -> int:
        return math.prod(self.shape)


@dataclass(frozen=True)
class Sketch:
    """A recipe that has yet to meet its dtype."""

    extent: Extent
    rows: tuple[int, ...]
    is_whole: bool  # the extent is of the whole tensor, and not of its last axis
    recipe: Recipe

    def sized(self, item_size: int, most: int) -> Recipe:
        rows = list(self.rows)
        length = self.extent.elements(item_size, self.recipe.cores)
        if self.is_whole:
            length = -(-length // math.prod(rows))
        while rows and length * math.prod(rows) > most and max(rows) > 1:
            rows[rows.index(max(rows))] //= 2
        while length > most:
            length = length // 2 | length & 1
        return replace(self.recipe, shape=(*rows, length))


@dataclass(frozen=True)
class Space:
    """What can be chosen. The first of each is the simplest."""

    ranks: Sequence[int]
    cores: Sequence[int]
    optional: Sequence[int]
    attributes: Mapping[str, Sequence[Any]]
    list_lengths: Sequence[int]

    def plain(self, shape: tuple[int, ...]) -> Recipe:
        first = tuple((name, values[0]) for name, values in self.attributes.items())
        return Recipe(shape, self.cores[0], frozenset(), first, self.list_lengths[-1])

    def ladder(self) -> list[Sketch]:
        """What is always tried: a tail alone, several tiles with a tail, more rows than cores, and
        each attribute's value and absent input by itself."""
        few, many = min(self.cores), max(self.cores)
        steps = [
            (Extent(0, 1, 1), many),
            (Extent(_DATA_BLOCK, 1, 1), few),
            (Extent(_REPEAT, 1, -1), many),
            (Extent(_REPEAT, 2, 0, per_core=True), many),
            (Extent(2048, 1, 3, per_core=True), many),
            (Extent(_GRAINS[-1], 1, 0), few),
            (Extent(_GRAINS[-1], 2, 5), few),
            (Extent(_GRAINS[-1], 1, 37, per_core=True), sorted(self.cores)[len(self.cores) > 1]),
        ]
        rows, plain = (3,) * (min(self.ranks) - 1), self.plain(())
        sketches = [
            Sketch(extent, rows, extent.grain > _REPEAT, replace(plain, cores=cores, seed=seed))
            for seed, (extent, cores) in enumerate(steps)
        ]
        tall = (*[2] * (max(self.ranks) - 2), 2 * many + 3)[: max(self.ranks) - 1]
        for recipe in plain, *self._departures(plain):
            sketches.append(Sketch(Extent(_REPEAT, 1, 0), tall, False, recipe))
        return sketches

    def _departures(self, plain: Recipe) -> Iterator[Recipe]:
        for port in self.optional:
            yield replace(plain, absent=frozenset([port]))
        if len(self.optional) > 1:
            yield replace(plain, absent=frozenset(self.optional))
        for name, values in self.attributes.items():
            for value in values[1:]:
                yield replace(
                    plain, attributes=tuple((dict(plain.attributes) | {name: value}).items())
                )

    def giants(self, usual: int, largest: int) -> Iterator[Recipe]:
        """Larger than the others, for a tiling key that only such sizes reach."""
        length = largest - largest % _REPEAT
        while length > usual:
            for count, rank in itertools.product((length, length - 1), self.ranks[:2]):
                yield self.plain((*[1] * (rank - 1), count))
                yield self.plain((*[1] * (rank - 2), count // _REPEAT, _REPEAT)[-rank:])
            length //= 2

    def _strategy(self) -> st.SearchStrategy[Sketch]:
        extents = st.builds(
            Extent,
            st.sampled_from(_GRAINS),
            st.integers(1, 4),
            st.sampled_from((0, 1, -1)) | st.integers(-31, 31),
            st.booleans(),
        ) | st.builds(Extent, st.just(0), st.just(1), st.integers(1, 300), st.just(False))
        rows = st.sampled_from(self.ranks).flatmap(
            lambda rank: st.tuples(*[st.sampled_from(_ROWS)] * (rank - 1))
        )
        pairs = [
            st.tuples(st.just(name), st.sampled_from(x)) for name, x in self.attributes.items()
        ]
        recipes = st.builds(
            Recipe,
            st.just(()),
            st.sampled_from(self.cores),
            st.frozensets(st.sampled_from(self.optional))
            if self.optional
            else st.just(frozenset()),
            st.tuples(*pairs),
            st.sampled_from(self.list_lengths),
        )
        return st.builds(Sketch, extents, rows, st.booleans(), recipes)

    def draw(self, count: int, seed: int) -> list[Sketch]:
        drawn: list[Sketch] = []

        @hypothesis.seed(seed)
        @hypothesis.settings(
            max_examples=count,
            phases=[hypothesis.Phase.generate],
            database=None,
            deadline=None,
            suppress_health_check=list(hypothesis.HealthCheck),
            verbosity=hypothesis.Verbosity.quiet,
        )
        @hypothesis.given(self._strategy())
        def collect(sketch: Sketch) -> None:
            drawn.append(replace(sketch, recipe=replace(sketch.recipe, seed=len(drawn))))

        with _drawing:
            collect()
        return drawn

    def simpler(self, recipe: Recipe) -> Iterator[Recipe]:
        """The boldest step first."""
        shape = recipe.shape
        for rank in sorted(rank for rank in self.ranks if 0 < rank < len(shape)):
            yield replace(recipe, shape=shape[-rank:])
            yield replace(recipe, shape=(*shape[: rank - 1], math.prod(shape[rank - 1 :])))
        for cores in sorted(count for count in self.cores if count < recipe.cores):
            yield replace(recipe, cores=cores)
        for axis, length in enumerate(shape):
            small = [n for n in (1, 2, 3, 9, 17, 65, 129) if n < length]
            steps = [length - (length >> shift) for shift in range(1, length.bit_length())]
            for shorter in dict.fromkeys(small + steps):
                yield replace(recipe, shape=(*shape[:axis], shorter, *shape[axis + 1 :]))
        for port in set(self.optional) - recipe.absent:
            yield replace(recipe, absent=recipe.absent | {port})
        for length in self.list_lengths:
            if length < recipe.list_length:
                yield replace(recipe, list_length=length)
        for index, (name, value) in enumerate(recipe.attributes):
            if value != self.attributes[name][0]:
                pairs = list(recipe.attributes)
                pairs[index] = name, self.attributes[name][0]
                yield replace(recipe, attributes=tuple(pairs))
