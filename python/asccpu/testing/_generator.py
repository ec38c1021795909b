"""Cases from an operator's definition.

A definition gives dtypes, but not which shapes and values are valid. So a few small calls first
find a layout of the inputs that the operator and the reference both take."""

import collections
import itertools
import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from .._abi import Goal, Stage, Status
from . import _arrays, _layout
from ._case import Case, Verdict
from ._choices import Column, values_of
from ._judge import NO_BUILD, REFERENCE_RAISED, WRONG_SHAPE, Judge
from ._layout import Shape
from ._maker import Maker
from ._recipes import Recipe, Sketch, Space

# Each axis has its own length, so that a wrong relation shows. Rank 2 is taken most often.
_PROBE_SHAPES = ((16, 64), (256,), (2, 16, 64), (2, 16, 8, 32), (2, 16, 4, 8, 32))
# For a reference that gives inf or NaN on the usual values.
_NARROW_RANGES = ((0.1, 2), (0.1, 0.9), (1.1, 3))
_LAYOUTS_OFFERED, _LAYOUTS_RUN = 1500, 24
_SKETCHES, _CASES_A_KEY, _USUAL_MOST_ELEMENTS, _SHRINK_SECONDS = 200, 3, 1 << 19, 10
_LEAST_DRAWN, _MOST_REPAIRED, _UNKNOWN_KEY = 4, 1 << 15, -1


def _badness(verdict: Verdict) -> int:
    """The lower, the likelier that the layout is right."""
    if verdict.state != "failed":
        return 0 if verdict.state == "passed" else 5
    if verdict.has_right_values:
        return 1
    is_stray = verdict.reason.startswith(("gm-bounds", "crash"))
    return 4 if verdict.reason == WRONG_SHAPE else 3 if is_stray else 2


class Generator:
    def __init__(self, judge: Judge, column: Column) -> None:
        self.judge = judge
        self.definition = definition = judge.handle.definition
        settings, reference = judge.settings, judge.reference
        templates = _layout.read_templates(settings.inputs, definition)
        self.maker = Maker(definition, settings, templates)
        # A reference that does not mention an attribute would not follow a change of it.
        attributes = {
            name: values_of(
                each, not reference or bool({name, f"{name}_"} & reference.compute.named)
            )
            for name, each in definition.attributes.items()
            if name not in settings.attributes and name not in dict(column.attributes)
        }
        self.has_lists = any(x.presence == "list" for x in definition.inputs + definition.outputs)
        optional = [
            index
            for index, port in enumerate(definition.inputs)
            if port.presence == "optional" and index not in templates
        ]
        cores = settings.cores or self._usual_cores()
        self.space = Space((1,), cores, optional, attributes, (1, 3, 2) if self.has_lists else (1,))
        self.obstacle = ""
        self._repairs = bool(reference and reference.repair)
        self._sound_ranks: set[int] = set()  # with which a probe passed
        self._find_layout(column)
        self._sketches = self.space.draw(max(_SKETCHES, 2 * (settings.cases or 0)), settings.seed)

    def _usual_cores(self) -> tuple[int, ...]:
        whole = self.judge.call(Goal.INFER, Case("", [], {})).cores or 1
        return tuple(dict.fromkeys((whole, *(count for count in (1, 2, 7) if count < whole))))

    def run(self, column: Column, recipe: Recipe) -> tuple[Case, Verdict]:
        case = self.maker.case(column, recipe)
        return case, self.judge.judge(case)

    def _repaired(self, column: Column, recipe: Recipe) -> Case | None:
        case = self.maker.case(column, recipe)
        try:
            self.judge.repair(case)
        except Exception as error:
            self.obstacle = self.obstacle or f"repairing the inputs raised {error!r}"
            return None
        return case

    def _tiling_key(self, column: Column, recipe: Recipe) -> int | None:
        """None if the operator refuses."""
        case = self.maker.case(column, recipe, is_blank=True)
        if case.size > self.judge.settings.max_elements:
            return _UNKNOWN_KEY
        if self._repairs:  # which may change shapes, and what the host reads
            if not (repaired := self._repaired(column, recipe)):
                return None
            case = repaired
        tiled = self.judge.call(Goal.TILE, case)
        if tiled.stage == Stage.LISTS and not case.outputs:
            self.maker = replace(self.maker, names_list_length=True)
            return self._tiling_key(column, recipe)
        if tiled.status in (Status.REFUSED, Status.DTYPE):
            self.obstacle = self.obstacle or tiled.explanation
            return None
        return _UNKNOWN_KEY if tiled.status else tiled.tiling_key

    def _probes(self) -> list[Recipe]:
        shapes: Sequence[Shape] = _PROBE_SHAPES
        if any(template.axes is not None for template in self.maker.templates.values()):
            count = len(_layout.symbols_of(self.maker.templates))
            shapes = [(*(2, 16, 8, 4, 3, *[2] * count)[: max(count - 1, 0)], 64)]
        recipes = [
            replace(self.space.plain(shape), cores=max(self.space.cores)) for shape in shapes
        ]
        bare = [replace(recipe, absent=frozenset(self.space.optional)) for recipe in recipes]
        return recipes + (bare if self.space.optional else [])

    def _offers(self, column: Column) -> Iterator[Recipe]:
        """Sets each layout that the operator's host side takes, and gives a recipe for it."""
        inputs, templates = self.definition.inputs, self.maker.templates
        free = [x for x in range(1, len(inputs)) if x not in templates or templates[x].axes is None]
        seen = set()
        for is_bare in False, True:
            wanted = [x for x in self._probes() if bool(x.absent) == is_bare]
            ports = [port for port in free if wanted and port not in wanted[0].absent]
            choices = _layout.assignments([inputs[x].name for x in ports], self.has_lists)
            for choice, recipe in itertools.product(
                itertools.islice(choices, _LAYOUTS_OFFERED), wanted
            ):
                self.maker = replace(self.maker, relations=dict(zip(ports, choice, strict=True)))
                shapes = tuple(self.maker.shape(port, recipe) for port in ports)
                if (recipe, shapes) not in seen and self._tiling_key(column, recipe) is not None:
                    yield recipe
                seen.add((recipe, shapes))

    def _is_finite(self, column: Column, recipe: Recipe) -> bool:
        reference, case = self.judge.reference, self._repaired(column, recipe)
        if not reference or not case:
            return True
        try:
            outputs = self.judge.call(Goal.INFER, case).outputs
            values = [
                x for x in reference.expected(self.definition, case, outputs) if x is not None
            ]
            return all(np.isfinite(_arrays.convert(x, "complex128")).all() for x in values)
        except Exception:  # it may take the next range, and else a run reports this
            return False

    def _fit_ranges(self, column: Column, recipe: Recipe) -> None:
        """Narrows the values of only those inputs that the reference needs so."""
        usual = self.maker = replace(self.maker, narrowed={})
        if self._is_finite(column, recipe):
            return
        told = [port for port, template in usual.templates.items() if template.span]
        ports = [port for port in range(len(column.inputs)) if port not in told]
        for span in _NARROW_RANGES:
            self.maker = replace(usual, narrowed=dict.fromkeys(ports, span))
            if self._is_finite(column, recipe):
                break
        else:
            self.maker = usual
            return
        for port in ports:
            narrow = self.maker
            rest = {other: span for other in narrow.narrowed if other != port}
            self.maker = replace(narrow, narrowed=rest)
            # One value shows too little of what a range holds.
            is_few = math.prod(narrow.shape(port, recipe)) < recipe.size
            if is_few or not self._is_finite(column, recipe):
                self.maker = narrow

    def _find_layout(self, column: Column) -> None:
        """The first that passes, or else the first that fails least, which is then reported."""
        best, least, runs = self.maker, math.inf, 0.0
        for recipe in self._offers(column):
            self._fit_ranges(column, recipe)
            verdict = self.run(column, recipe)[1]
            if verdict.reason == REFERENCE_RAISED:
                self.obstacle = verdict.detail
            if _badness(verdict) < least:
                best, least = self.maker, _badness(verdict)
            runs += 1 if verdict.state == "failed" else 0.1
            is_hopeless = verdict.reason.startswith((NO_BUILD, "timeout"))
            if least <= 1 or runs >= _LAYOUTS_RUN or is_hopeless:
                break
        else:
            is_hopeless = False
        self.maker = replace(best, names_list_length=self.maker.names_list_length)
        probes = self._probes()
        taken = [] if is_hopeless else [x for x in probes if self._is_taken(column, x)]
        self.space = replace(self.space, ranks=sorted({len(x.shape) for x in taken or probes}))
        if taken and self._maps_lists():
            even, self.maker = self.maker, replace(self.maker, is_ragged=True)
            self.maker = self.maker if self._is_taken(column, taken[0]) else even

    def _maps_lists(self) -> bool:
        """Whether each tensor of a list seems to be worked on by itself."""
        inputs, scalar = self.definition.inputs, (_layout.ONE, _layout.PER_TENSOR)
        return any(port.presence == "list" for port in self.definition.outputs) and all(
            port.presence == "list" or self.maker.relations.get(index) in scalar
            for index, port in enumerate(inputs)
        )

    def _is_taken(self, column: Column, recipe: Recipe) -> bool:
        if self._tiling_key(column, recipe) is None:
            return False
        state = self.run(column, recipe)[1].state
        self._sound_ranks |= {len(recipe.shape)} if state == "passed" else set()
        return state in ("passed", "failed")

    def _sized(self, column: Column, sketch: Sketch, most: int) -> Recipe:
        """Some inputs may be many times the size of the recipe's shape."""
        item_size = _arrays.item_size(next(filter(None, column.inputs), "float32"))
        recipe, room = sketch.sized(item_size, most), self.judge.settings.max_elements // 2
        while most > 1 and self.maker.size(column, recipe) > min(room, 8 * _USUAL_MOST_ELEMENTS):
            most = min(most, recipe.size) // 2
            recipe = sketch.sized(item_size, max(most, 1))
        return recipe

    def recipes(self, column: Column, count: int) -> tuple[list[tuple[Recipe, int]], int]:
        """From the smallest, each with its tiling key, and with some for every key that any draw
        reaches. Also gives how many the operator refused."""
        ports = self.definition.inputs + self.definition.outputs
        tensors = sum(max(self.space.list_lengths) if x.presence == "list" else 1 for x in ports)
        largest = max(1, self.judge.settings.max_elements // max(tensors, 1))
        most = max(1, min(_USUAL_MOST_ELEMENTS, largest // 2))
        chosen: dict[Recipe, tuple[Recipe, int]] = {}
        keys: collections.Counter[int] = collections.Counter()
        refused = 0
        ladder = self.space.ladder()
        count = self.judge.settings.cases or max(count, len(ladder) + _LEAST_DRAWN)
        for sketch in ladder + self._sketches:
            recipe = self._sized(column, sketch, most)
            # Past the count a draw is only for its key, and repairing a large one takes long.
            is_dear = len(chosen) >= count and self._repairs and recipe.size > _MOST_REPAIRED
            if is_dear or replace(recipe, seed=0) in chosen:
                continue
            key = self._tiling_key(column, recipe)
            if key is None:
                refused += len(chosen) < count
            elif len(chosen) < count or keys[key] < min(count // 4 + 1, _CASES_A_KEY):
                chosen[replace(recipe, seed=0)] = recipe, key
                keys[key] += 1
        is_complete = keys.keys() >= set(self.definition.tiling_keys)
        for recipe in [] if is_complete or self._repairs else self.space.giants(most, largest):
            key = self._tiling_key(column, recipe)
            if key is not None and key != _UNKNOWN_KEY and key not in keys:
                chosen[recipe], keys[key] = (recipe, key), 1
        return sorted(chosen.values(), key=lambda pair: pair[0].size), refused

    def shrink(
        self, column: Column, recipe: Recipe, case: Case, failure: Verdict
    ) -> tuple[Case, Verdict]:
        """The simplest case that is found to fail in the same way."""
        if failure.reason.startswith((NO_BUILD, "timeout")):
            return case, failure
        deadline, tried = time.monotonic() + _SHRINK_SECONDS, {recipe}
        steps = self.space.simpler(recipe)
        while time.monotonic() < deadline:
            step = next((each for each in steps if each not in tried), None)
            if step is None:
                break
            tried.add(step)
            smaller, verdict = self.run(column, step)
            if (verdict.state, verdict.reason) == (failure.state, failure.reason):
                recipe, case, failure, steps = step, smaller, verdict, self.space.simpler(step)
        whole = max(self.space.cores)
        if (
            recipe.cores < whole
            and self.run(column, replace(recipe, cores=whole))[1].state == "passed"
        ):
            failure.detail += f"\nThis case passes with {whole} cores."
        if self._sound_ranks and len(recipe.shape) not in self._sound_ranks:
            ranks = " or ".join(map(str, sorted(self._sound_ranks)))
            failure.detail += f"\nWith {ranks} axes it passes. If only that is valid, the tiling "
            failure.detail += "function should refuse the rest; --input can leave them out."
        return case, failure
