#!/usr/bin/env python3
"""Prints polynomials.hpp, to be run through clang-format. Needs mpmath."""

from collections.abc import Callable
from typing import Any

from mpmath import asin, atan, atanh, cbrt, cos, erf, erfc, exp, expm1, log, log1p, mp, pi, sin, sqrt

Real = Any  # mpmath has no type hints.
Function = Callable[[Real], Real]

mp.prec = 400
NODES = 128
FLOAT, DOUBLE = 24, 53


def fit(function: Function, weight: Function, low: float, high: float, terms: int,
        bits: int) -> list[Real]:
    """Weighted least squares at Chebyshev's nodes. Each coefficient is rounded in turn, and the
    higher ones are fitted again to make up for it."""
    nodes = [(low + high + (high - low) * cos(pi * (i + 0.5) / NODES)) / 2 for i in range(NODES)]
    points = [(x, function(x), weight(x) ** 2) for x in nodes]
    moments = [sum(w * x**k for x, _, w in points) for k in range(2 * terms)]
    targets = [sum(w * y * x**k for x, y, w in points) for k in range(terms)]
    found: list[Real] = []
    for first in range(terms):
        rest = range(first, terms)
        left = [targets[i] - sum(c * moments[i + j] for j, c in enumerate(found)) for i in rest]
        exact = mp.lu_solve([[moments[i + j] for j in rest] for i in rest], left)[0]
        with mp.workprec(bits):
            found.append(+exact)
    return found


def odd_tail(function: Function) -> tuple[Function, Function]:
    """P, where function(x) = x + x^3 P(x^2), and the weight of the relative error."""
    return lambda z: (function(sqrt(z)) / sqrt(z) - 1) / z, lambda z: z


def scaled_erfc(t: Real) -> Real:
    x = 3 * (1 + t) / (1 - t)
    return erfc(x) * exp(x * x) * (x + 3)


Domain = tuple[float, float, int] | None

# Name, meaning, function, weight, then (low, high, terms) for float and for double.
POLYNOMIALS: list[tuple[str, str, Function, Function, Domain, Domain]] = [
    ("exp", "exp(r) = 1 + r + r^2 P(r)", lambda r: (expm1(r) - r) / r**2, lambda r: r,
     (-0.347, 0.347, 5), (-0.347, 0.347, 10)),
    ("log", "log(1 + f) = f + f^2 P(f)", lambda f: (log1p(f) - f) / f**2, lambda f: f,
     (-0.293, 0.415, 9), None),
    ("atanh", "atanh(s) = s + s^3 P(s^2)", *odd_tail(atanh), (0, 0.0295, 4), (0, 0.0295, 7)),
    ("atanh_rest", "atanh(s) = s + s^3 / 3 + s^5 P(s^2)",
     lambda z: (atanh(sqrt(z)) / sqrt(z) - 1 - z / 3) / z**2, lambda z: z * z,
     None, (0, 0.0295, 7)),
    ("sin", "sin(r) = r + r^3 P(r^2)", *odd_tail(sin), (0, 0.63, 3), (0, 0.62, 6)),
    ("cos", "cos(r) = 1 + r^2 P(r^2)", lambda z: (cos(sqrt(z)) - 1) / z, lambda z: z,
     (0, 0.63, 4), (0, 0.62, 7)),
    ("atan", "atan(t) = t + t^3 P(t^2)", *odd_tail(atan), (0, 1, 8), (0, 1, 19)),
    ("asin", "asin(t) = t + t^3 P(t^2)", *odd_tail(asin), (0, 0.25, 5), (0, 0.25, 12)),
    ("erf", "erfc(x) = exp(-x P(x))", lambda x: -log(erfc(x)) / x,
     lambda x: x * erfc(x) / erf(x), (0, 4, 8), (0, 6, 21)),
    ("erfc", "erfc(x) = exp(-x^2) P((x - 3) / (x + 3)) / (x + 3)", scaled_erfc,
     lambda t: 1 / scaled_erfc(t), (-1, 0.55, 9), (-1, 0.81, 22)),
    ("inverse_cbrt", "1 / cbrt(1 + f) is roughly P(f)", lambda f: 1 / cbrt(1 + f), lambda f: 1,
     (-0.293, 0.415, 4), (-0.293, 0.415, 4)),
]

print("// Made by fit_polynomials.py. The constant term comes first.\n#pragma once\n")
print("#include <array>\n\nnamespace falx::devicelib {\n")
print("template <typename T>\nstruct Polynomials;\n")
print("// NOLINTBEGIN(modernize-use-std-numbers): a fit can come close to a known constant.")
for column, (type_name, bits, form) in enumerate(
        [("float", FLOAT, "{:.8e}F"), ("double", DOUBLE, "{:.16e}")]):
    print(f"template <>\nstruct Polynomials<{type_name}> {{")
    for name, meaning, function, weight, for_float, for_double in POLYNOMIALS:
        if domain := (for_float, for_double)[column]:
            values = (form.format(float(c)) for c in fit(function, weight, *domain, bits))
            print(f"/// {meaning}\nstatic constexpr std::array {name}{{{', '.join(values)}}};")
    print("};\n")
print("// NOLINTEND(modernize-use-std-numbers)\n\n}  // namespace falx::devicelib")
