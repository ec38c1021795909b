"""Cases from an operator's definition.

A definition gives dtypes, but not which shapes and values are valid. So a few small calls first
find a layout of the inputs that the operator and the reference both take."""

import collections
import itertools
import math
import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .._abi import Goal, Stage, Status
from .._definition import Attribute, Definition
from .._handle import Operand
from . import _arrays, _layout
from ._arrays import Range
from ._case import Case, Tensor, TestError, Verdict
from ._judge import REFERENCE_RAISED, Judge
from ._layout import RELATIONS, SAME, Shape
from ._recipes import Recipe, Space

# Each axis has its own length, so that a wrong relation shows. Rank 2 is taken most often.
_PROBE_SHAPES = ((16, 64), (256,), (2, 16, 64), (2, 16, 8, 32), (2, 16, 4, 8, 32))
# For a reference that gives inf or NaN on the first.
_FLOAT_RANGES = ((-2, 2), (0.1, 2), (0.1, 0.9), (1.1, 3))
_LAYOUTS_OFFERED, _LAYOUTS_RUN = 1500, 40
_SKETCHES, _CASES_A_KEY, _SHRINK_SECONDS = 200, 3, 10
_AXIS_NAME = re.compile(r"(^|_)(axis|axes|dim|dims)$")


@dataclass(frozen=True)
class Column:
    """One combination of the definition's dtypes."""

    inputs: tuple[str | None, ...]
    outputs: tuple[str | None, ...]  # None leaves it to the inference

    @property
    def name(self) -> str:
        inputs = list(filter(None, self.inputs))
        words = inputs[:1] if len(set(inputs)) == 1 else inputs
        outputs = ", ".join(filter(None, self.outputs))
        return ", ".join(words) + (f" -> {outputs}" if outputs else "") or "no inputs"


def columns_of(definition: Definition) -> tuple[list[Column], int]:
    """And how many have a dtype that asccpu lacks."""
    ports, split = definition.inputs + definition.outputs, len(definition.inputs)
    rows: dict[tuple[str | None, ...], None] = {}
    for column in range(definition.column_count):
        choices = [port.dtypes_in(column) or ("float32",) for port in ports]
        for index in range(max(map(len, choices), default=1)):
            rows[tuple(names[min(index, len(names) - 1)] for names in choices)] = None
    usable = [
        row
        for row in rows
        if all(x or port.presence == "optional" for x, port in zip(row, ports, strict=True))
    ]
    # Outputs are named only where the inputs leave them open, and no attribute settles them.
    by_inputs = collections.Counter(row[:split] for row in usable)
    is_settled = any("type" in name.lower() for name in definition.attributes)
    is_listed = any(port.in_any_column for port in definition.outputs)
    columns = [
        Column(
            row[:split],
            row[split:] if by_inputs[row[:split]] > 1 and not (is_settled or is_listed) else (),
        )
        for row in usable
    ]
    return list(dict.fromkeys(columns)), len(rows) - len(usable)


def _choices(attribute: Attribute, varies: bool) -> list[Any]:
    """A tuple stands for a list. An axis is taken modulo the rank."""
    name = attribute.name.lower()
    others: Sequence[Any] = ()
    if attribute.type is bool:
        others = (False, True)
    elif attribute.type is float:
        others = (
            (1e-5,)
            if "eps" in name
            else (0.5, 2.0, *([-1.5, 1.0] if attribute.is_required else []))
        )
    elif attribute.type is int:
        others = (-1, 0, 1) if _AXIS_NAME.search(name) else () if "type" in name else (2, 1)
    if attribute.is_list:
        others = [(x,) for x in others] if attribute.is_required else ()
    default = tuple(attribute.default) if attribute.is_list else attribute.default
    if not attribute.is_required:
        return list(dict.fromkeys([default, *(others if varies else ())]))
    if not others:
        raise TestError(
            f"the attribute {attribute.name} needs a value: give --attr {attribute.name}=..."
        )
    return list(others)


class Generator:
    def __init__(self, judge: Judge, column: Column) -> None:
        self.judge = judge
        self.definition = definition = judge.handle.definition
        settings, reference = judge.settings, judge.reference
        self.templates = _layout.read_templates(settings.inputs, definition)
        self.symbols = _layout.symbols_of(self.templates)
        self.relations = (SAME,) * len(definition.inputs)
        self.float_range: Range = _FLOAT_RANGES[0]
        self.names_list_length = False
        self.most = max(1, min(1 << 19, settings.max_elements // (2 * len(definition.inputs) + 2)))
        # A reference that does not mention an attribute would not follow a change of it.
        attributes = {
            name: _choices(
                each, not reference or bool({name, f"{name}_"} & reference.compute.named)
            )
            for name, each in definition.attributes.items()
            if name not in settings.attributes
        }
        has_lists = any(port.presence == "list" for port in definition.inputs + definition.outputs)
        optional = [
            index
            for index, port in enumerate(definition.inputs)
            if port.presence == "optional" and index not in self.templates
        ]
        cores = settings.cores or self._usual_cores()
        self.space = Space((1,), cores, optional, attributes, (1, 3, 2) if has_lists else (1,))
        self.obstacle = ""
        self._find_layout(column)
        self._sketches = self.space.draw(max(_SKETCHES, 2 * (settings.cases or 0)), settings.seed)

    def _usual_cores(self) -> tuple[int, ...]:
        whole = self.judge.call(Goal.INFER, Case("", [], {})).cores or 1
        return tuple(dict.fromkeys((whole, *(count for count in (1, 2, 7) if count < whole))))

    def _shape(self, port: int, shape: Shape) -> Shape:
        axes = self.templates[port].axes if port in self.templates else None
        if axes is not None:
            lengths = dict(zip(self.symbols, shape, strict=False))
            return tuple(max(0, int(_layout.evaluate(axis, lengths))) for axis in axes)
        given = [each for each, template in sorted(self.templates.items()) if template.axes]
        return RELATIONS[self.relations[port]](self._shape(given[0], shape) if given else shape)

    def _span(self, port: int, dtype: str, shape: Shape) -> Range:
        span = self.templates[port].span if port in self.templates else None
        if span:
            lengths = dict(zip(self.symbols, shape, strict=False))
            return [_layout.evaluate(end, lengths) for end in span]
        if _arrays.is_float(dtype) or dtype == "bool":
            return self.float_range if dtype != "bool" else (0, 1)
        declared = self.definition.inputs[port]
        if re.search("ind(ex|ices)|idx|target|label|ids", declared.name.lower()):
            return 0, min(self._shape(0, shape), default=1) - 1
        if "mask" in declared.name.lower():
            return 0, 1
        # Later operands are often divisors, shifts or exponents.
        return (-20, 20) if port == 0 and self.float_range == _FLOAT_RANGES[0] else (1, 5)

    def _attributes(self, recipe: Recipe) -> dict[str, Any]:
        rank = len(self._shape(0, recipe.shape)) if self.definition.inputs else 1
        values = {}
        for name, value in recipe.attributes:
            values[name] = list(value) if isinstance(value, tuple) else value
            is_axis = _AXIS_NAME.search(name.lower()) and value in (1, (1,))
            if is_axis and rank < 2 and self.definition.attributes[name].type is int:
                values[name] = [0] if isinstance(value, tuple) else 0
        return values | dict(self.judge.settings.attributes)

    def case(self, column: Column, recipe: Recipe, *, is_blank: bool = False) -> Case:
        """A blank one is all ones and takes no memory, which does for the tiling function."""
        random = np.random.default_rng([self.judge.settings.seed, recipe.seed])
        tensors = []
        for index, (port, dtype) in enumerate(
            zip(self.definition.inputs, column.inputs, strict=True)
        ):
            template = self.templates.get(index)
            if not dtype or index in recipe.absent or (template and template.is_absent):
                continue
            shape, span = self._shape(index, recipe.shape), self._span(index, dtype, recipe.shape)
            for _ in range(recipe.list_length if port.presence == "list" else 1):
                if is_blank or math.prod(shape) > self.judge.settings.max_elements:
                    array = np.broadcast_to(_arrays.sample(random, dtype, (), span), shape)
                else:
                    array = _arrays.sample(random, dtype, shape, span)
                tensors.append(Tensor(index, dtype, array))
        outputs = [
            Operand(index, column.outputs[index] if column.outputs else None)
            for index, port in enumerate(self.definition.outputs)
            for _ in range(recipe.list_length if port.presence == "list" else 1)
            if column.outputs or self.names_list_length
        ]
        return Case(column.name, tensors, self._attributes(recipe), recipe.cores, outputs)

    def run(self, column: Column, recipe: Recipe) -> tuple[Case, Verdict]:
        case = self.case(column, recipe)
        return case, self.judge.judge(case)

    def _tiling_key(self, column: Column, recipe: Recipe) -> int | None:
        """None if the operator refuses. If only a run can tell, -1."""
        case = self.case(column, recipe, is_blank=True)
        if case.size > self.judge.settings.max_elements:
            return -1
        tiled = self.judge.call(Goal.TILE, case)
        if tiled.stage == Stage.ARGUMENTS and "is a list" in tiled.message and not case.outputs:
            self.names_list_length = True
            return self._tiling_key(column, recipe)
        if tiled.status in (Status.REFUSED, Status.DTYPE):
            self.obstacle = self.obstacle or tiled.explanation
            return None
        return -1 if tiled.status else tiled.tiling_key

    def _probe_recipes(self) -> list[Recipe]:
        shapes: Sequence[Shape] = _PROBE_SHAPES
        if any(template.axes is not None for template in self.templates.values()):
            shapes = [(*(2, 16, 8, 4, 3, 2, 2, 2)[: max(len(self.symbols) - 1, 0)], 64)]
        recipes = [
            replace(self.space.plain(shape), cores=max(self.space.cores)) for shape in shapes
        ]
        bare = [replace(recipe, absent=frozenset(self.space.optional)) for recipe in recipes]
        return recipes + (bare if self.space.optional else [])

    def _offers(self, column: Column) -> Iterator[Recipe]:
        """Sets each layout that the operator's host side takes, and gives a recipe for it."""
        free = [
            port
            for port in range(len(self.relations))
            if port == 0 or port not in self.templates or self.templates[port].axes is None
        ]
        recipes, seen = self._probe_recipes(), set()
        for wanted in [x for x in recipes if not x.absent], [x for x in recipes if x.absent]:
            ports = [port for port in free if wanted and port not in wanted[0].absent]
            for choice in itertools.islice(_layout.assignments(len(ports)), _LAYOUTS_OFFERED):
                chosen = dict(zip(ports, choice, strict=True))
                self.relations = tuple(
                    chosen.get(port, SAME) for port in range(len(self.relations))
                )
                for recipe in wanted:
                    shapes = tuple(self._shape(port, recipe.shape) for port in ports)
                    if (recipe, shapes) not in seen and self._tiling_key(
                        column, recipe
                    ) is not None:
                        yield recipe
                    seen.add((recipe, shapes))

    def _fit_range(self, column: Column, recipe: Recipe) -> None:
        reference = self.judge.reference
        for span in _FLOAT_RANGES if reference else ():
            self.float_range = span
            case = self.case(column, recipe)
            try:
                outputs = self.judge.call(Goal.INFER, case).outputs
                values = reference.expected(self.definition, case, outputs) if reference else []
                if all(
                    np.isfinite(_arrays.convert(x, "complex128")).all()
                    for x in values
                    if x is not None
                ):
                    return
            except Exception:  # noqa: S112 (it may take the next range, and else a run reports this)
                continue
        self.float_range = _FLOAT_RANGES[0]

    def _find_layout(self, column: Column) -> None:
        """The first that passes. Failing that, the first that fails least, which is then reported."""
        best, least = (self.relations, self.float_range), math.inf
        runs = 0.0
        for recipe in self._offers(column):
            self._fit_range(column, recipe)
            verdict = self.run(column, recipe)[1]
            if verdict.state == "skipped":
                self.obstacle = (
                    verdict.detail if verdict.reason == REFERENCE_RAISED else self.obstacle
                )
            badness = {"passed": 0, "failed": 1 + (verdict.reason == "a wrong shape")}.get(
                verdict.state, 3
            )
            if badness < least:
                best, least = (self.relations, self.float_range), badness
            runs += 1 if badness < 3 else 0.1
            if (
                not badness
                or runs >= _LAYOUTS_RUN
                or verdict.reason.startswith(("it does not", "timeout"))
            ):
                break
        self.relations, self.float_range = best
        recipes = self._probe_recipes()
        ranks = {len(x.shape) for x in recipes if self._is_taken(column, x)}
        self.space = replace(self.space, ranks=sorted(ranks or {len(x.shape) for x in recipes}))

    def _is_taken(self, column: Column, recipe: Recipe) -> bool:
        if self._tiling_key(column, recipe) is None:
            return False
        return self.run(column, recipe)[1].state in ("passed", "failed")

    def describe(self) -> str:
        """What was assumed, unless that is the obvious."""
        words = [
            f"{port.name} has {relation}"
            for port, relation in zip(self.definition.inputs, self.relations, strict=True)
            if relation != SAME
        ]
        if self.float_range != _FLOAT_RANGES[0]:
            words.append("values are from {} to {}".format(*self.float_range))
        return "; ".join(words)

    def recipes(self, column: Column, count: int) -> tuple[list[Recipe], int]:
        """From the smallest, with a few for each tiling key that any draw reaches. Also gives how
        many the operator refused."""
        size = _arrays.item_size(next(filter(None, column.inputs), "float32"))
        chosen: dict[Recipe, Recipe] = {}
        keys: collections.Counter[int] = collections.Counter()
        refused = 0
        for sketch in self.space.ladder() + self._sketches:
            recipe = sketch.sized(size, self.most)
            if replace(recipe, seed=0) in chosen:
                continue
            key = self._tiling_key(column, recipe)
            if key is None:
                refused += len(chosen) < count
            elif len(chosen) < count or keys[key] < _CASES_A_KEY:
                chosen[replace(recipe, seed=0)] = recipe
                keys[key] += 1
        return sorted(chosen.values(), key=lambda recipe: recipe.size), refused

    def shrink(
        self, column: Column, recipe: Recipe, case: Case, failure: Verdict
    ) -> tuple[Case, Verdict]:
        """The simplest case that is found to fail in the same way."""
        deadline = time.monotonic() + _SHRINK_SECONDS
        tried = {recipe}
        steps = self.space.simpler(recipe)
        while failure.reason.split()[0] != "timeout" and time.monotonic() < deadline:
            step = next((each for each in steps if each not in tried), None)
            if step is None:
                break
            tried.add(step)
            smaller, verdict = self.run(column, step)
            if (verdict.state, verdict.reason) == (failure.state, failure.reason):
                recipe, case, failure, steps = step, smaller, verdict, self.space.simpler(step)
        return case, failure
