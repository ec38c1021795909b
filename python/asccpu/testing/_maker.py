"""From a recipe to the tensors of a case."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .._definition import Definition
from .._handle import Operand
from . import _arrays, _layout
from ._arrays import Range
from ._case import Case, Settings, Tensor
from ._choices import AXIS_NAME, Column
from ._layout import PER_TENSOR, RELATIONS, SAME, Shape, Template
from ._recipes import Recipe

_INDEX_NAME = re.compile("ind(ex|ice)|idx|target|label|ids", re.IGNORECASE)


@dataclass(frozen=True)
class Maker:
    """What is taken to be valid input. The templates are the user's, and the rest is guessed."""

    definition: Definition
    settings: Settings
    templates: Mapping[int, Template]
    relations: Mapping[int, str] = field(default_factory=dict)  # by port, where not the same shape
    narrowed: Mapping[int, Range] = field(default_factory=dict)  # by port
    is_ragged: bool = False  # the tensors of a list differ in length
    names_list_length: bool = False

    def _lengths(self, recipe: Recipe) -> dict[str, int]:
        return dict(zip(_layout.symbols_of(self.templates), recipe.shape, strict=False))

    def shape(self, port: int, recipe: Recipe) -> Shape:
        axes = self.templates[port].axes if port in self.templates else None
        if axes is not None:
            return tuple(max(0, int(_layout.evaluate(x, self._lengths(recipe)))) for x in axes)
        relation = self.relations.get(port, SAME)
        if relation == PER_TENSOR:
            return (recipe.list_length,)
        given = [each for each, template in sorted(self.templates.items()) if template.axes]
        return RELATIONS[relation](self.shape(given[0], recipe) if given else recipe.shape)

    def _span(self, port: int, dtype: str, recipe: Recipe) -> Range:
        if span := self.templates[port].span if port in self.templates else None:
            return [_layout.evaluate(end, self._lengths(recipe)) for end in span]
        name = self.definition.inputs[port].name
        if _arrays.is_float(dtype):
            return self.narrowed.get(port, [None])
        if _INDEX_NAME.search(name):
            return 0, min(self.shape(0, recipe), default=1) - 1
        if dtype == "bool" or "mask" in name.lower():
            return 0, 1
        # Later operands are often divisors, shifts or exponents.
        return (-20, 20) if port == 0 and port not in self.narrowed else (1, 5)

    def _attributes(self, column: Column, recipe: Recipe) -> dict[str, Any]:
        rank = len(self.shape(0, recipe)) if self.definition.inputs else 1
        values = {}
        for name, value in (*recipe.attributes, *column.attributes):
            values[name] = list(value) if isinstance(value, tuple) else value
            is_axis = AXIS_NAME.search(name) and self.definition.attributes[name].type is int
            if is_axis and rank < 2 and value in (1, (1,)):
                values[name] = [0] if isinstance(value, tuple) else 0
        values = {name: value for name, value in values.items() if value is not None}
        return values | dict(self.settings.attributes)

    def _shapes(self, port: int, recipe: Recipe) -> list[Shape]:
        shape = self.shape(port, recipe)
        if self.definition.inputs[port].presence != "list":
            return [shape]
        if not self.is_ragged or not shape:
            return [shape] * recipe.list_length
        return [(*shape[:-1], -(-shape[-1] // (n + 1))) for n in range(recipe.list_length)]

    def _present(self, column: Column, recipe: Recipe) -> Iterator[tuple[int, str]]:
        for port, dtype in enumerate(column.inputs):
            template = self.templates.get(port)
            if dtype and port not in recipe.absent and not (template and template.is_absent):
                yield port, dtype

    def size(self, column: Column, recipe: Recipe) -> int:
        ports = [port for port, _dtype in self._present(column, recipe)]
        return sum(math.prod(shape) for port in ports for shape in self._shapes(port, recipe))

    def case(self, column: Column, recipe: Recipe, *, is_blank: bool = False) -> Case:
        """A blank one repeats one value and takes no memory, which does for the tiling function."""
        random = np.random.default_rng([self.settings.seed, recipe.seed])
        tensors = []
        for port, dtype in self._present(column, recipe):
            span = self._span(port, dtype, recipe)
            for shape in self._shapes(port, recipe):
                if is_blank or math.prod(shape) > self.settings.max_elements:
                    array = np.broadcast_to(_arrays.sample(random, dtype, (), span), shape)
                else:
                    array = _arrays.sample(random, dtype, shape, span)
                tensors.append(Tensor(port, dtype, array))
        outputs = [
            Operand(index, column.outputs[index] if column.outputs else None)
            for index, port in enumerate(self.definition.outputs)
            for _ in range(recipe.list_length if port.presence == "list" else 1)
            if column.outputs or self.names_list_length
        ]
        return Case(column.name, tensors, self._attributes(column, recipe), recipe.cores, outputs)

    def describe(self) -> str:
        """What was assumed, unless that is the obvious."""
        ports = self.definition.inputs
        groups: dict[str, list[str]] = {}
        for port, relation in self.relations.items():
            if relation != SAME:
                groups.setdefault(relation, []).append(ports[port].name)
        for port, span in self.narrowed.items():
            groups.setdefault("values from {} to {}".format(*span), []).append(ports[port].name)
        return "; ".join(f"{what} for {', '.join(names)}" for what, names in groups.items())
