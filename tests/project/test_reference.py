"""The reference holds every public name and comment of the headers, and none of the macros' workings."""

import html
import os
import re
import shlex
import subprocess
import sys
import tempfile
import unittest
from collections import Counter
from pathlib import Path
from urllib.parse import unquote

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "scripts/reference"))

from headers import HeaderError, read_headers
from make import make
from page import Page

HEADERS = sorted((ROOT / "include/tern").rglob("*.h"))
WORKINGS = re.compile(r"TERN_PP_|TernPp|tern_pp_")


def preprocess(*flags: str) -> str:
    source = "".join(f'#include "{header}"\n' for header in HEADERS)
    command = [*shlex.split(os.environ.get("CC", "cc")), "-std=c11", "-E", *flags, f"-I{ROOT}/include", "-xc", "-"]
    return subprocess.run(command, input=source, stdout=subprocess.PIPE, text=True, check=True).stdout


def plain(markup: str) -> str:
    return " ".join(html.unescape(re.sub(r"<.*?>", "", markup)).split())


class TheHeaders(unittest.TestCase):
    folder: Path
    page: str
    anchors: Counter[str]

    @classmethod
    def setUpClass(cls) -> None:
        with tempfile.TemporaryDirectory() as folder:
            cls.folder = Path(folder).resolve()
            make(cls.folder / "reference.html")
            cls.page = (cls.folder / "reference.html").read_text("utf-8")
        cls.anchors = Counter(re.findall(r' id="(.*?)"', cls.page))

    def test_every_name_that_the_compiler_sees_is_declared_and_in_the_index(self) -> None:
        code = re.sub(r'"(?:\\.|[^"\\])*"', "", preprocess("-P"))
        macros = set(re.findall(r"^#define (?!\w+_H *$)((?:tern|TERN)_\w+)", preprocess("-dM"), re.MULTILINE))
        # A tag that is only ever pointed to is the engine's own.
        names = set(re.findall(r"(?<!struct )\b(?:tern_|Tern[A-Z]|TERN_)\w*", code))
        names = {name for name in names | macros if not WORKINGS.search(name)}
        self.assertLess({"tern_spawn", "TernTransform", "TERN_KEY_A", "tern_vec3_add", "TernVelocity3"}, names)
        self.assertEqual(names - self.anchors.keys(), set())
        index = self.page[self.page.index('id="index"') :]
        self.assertEqual(names - set(re.findall(r'href="#(\w+)"', index)), set())

    def test_every_reflected_field_has_an_anchor(self) -> None:
        declarations = re.split(r"const TernType \*tern_pp_declare_(\w+)\(void\) \{", preprocess("-P"))
        fields = {
            f"{name}.{field}"
            for name, body in zip(declarations[1::2], declarations[2::2])
            for field in re.findall(r"offsetof ?\(Self, (\w+)\)", body)
            if field != "value"  # That of a quantity, which its header describes.
        }
        self.assertIn("TernSun.shadow_distance", fields)
        self.assertEqual(fields - self.anchors.keys(), set())

    def test_no_public_comment_is_lost(self) -> None:
        text, lost = plain(self.page), []
        for header in HEADERS:
            if header.relative_to(ROOT / "include").as_posix() not in self.anchors:
                self.assertRegex(header.read_text("utf-8"), WORKINGS)
            elif header.name != "tern.h":
                comments = re.findall(r"^(?!.*TERN_PP_).*?///<?(.*)", header.read_text("utf-8"), re.MULTILINE)
                lost += [line for line in comments if " ".join(line.replace("`", "").split()) not in text]
        self.assertEqual(lost, [])

    def test_the_workings_are_left_out(self) -> None:
        self.assertEqual(WORKINGS.findall(self.page), [])

    def test_every_link_leads_to_one_place(self) -> None:
        self.assertEqual([name for name, count in self.anchors.items() if count > 1], [])
        for link in set(re.findall(r' href="(.*?)"', self.page)):
            file = Path(os.path.normpath(self.folder / unquote(link)))
            self.assertTrue(link[1:] in self.anchors if link.startswith("#") else file.is_file(), link)


class ASample(unittest.TestCase):
    def render(self, text: str) -> list[str]:
        """The page's lines for a header of this text, with a bar between a table's cells."""
        with tempfile.TemporaryDirectory() as folder:
            (Path(folder) / "tern").mkdir()
            (Path(folder) / "tern/ship.h").write_text(f"/// Ships.\n#define TERN_SHIP_H\n\n{text}", "utf-8")
            body = Page(read_headers(Path(folder)), ".", {}).body([], {})
        lines = (plain(line.replace("</td><td>", " | ").replace("</a><code>", " ")) for line in body.splitlines())
        return [line for line in lines if line][2:]

    def test_a_component_has_its_fields_comments_and_defaults(self) -> None:
        lines = self.render("""/// Floats, if a < b.
#define TERN_DEFAULTS_TernShip (.speed = 4, .at = {1, 2})
TERN_COMPONENT(TernShip, brings(TernHull), //
               (float, speed),             ///< In knots (at most).
               // The engine sets these.
               (int, at, 2), list(TernVec3, route),
               /// The first line,
               /// and the second.
               opaque(const char *, name));
""")
        fields = ["float speed = 4 | In knots (at most).", "The engine sets these.", "int at[2] = {1, 2}"]
        fields += ["list(TernVec3) route", "const char *name | The first line, and the second."]
        self.assertEqual(lines, ["component TernShip brings(TernHull)", "Floats, if a < b.", *fields])

    def test_a_private_declaration_takes_its_comment_along(self) -> None:
        lines = self.render("""// How it works.
#define TERN_PP_SAIL(x) x
/// Sails.
#define tern_sail(x) TERN_PP_SAIL(x)
/// Stops.
TERN_INLINE int tern_stop(int a,
                          int b)
{
    return a + b; // }
}
""")
        self.assertEqual(lines, ["macro tern_sail(x)", "Sails.", "function int tern_stop(int a, int b)", "Stops."])

    def test_what_it_cannot_read_is_named(self) -> None:
        with self.assertRaisesRegex(HeaderError, r"ship\.h:4: .*TERN_NOVELTY"):
            self.render("TERN_NOVELTY(TernShip);\n")
        with self.assertRaisesRegex(HeaderError, r"ship\.h:4: this declaration does not end"):
            self.render("typedef struct TernShip {\n")


if __name__ == "__main__":
    unittest.main()
