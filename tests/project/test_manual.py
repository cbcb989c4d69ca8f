"""The manual's links lead somewhere, the names that it uses exist, and its lists of pages and examples are whole."""

import os
import re
import shlex
import subprocess
import unittest
from functools import cache
from pathlib import Path
from urllib.parse import unquote

ROOT = Path(__file__).resolve().parents[2]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
NAME = re.compile(r"(?<![\w-])(?:tern_|Tern[A-Z]|TERN_)\w*")
FENCE = re.compile(r"^```.*?^```", re.DOTALL | re.MULTILINE)


@cache
def read(file: Path) -> str:
    return file.read_text("utf-8", errors="replace")


def files(*folders: str) -> list[Path]:
    return [file for folder in folders for file in sorted((ROOT / folder).rglob("*")) if file.is_file()]


def links(page: Path) -> list[tuple[Path, str]]:
    """Each relative link's file and anchor."""
    prose = re.sub(r"`[^`]*`", "", FENCE.sub("", read(page)))
    found = [link.partition("#") for link in re.findall(r"\]\(([^)\s]+)\)", prose) if ":" not in link]
    return [((page.parent / unquote(path)).resolve() if path else page, anchor) for path, _, anchor in found]


def anchors(page: Path) -> set[str]:
    """As GitHub makes them: lower case, without punctuation, and with a hyphen for each space."""
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", read(page)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(unittest.TestCase):
    maxDiff = None

    def test_links_and_anchors_resolve(self) -> None:
        self.assertIn((DOCS / "world.md", ""), links(DOCS / "README.md"))
        broken = [
            f"{page.name}: {file.name}#{anchor}"
            for page in PAGES
            for file, anchor in links(page)
            if not file.exists() or (anchor and anchor not in anchors(file))
        ]
        self.assertEqual(broken, [])

    def test_paths_exist(self) -> None:
        path = r"(?<![\w/.-])(?:bench|cli|docs|examples|games|include|scripts|src|templates|tests)/[\w./-]*\w"
        named = [(page, found) for page in PAGES for found in re.findall(path, read(page))]
        # The sources send their readers to the manual too.
        sources = files("include", "src", "cli", "games", "examples", "templates", "cmake") + [ROOT / "run"]
        named += [(file, found) for file in sources for found in re.findall(r"docs/[\w-]+\.md", read(file))]
        headers = [(page, "include/" + h) for page in PAGES for h in re.findall(r"\btern/[a-z_/]+\.h\b", read(page))]
        # The tutorial's paths are those of a new game.
        tops = [ROOT, *(ROOT / "templates").iterdir()]
        gone = [f"{file.name}: {path}" for file, path in named + headers if not any((t / path).exists() for t in tops)]
        self.assertEqual(gone, [])

    def test_names_exist(self) -> None:
        """In a public header's code, or else as a CMake setting, a variable, a file's key or a macro of GLSL."""
        code = "\n".join(re.sub(r"//.*", "", read(header)) for header in files("include"))
        known = {"TernPp", *NAME.findall(code), *(name + "3" for name in re.findall(r"QUANTITY\((\w+)\)", code))}
        for file in files("src", "cli", "games", "cmake", "scripts", "templates", "tests") + [ROOT / "CMakeLists.txt"]:
            if file.suffix in (".c", ".h"):
                known.update(re.findall(r'"(?:#define |@)?((?:tern|TERN)_\w+)(?=["\\: ])', read(file)))
            elif file.suffix in (".cmake", ".txt", ".sh", ".glsl", ""):
                known.update(NAME.findall(read(file)))
        unknown = []
        for page in PAGES:
            for name in sorted(set(NAME.findall(read(page))) - known):
                # A prefix stands for its family, and a game gives defaults and products of its own.
                family = name.endswith("_") and any(other.startswith(name) for other in known)
                if not family and not re.fullmatch(r"TERN_DEFAULTS_(?!Tern)\w+", name):
                    unknown.append(f"{page.name}: {name}")
        self.assertEqual(unknown, [])

    def test_fields_exist(self) -> None:
        code = re.sub(r"//.*", "", "\n".join(map(read, files("include"))))
        unknown = []
        for page in PAGES:
            for owner, field in re.findall(r"\b(Tern[A-Z]\w+)\.([a-z_]+)\b", read(page)):
                declaration = re.search(rf"struct {owner} \{{.*?\n\}}|\nTERN_[A-Z]+\({owner},.*?\);", code, re.DOTALL)
                if not declaration or not re.search(rf"\b{field}\b", declaration[0]):
                    unknown.append(f"{page.name}: {owner}.{field}")
        self.assertEqual(unknown, [])

    def test_endings_and_initialisers_exist(self) -> None:
        """A page shortens a list of names to `tern_file_stream_read`, `_size`, and gives options as `.loop = true`."""
        words = set(re.findall(r"\w+", re.sub(r"//.*", "", "\n".join(map(read, files("include"))))))
        unknown = []
        for page in PAGES:
            endings = re.findall(r"`(_\w+)`", read(page))
            unknown += [f"{page.name}: {end}" for end in endings if not any(word.endswith(end) for word in words)]
            values = re.findall(r"\((?:Tern[A-Z]\w+),([^()]*)|`(\.\w+ = )", read(page))
            fields = re.findall(r"\.([a-z_]+) = ", " ".join(map("".join, values)))
            unknown += [f"{page.name}: .{field}" for field in fields if field not in words]
        self.assertEqual([name for name in unknown if "__" not in name], [])

    def test_flags_exist(self) -> None:
        """Those in a page's tables and sentences. Its blocks of code also call other programs."""
        sources = [*files("src", "cli", "games", "bench", "examples", "scripts"), ROOT / "run"]
        known = set(re.findall(r"--[a-z][a-z-]*", "\n".join(map(read, sources))))
        named = [(page, flag) for page in PAGES for flag in re.findall(r"`(--[a-z-]+)", FENCE.sub("", read(page)))]
        self.assertEqual([f"{page.name}: {flag}" for page, flag in named if flag not in known], [])

    def test_whole_programs_compile(self) -> None:
        """The README's is an example, and the tutorial has a test of its own."""
        pages = [page for page in PAGES if page.name not in ("README.md", "tutorial.md")]
        blocks = [block for page in pages for block in re.findall(r"^```c\n(.*?)^```", read(page), re.S | re.M)]
        programs = [block for block in blocks if block.startswith("#include") and "int main(" in block]
        self.assertTrue(programs)
        compiler = shlex.split(os.environ.get("CC", "cc"))
        for program in programs:
            flags = ["-std=c11", "-Wall", "-Werror", "-fsyntax-only", f"-I{ROOT}/include", "-xc", "-"]
            subprocess.run([*compiler, *flags], input=program, text=True, check=True)

    def test_the_contents_list_every_page(self) -> None:
        listed = {file for file, _ in links(DOCS / "README.md")}
        self.assertEqual([page.name for page in PAGES if page not in listed and page.name != "README.md"], [])

    def test_the_gallery_lists_every_file_of_the_examples(self) -> None:
        listed = {file for file, _ in links(DOCS / "examples.md")}
        self.assertEqual([file.name for file in files("examples") if file not in listed], [])

    def test_each_example_that_draws_has_a_small_picture(self) -> None:
        shown = {file for file, _ in links(DOCS / "examples.md") if file.suffix == ".jpg"}
        self.assertEqual(shown, set(files("docs/images/examples")))
        self.assertEqual([file.name for file in shown if file.stat().st_size >= 20_000], [])
        drawing = set(re.findall(r"tern_example\((\w+) LINKS", read(ROOT / "examples/CMakeLists.txt")))
        drawing |= {f"{file.stem}_lua" for file in (ROOT / "examples").glob("*.lua")}
        self.assertEqual({file.stem for file in shown}, drawing)
        self.assertEqual(set(re.findall(r"^picture (\w+)", read(ROOT / "scripts/gallery"), re.MULTILINE)), drawing)


if __name__ == "__main__":
    unittest.main()
