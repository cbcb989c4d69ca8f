"""Writes the reference of the public headers as one page: python3 scripts/reference/make.py FILE.html"""

import os
import re
import sys
from pathlib import Path
from urllib.parse import quote

from headers import HeaderError, read_headers
from page import Page

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent


def guides() -> dict[str, list[tuple[str, str]]]:
    """The manual's contents name a module in the first row of its pages."""
    found: dict[str, list[tuple[str, str]]] = {}
    header = ""
    rows = re.findall(r"^\| (?:`(\w+)` )?\| \[(.*?)\]\((.*?)\)", (ROOT / "docs/README.md").read_text("utf-8"), re.M)
    for module, title, file in rows:
        header = f"tern/{module}.h" if module else header
        found.setdefault(header, []).append((title, file))
    return found


def make(output: Path) -> None:
    layers = re.findall(r"set\(TERN_MODULES ([^)]*)", (ROOT / "CMakeLists.txt").read_text("utf-8"))[0].split()
    examples = {f"examples/{file.name}": file.read_text("utf-8") for file in (ROOT / "examples").glob("*.c")}
    root = quote(os.path.relpath(ROOT, output.resolve().parent))
    page = Page(read_headers(ROOT / "include"), root, examples)
    body = page.body(layers, guides())
    parts = {"root": root, "contents": page.contents(layers), "body": body, "index": page.index()}
    text = re.sub(r"\{\{(\w+)\}\}", lambda match: parts[match[1]], (HERE / "template.html").read_text("utf-8"))
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_text(text, "utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        print(__doc__, file=sys.stderr)
        sys.exit(2)
    try:
        make(Path(sys.argv[1]))
    except (HeaderError, OSError) as error:
        sys.exit(f"reference: {error}")
