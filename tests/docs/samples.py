"""Finds the samples in the docs. docs/contributing.md says how they are marked."""

import re
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parent.parent
PAGES = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/*.md"))]
FENCED = re.compile(r"^```(.*?)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def blocks(page: Path) -> list[tuple[list[str], str]]:
    """The marks and the text of each fenced block."""
    return [(marks.split(), text) for marks, text in FENCED.findall(page.read_text())]


def spans(page: Path, pattern: str) -> list[str]:
    """The code within sentences and tables that matches as a whole."""
    found = re.findall(r"`([^`]+)`", FENCED.sub("", page.read_text()))
    return [span for span in found if re.fullmatch(pattern, span)]


def run(script: str) -> None:
    subprocess.run(["bash", "-euxo", "pipefail", "-c", script], check=True)
