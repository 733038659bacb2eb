"""A lesson's `measure`: arithmetic on measurements, such as "period(Europa) / period(Io)"."""

import ast
import math
import operator
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from solar.base import constants
from solar.base.errors import SolarError, unknown
from solar.base.units import parse_quantity, split_quantity
from solar.lessons.marking import Unit
from solar.measure.measurements import MEASURES
from solar.registry import parts
from solar.simulation.simulation import Simulation
from solar.simulation.state.bodies import Bodies
from solar.simulation.state.body_state import BodyState
from solar.sky.observer import Observer
from solar.sky.places import find_place

parts("measures")  # importing them fills MEASURES

Values = Mapping[str, float]

CONSTANTS = {  # with their units
    "pi": (math.pi, "rad"),
    "G": (constants.G, "N m²/kg²"),
    "AU": (constants.AU, "m"),
    "day": (constants.DAY, "s"),
    "year": (constants.YEAR, "s"),
}
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
}
_SPELLINGS = str.maketrans({"^": "**", "×": "*", "÷": "/", "−": "-", "\n": " "})
_LONGEST = 300  # letters
_EXAMPLE = 'Write it like "period(Earth)" or "distance(Earth, Sun) / 2".'


def parse(text: str) -> ast.expr:
    if len(text) > _LONGEST:
        raise SolarError(f"This is longer than {_LONGEST} letters. Name an earlier answer to shorten it.")
    try:
        tree = ast.parse(text.translate(_SPELLINGS).strip(), mode="eval").body
    except (SyntaxError, ValueError):
        raise SolarError(f'"{text[:60]}" is not a formula. {_EXAMPLE}') from None
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            node.func.id = node.func.id.lower()  # but not a constant's, since g is not G
    return tree


@dataclass(frozen=True)
class Formula:
    text: str
    tree: ast.expr
    looks_ahead: bool = False  # then it must be kept off the window's thread
    name: str = ""  # of its measurement, if it is one alone
    bodies: tuple[str, ...] = ()  # that this measurement is of
    is_fixed: bool = False  # the same in any run

    @classmethod
    def read(cls, text: str, bodies: Bodies, names: Collection[str] = ()) -> "Formula":
        """`names` are those of earlier answers. The text is only ever taken apart, never run."""
        tree = parse(text)
        _Evaluator(bodies, dict.fromkeys(names, math.nan), sim=None).value(tree)
        used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        if used.isdisjoint([*names, *MEASURES]):
            raise SolarError(f'This measures nothing. {_EXAMPLE} A fixed value is given as "answer".')
        looks_ahead = any(MEASURES[name].looks_ahead for name in used & MEASURES.keys())
        if isinstance(tree, ast.Call) and isinstance(tree.func, ast.Name):
            arguments = zip(tree.args, MEASURES[tree.func.id].arguments, strict=True)
            named = tuple(_word(node) for node, kind in arguments if kind == "body")
            return cls(text, tree, looks_ahead, tree.func.id, named)
        return cls(text, tree, looks_ahead)

    @classmethod
    def fixed(cls, value: float) -> "Formula":
        return cls(repr(value), ast.Constant(value), is_fixed=True)

    def value(self, sim: Simulation, earlier: Values | None = None) -> float:
        """In SI units. It leaves the run as it was."""
        try:
            with np.errstate(all="ignore"):
                value = float(_Evaluator(sim.bodies, earlier or {}, sim).value(self.tree))
        except SolarError:
            raise
        except (ArithmeticError, ValueError):
            value = math.nan
        if not math.isfinite(value):
            raise SolarError(f'"{self.text[:60]}" has no value here. Look for a division by zero.')
        return value


def quoted_unit(text: str) -> Unit:
    """Of a quantity in a formula, such as "2 s"."""
    return Unit.named(split_quantity(text)[1])


def _word(node: ast.expr) -> str:
    """A name, with or without quotes."""
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ast.unparse(node)


@dataclass(frozen=True)
class _Evaluator:
    bodies: Bodies
    earlier: Values
    sim: Simulation | None  # with none, a formula is only checked

    def value(self, node: ast.expr) -> float:
        match node:
            case ast.Constant(value=int() | float() as number):
                return parse_quantity(number, "number")
            case ast.Constant(value=str() as text):
                return quoted_unit(text).read(text)
            case ast.Name(id=name) if name in self.earlier:
                return self.earlier[name]
            case ast.Name(id=name) if name in CONSTANTS:
                return CONSTANTS[name][0]
            case ast.Name(id=name):
                raise unknown("name", name, (*CONSTANTS, *self.earlier))
            case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
                operands = self.value(left), self.value(right)
                return _OPERATORS[type(op)](*operands) if self.sim else math.nan
            case ast.UnaryOp(ast.USub(), operand):
                return -self.value(operand)
            case ast.Call(ast.Name(id=name), arguments, []):
                return self._measurement(name, arguments)
        raise SolarError(f'A formula cannot hold "{ast.unparse(node)[:40]}". {_EXAMPLE}')

    def _measurement(self, name: str, arguments: list[ast.expr]) -> float:
        if name not in MEASURES:
            raise unknown("measurement", name, MEASURES)
        if len(arguments) != len(kinds := MEASURES[name].arguments):
            raise SolarError(f"Write it as {name}({', '.join(kinds)}).")
        values = list(map(self._argument, arguments, kinds))
        return MEASURES[name].function(self.sim, *values) if self.sim else math.nan

    def _argument(self, node: ast.expr, kind: Any) -> object:
        if kind == "body":
            body = self.bodies.id_of(_word(node))
            return self.sim and BodyState.of(self.bodies, self.sim.settings, body)
        if kind == "place":
            place = find_place(_word(node))
            return self.sim and Observer(self.sim.world_without_meteors, place)
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            return parse_quantity(node.value, kind)
        return self.value(node)
