"""Runs the commands and the code of one page, but for those of run_in_checkout.py."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from samples import CHECKOUT, HERE, blocks, run, spans

USERS_COMMAND = r"(\w+=\S+ )*(\./app|falx\S+ .*\bapp\b.*)|c?make \S*CXX\S*=falx\+\+|falx-info"


def run_fragment(name: str, text: str) -> None:
    """Its paragraphs become 1.inc, 2.inc and so on, for a program of its name in around/."""
    for number, paragraph in enumerate(text.split("\n\n"), 1):
        Path(f"{number}.inc").write_text(paragraph + "\n")
    source = HERE / "around" / f"{name}.cpp"
    subprocess.run(["falx++", "-I.", source, "-o", name], check=True)
    run(f"./{name}")


def run_block(marks: list[str], text: str) -> None:
    match marks:
        case [] | ["text"] | ["sh", "checkout" | "debian"]:
            pass
        case ["sh"]:
            run(text)
        case ["console"]:
            run("\n".join(re.findall(r"^\$ (.*)", text, re.MULTILINE)))
        case ["cpp" | "cmake", file] if "." in file:
            Path(file).write_text(text)
        case ["cpp", name]:
            run_fragment(name, text)
        case _:
            sys.exit(f"Nothing runs a block that is marked {marks}")


def start_afresh(build: Path) -> None:
    """The current folder becomes like a checkout, with a program `app` and its source."""
    for leftover in Path().iterdir():
        if leftover.is_dir() and not leftover.is_symlink():
            shutil.rmtree(leftover)
        else:
            leftover.unlink()
    Path("build").symlink_to(build)
    Path("examples").symlink_to(CHECKOUT / "examples")
    shutil.copy(CHECKOUT / "examples/vector_sum.cpp", "app.cpp")
    shutil.copy(build / "examples/vector_sum", "app")


def main(page: Path, build: Path) -> None:
    start_afresh(build)
    for marks, text in blocks(page):
        run_block(marks, text)
    for command in dict.fromkeys(spans(page, USERS_COMMAND)):
        start_afresh(build)
        shutil.copytree(HERE / "project", ".", dirs_exist_ok=True)
        run(command)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
