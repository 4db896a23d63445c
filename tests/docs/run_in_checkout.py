"""Runs the docs' commands for the checkout itself: those that match the argument, a pattern."""

import os
import re
import shlex
import sys
from pathlib import Path

from samples import CHECKOUT, PAGES, blocks, run, spans

PLACEHOLDERS = {
    "[NAME...]": "triad",
    "[EXAMPLE]": "vector_sum",
    "--on BACKEND": "--on opencl",
    "tar -xf": "cd build && tar -xf",
}


def scripts() -> list[str]:
    found = []
    for page in PAGES:
        found += [text for marks, text in blocks(page) if marks == ["sh", "checkout"]]
        found += [f"{span}\n" for span in spans(page, r"(\./dev|ctest) .*")]
    for placeholder, value in PLACEHOLDERS.items():
        found = [script.replace(placeholder, value) for script in found]
    return list(dict.fromkeys(found))


def reason_to_leave_out(script: str) -> str | None:
    commands = {line.partition("#")[0].strip() for line in script.splitlines()}
    if commands <= set((CHECKOUT / ".ci/run").read_text().splitlines()):
        return "CI runs it"
    if commands == {"./dev test --all"}:
        return "it runs this test"
    return None


def without_gpu(line: str) -> str:
    """Tests run on the test driver. Benchmarks cannot, and must say what they lack."""
    command = line.partition("#")[0]
    if not re.search("cuda|falx-gpu/run", command):
        return line
    if "bench" in command:
        return f"({command} 2>&1 || true) | grep -E 'no usable NVIDIA driver|need nvcc'"
    driver = shlex.quote(str(CHECKOUT / "build/tests/drivers/cuda"))
    return f"LD_LIBRARY_PATH={driver} FALX_TEST_CUDA=plain {command}"


if __name__ == "__main__":
    os.chdir(CHECKOUT)
    chosen = [script for script in scripts() if re.search(sys.argv[1], script)]
    if not chosen:
        sys.exit("No command matches.")
    for each in chosen:
        if reason := reason_to_leave_out(each):
            print(f"Left out, since {reason}: {each}", end="", flush=True)
        elif Path("/dev/nvidiactl").exists():
            run(each)
        else:
            run("\n".join(map(without_gpu, each.splitlines())))
