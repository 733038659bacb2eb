"""Whether the unit of a teacher's question is of the same kind as what its formula measures.

A bare number in a formula may stand for a quantity, as 3600 does for an hour. What it leaves unknown is NaN.
"""

import ast
import math
from collections.abc import Mapping

from solar.base.errors import SolarError
from solar.base.notation import meaning_of
from solar.base.unit_words import POWERS, Powers, dimension_with, si_symbol
from solar.base.units import si_unit
from solar.lessons.formulas import CONSTANTS, Formula, quoted_unit
from solar.lessons.lesson import Lesson
from solar.lessons.marking import Unit
from solar.lessons.values import in_step
from solar.measure.measurements import MEASURES

_UNKNOWN: Powers = (math.nan,) * 4
_PLAIN = POWERS["number"]
_FACTOR: Powers = (0, math.nan, 0, math.nan)
_FACTORS = (0.5, 1, 2, 3, 4, 8)  # of the textbook's formulas. At most they are so many kilograms.


def check_units(lesson: Lesson) -> None:
    named = {name: _powers_in(unit) for name, (_, unit) in CONSTANTS.items()}
    for step in lesson.as_written:
        for place, meter in enumerate(step.meters, 1):
            with in_step(step.number, f"meter {place}", "meters", place - 1):
                if not meter.words:
                    _check(meter.measure, meter.unit, named)
        for place, question in enumerate(step.questions, 1):
            with in_step(step.number, f"question {place}", "questions", place - 1):
                if question.measure and not question.measure.is_fixed:
                    _check(question.measure, question.unit, named)
            named[question.name] = POWERS[question.unit.dimension] if question.unit.dimension else _UNKNOWN
            if (meaning := question.unit.meaning) and meaning.size == 1:
                named[question.name] = meaning.powers


def _check(formula: Formula, unit: Unit, named: Mapping[str, Powers]) -> None:
    found, meaning = _powers(formula.tree, named), unit.meaning
    if meaning is None:
        return
    is_si = unit.dimension or meaning.size == 1  # for an `si_unit` such as %, the formula must convert
    is_wrong = _differ(found, meaning.powers) if is_si else bool(formula.name)
    if is_wrong:
        powers = tuple(0 if math.isnan(power) else power for power in found)
        kind = dimension_with(powers)
        cure = f'unit = "{si_unit(kind)}"' if kind else f'si_unit = "{si_symbol(powers)}"'
        asked = f'"{unit.symbol}"' if unit.symbol else "a plain number"
        fault = f'"{formula.text[:60]}" gives {_name(powers)}, which cannot be given as {asked}. '
        raise SolarError(
            fault
            + ("Leave the unit out" if kind == "number" else f"Write {cure} or the like")
            + ', or change the formula. In one, quote a number that has a unit, like "2 s".'
        ).about("unit", reason=f"{fault}Change the unit or the formula.")


def _name(powers: Powers) -> str:
    kind = dimension_with(powers)
    return "a plain number" if kind == "number" else kind or si_symbol(powers)


def _differ(one: Powers, other: Powers) -> bool:
    """A radian is a ratio, so rad/s is 1/s."""
    bases = 3 if any(one[:3]) else 4
    return any(abs(a - b) > 0.01 for a, b in zip(one[:bases], other[:bases], strict=True))


def _powers_in(unit: str) -> Powers:
    meaning = meaning_of(unit)
    return meaning.powers if meaning else _PLAIN


def _number(node: ast.expr) -> float:
    """The value of a power such as (1/3), or NaN if it is not so plain."""
    match node:
        case ast.Constant(int() | float() as number):
            return number
        case ast.UnaryOp(ast.USub(), operand):
            return -_number(operand)
        case ast.BinOp(above, ast.Div(), below) if _number(below):
            return _number(above) / _number(below)
    return math.nan


def _powers(node: ast.expr, named: Mapping[str, Powers]) -> Powers:
    match node:
        case ast.Constant(str() as text):
            return POWERS[quoted_unit(text).dimension or "number"]
        case ast.Constant(number) if number in _FACTORS:
            return _FACTOR
        case ast.Name(name):
            return named[name]
        case ast.UnaryOp(_, operand):
            return _powers(operand, named)
        case ast.Call(ast.Name(name), arguments):
            return _of_measurement(name, arguments, named)
        case ast.BinOp(left, ast.Pow(), right):
            base = _powers(left, named)
            return (*(power and power * _number(right) for power in base[:3]), math.nan)
        case ast.BinOp(left, ast.Mult() | ast.Div() as operator, right):
            sign = 1 if isinstance(operator, ast.Mult) else -1
            pairs = zip(_powers(left, named)[:3], _powers(right, named)[:3], strict=True)
            return (*(a + sign * b for a, b in pairs), math.nan)
        case ast.BinOp(left, _, right):
            return _of_sum(node, left, right, named)
    return _UNKNOWN


def _of_measurement(name: str, arguments: list[ast.expr], named: Mapping[str, Powers]) -> Powers:
    measure = MEASURES[name]
    for argument, kind in zip(arguments, measure.arguments, strict=True):
        wanted = next((POWERS[one] for one in POWERS if one == kind), None)  # none for a body
        if wanted and not isinstance(argument, ast.Constant) and _differ(_powers(argument, named), wanted):
            raise SolarError(f'{name} needs a {kind}, and "{ast.unparse(argument)}" is not one.')
    length, mass, *rest = _powers_in(measure.unit)
    return (length, math.nan if "mass" in measure.arguments else mass, *rest)  # the weight of 1 kg is g


def _of_sum(node: ast.expr, left: ast.expr, right: ast.expr, named: Mapping[str, Powers]) -> Powers:
    """A bare number takes the kind of what it is added to."""
    one, other = (_powers(side, named) if math.isnan(_number(side)) else _UNKNOWN for side in (left, right))
    if _differ((*one[:3], math.nan), other):
        raise SolarError(
            f'"{ast.unparse(node)[:60]}" adds or subtracts quantities of different kinds. Change it.'
        )
    return (*(b if math.isnan(a) else a for a, b in zip(one[:3], other[:3], strict=True)), math.nan)
