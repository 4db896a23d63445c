"""Runs the kernel of smooth.cpp on a NumPy array. The argument is the library."""

import ctypes
import sys

import numpy


def smooths_right(library: ctypes.CDLL) -> bool:
    values = numpy.random.default_rng(1).random(100_003, dtype=numpy.float32)
    result = numpy.empty_like(values)
    library.smooth.restype = ctypes.c_bool
    ran = library.smooth(values.ctypes, result.ctypes, ctypes.c_size_t(values.size))
    expected = numpy.convolve(numpy.pad(values, 1, "edge"), [1 / 3] * 3, "valid")
    return bool(ran and numpy.allclose(result, expected))


if __name__ == "__main__":
    right = smooths_right(ctypes.CDLL(sys.argv[1]))
    print("Result:", "correct" if right else "WRONG")
    sys.exit(not right)
