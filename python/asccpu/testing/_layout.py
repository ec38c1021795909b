"""How the inputs' shapes and values follow from one shape, which no definition says."""

import itertools
import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from .._definition import Definition
from ._case import TestError

Shape = tuple[int, ...]

# From the commonest: an element-wise operand, a norm's weight, a scalar, a row's statistic, ...
RELATIONS: dict[str, Callable[[Shape], Shape]] = {
    "the same shape": lambda shape: shape,
    "the last axis": lambda shape: shape[-1:],
    "one element": lambda _shape: (1,),
    "all but the last axis": lambda shape: shape[:-1] or (1,),
    "a last axis of 1": lambda shape: (*shape[:-1], 1),
    "the second axis": lambda shape: shape[1:2] or shape,
    "the first axis": lambda shape: shape[:1],
    "twice the last axis": lambda shape: (*shape[:-1], 2 * shape[-1]),
    "the last two axes swapped": lambda shape: (*shape[:-2], *shape[:-3:-1]),
}
SAME, LAST_AXIS, ONE, _, KEPT_ROWS, _, FIRST_AXIS = list(RELATIONS)[:7]
PER_TENSOR = "one element a tensor"

# What an input's name suggests. The first that matches counts.
_HINTS = {
    ONE: r"lr|eps(ilon)?|alpha|scalar|value|momentum|rho|l[12]|beta\d(_power)?|\w*decay|step"
    r"|threshold|grad_scale|\w+_(lr|power|scalar)",
    PER_TENSOR: r"scalars",
    LAST_AXIS: r"(gamma|beta|bias|weight|smooth\w*|scales?|zero_points?|offset)\d?",
    KEPT_ROWS: r"mean|rstd|variance|inv_?std",
    FIRST_AXIS: r"ind(ex|ices?)|target|labels?",
}


def _hinted(name: str) -> str:
    return next((x for x, names in _HINTS.items() if re.fullmatch(names, name.lower())), SAME)


def assignments(names: Sequence[str], has_lists: bool) -> Iterator[tuple[str, ...]]:
    """A relation for each of these inputs: what their names suggest, and then those with the fewest
    different ones."""
    others = [*list(RELATIONS)[1:], *[PER_TENSOR] * has_lists]
    hinted = tuple(map(_hinted, names))
    yield hinted
    yield (SAME,) * len(names)
    for index, relation in itertools.product(range(len(names)), (*others, SAME)):
        yield (*hinted[:index], relation, *hinted[index + 1 :])
    for kinds in 1, 2, 3:
        for chosen in itertools.combinations(others, kinds):
            # The last inputs are the likeliest to differ.
            for rest in itertools.product((*chosen, SAME), repeat=len(names)):
                if set(chosen) <= set(rest):
                    yield rest[::-1]


@dataclass(frozen=True)
class Template:
    """NAME=SHAPE[:LOW..HIGH]. An axis or an end is a number, or a product such as 2*N."""

    axes: tuple[str, ...] | None
    span: tuple[str, str] | None
    is_absent: bool = False


_TERM = r"(?:[-+]?[\d.]+(?:e[-+]?\d+)?|[A-Za-z_]\w*)"
_PRODUCT = re.compile(rf"{_TERM}(?:\*{_TERM})*(?:[-+]\d+)?")


def _symbols(text: str) -> list[str]:
    return re.findall(r"(?<![\d.])\b[A-Za-z_]\w*", text)


def evaluate(text: str, lengths: Mapping[str, int]) -> float:
    product, shift = re.fullmatch(r"(.*?[\w.])((?<![\d.]e)[-+]\d+)?", text).groups("0")  # type: ignore[union-attr]
    factors = (lengths[x] if x in lengths else float(x) for x in product.split("*"))
    return math.prod(factors) + int(shift)


def _read_template(name: str, text: str) -> Template:
    if text == "none":
        return Template(None, None, is_absent=True)
    shape, _, values = text.replace(" ", "").partition(":")
    axes = tuple(filter(None, shape.strip("()").split(","))) if shape else None
    low, dots, high = values.partition("..")
    span = (low, high if dots else low) if values else None
    for word in (*(axes or ()), *(span or ())):
        try:
            if not _PRODUCT.fullmatch(word):
                raise ValueError(word)
            evaluate(word, dict.fromkeys(_symbols(word), 1))
        except ValueError:
            raise TestError(f"--input {name}: '{word}' is not like 8, N, 2*N or N-1") from None
    return Template(axes, span)


def read_templates(given: Mapping[str, str], definition: Definition) -> dict[int, Template]:
    names = [port.name for port in definition.inputs]
    for name in given.keys() - names:
        raise TestError(f"{definition.name} has no input '{name}'; it has {', '.join(names)}")
    templates = {names.index(name): _read_template(name, text) for name, text in given.items()}
    known = symbols_of(templates)
    for template in templates.values():
        for symbol in set(_symbols(" ".join(template.span or ()))) - set(known):
            raise TestError(f"--input: {symbol} is the length of no axis")
    return templates


def symbols_of(templates: Mapping[int, Template]) -> Sequence[str]:
    """The last is the one that ends the first shape, and gets the sizes near a boundary."""
    shapes = [_symbols(" ".join(templates[port].axes or ())) for port in sorted(templates)]
    ordered = list(dict.fromkeys(itertools.chain(*shapes)))
    last = next((symbols[-1:] for symbols in shapes if symbols), [])
    return [symbol for symbol in ordered if symbol not in last] + last
