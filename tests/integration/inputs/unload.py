"""Loads and unloads the example's library again and again, with the other arguments loaded too."""

import _ctypes
import ctypes
import os
import sys

from smooth import smooths_right


def is_mapped(path: str) -> bool:
    with open("/proc/self/maps", encoding="utf-8") as maps:
        return os.path.realpath(path) in maps.read()


for other in sys.argv[2:]:
    ctypes.CDLL(other, ctypes.RTLD_GLOBAL)
for _ in range(3):
    library = ctypes.CDLL(sys.argv[1])
    assert smooths_right(library) and is_mapped(sys.argv[1])
    getattr(_ctypes, "dlclose")(library._handle)
    assert not is_mapped(sys.argv[1])
