"""Times compiling, starting and small commands beside DPC++. docs/benchmarks.md has the method."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

HERE = Path(__file__).resolve().parent
Figures = dict[str, float]


@dataclass
class Side:
    compiler: list[str]
    folder: Path
    driver: str
    settings: dict[str, str] = field(default_factory=dict)

    def run(self, command: list[str], cache: str) -> tuple[float, float, str]:
        """Seconds, peak MiB and output. Without a name for it, the cache is empty."""
        folder = self.folder / cache if cache else tempfile.mkdtemp(dir=self.folder)
        settings = {
            "FALX_CACHE_DIR": str(folder),
            "SYCL_CACHE_DIR": str(folder),
            "SYCL_CACHE_PERSISTENT": "1" if cache else "0",
            "OCL_ICD_VENDORS": self.driver,
        }
        peak = self.folder / "peak"
        start = time.perf_counter()
        output = subprocess.check_output(
            ["/usr/bin/time", "-f%M", "-o", str(peak), *command],
            cwd=self.folder, env=os.environ | settings | self.settings, text=True)
        return time.perf_counter() - start, int(peak.read_text()) / 1024, output


def timed(name: str, command: Callable[[Side], list[str]], cache: str) -> Callable[[Side], Figures]:
    def measure(side: Side) -> Figures:
        seconds, mebibytes, _ = side.run(command(side), cache)
        return {f"{name}, ms": seconds * 1e3, f"{name}, MiB": mebibytes}

    return measure


def compiling(program: str, *flags: str) -> Callable[[Side], list[str]]:
    return lambda side: [*side.compiler, "-O2", str(HERE / f"{program}.cpp"), *flags, "-o", program]


def reported(program: str) -> Callable[[Side], Figures]:
    def measure(side: Side) -> Figures:
        lines = [line.split(":") for line in side.run([program], "warm")[2].splitlines()]
        return {f"{name}, µs": float(seconds) * 1e6 for name, seconds in lines}

    return measure


def compare(sides: list[Side], rounds: int, measure: Callable[[Side], Figures]) -> None:
    """The sides take turns, and the first round does not count."""
    turns = [[measure(side) for side in sides] for _ in range(rounds + 1)][1:]
    for name in turns[0][0]:
        ours, theirs = (statistics.median(turn[side][name] for turn in turns) for side in (0, 1))
        print(f"{name:<42}{ours:>10.2f}{theirs:>10.2f}{theirs / ours:>8.1f}", flush=True)


def compare_interfaces(falx: Side, dpcpp: Side, prefix: Path) -> None:
    plain = replace(falx, compiler=["g++", f"-I{prefix}/include"], folder=falx.folder / "g++")
    plain.folder.mkdir()
    for program in ("commands", "interfaces"):
        plain.run(compiling(program, f"-L{prefix}/lib", f"-Wl,-rpath,{prefix}/lib", "-lfalx")(plain), "")
        print(f"\n{program.title()}, built by g++")
        compare([plain, dpcpp], 3, reported(f"./{program}"))
    for backend in ("host", "opencl"):
        print(f"\nInterfaces, with FALX_BACKEND={backend}")
        compare([replace(falx, settings={"FALX_BACKEND": backend}), dpcpp], 3, reported("./interfaces"))


def time_growth(falx: Side) -> None:
    large = replace(falx, folder=falx.folder / "large")
    large.folder.mkdir()
    large.run(compiling("many_kernels", "-DKERNELS=2000")(large), "warm")
    print("\nFalx alone: a program with 2,000 kernels, and one with 20")
    for name, cache in (("empty", ""), ("warm", "warm")):
        compare([large, falx], 9, timed(f"Run one, {name} cache", lambda _: ["./many_kernels"], cache))
    falx.run(compiling("growth")(falx), "warm")
    print(falx.run(["./growth"], "warm")[2], end="")


def main(falx: Path, dpcpp: Path, scratch: Path) -> None:
    libgcc = subprocess.check_output(["g++", "-print-libgcc-file-name"], text=True)
    icpx = [f"{dpcpp}/bin/icpx", "-fsycl", "-w", "--sysroot=/", f"-isystem{dpcpp}/include",
            f"--gcc-install-dir={Path(libgcc).parent}", f"-L{dpcpp}/lib", f"-Wl,-rpath,{dpcpp}/lib"]
    sides = [Side(compiler, Path(tempfile.mkdtemp(dir=scratch)), f"{dpcpp}/etc/OpenCL/vendors")
             for compiler in ([str(falx)], icpx)]
    print(f"{'':<42}{'Falx':>10}{'DPC++':>10}{'ratio':>8}")
    compare(sides, 3, timed("Compile one kernel", compiling("one_kernel"), "warm"))
    compare(sides, 1, timed("The same, empty cache", compiling("one_kernel"), ""))
    compare(sides, 3, timed("Compile 20 kernels", compiling("many_kernels"), "warm"))
    compare(sides, 9, timed("Run one kernel, empty cache", lambda _: ["./one_kernel"], ""))
    compare(sides, 9, timed("Run one kernel, warm cache", lambda _: ["./one_kernel"], "warm"))
    compare(sides, 3, timed("Run 20 kernels, empty cache", lambda _: ["./many_kernels", "all"], ""))
    for side in sides:
        for program in ("commands", "interfaces", "neighbour"):
            side.run(compiling(program)(side), "warm")
    compare(sides, 3, reported("./commands"))
    for name, script in (("in turn", "$0; $0"), ("at once", "$0 & $0; wait")):
        both = ["sh", "-c", script, "./neighbour"]
        compare(sides, 1, timed(f"Two programs {name}", lambda _: both, "warm"))
    compare_interfaces(sides[0], sides[1], falx.parent.parent)
    time_growth(sides[0])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]), Path(temporary))
