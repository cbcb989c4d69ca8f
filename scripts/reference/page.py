"""Lays the headers out as one HTML page, in which every name links to its declaration."""

import re
from html import escape
from itertools import groupby

from headers import Block, Declaration, Header, Member, split_commas

NAME = re.compile(r"\b(?:tern_|Tern[A-Z]|TERN_)\w*")
# In running text: a page of the manual, a header, or a name with perhaps a field.
MENTION = re.compile(rf"docs/[\w-]+\.md|tern/[\w/]+\.h|{NAME.pattern}(?:\.[a-z_]+\b)?")
MOST_EXAMPLES = 3


def declared_names(declaration: Declaration) -> list[str]:
    if declaration.kind in ("enum", "constants"):
        return declaration.names + [name for member in declaration.members for name in member.names]
    return declaration.names


def module_of(header: Header) -> str:
    return header.path.split("/")[1].removesuffix(".h")


class Page:
    def __init__(self, headers: list[Header], root: str, examples: dict[str, str]) -> None:
        """`root` is the project's folder as a link from the page, and `examples` the text of each by its path."""
        self.root = root
        self.headers = [header for header in headers if header.blocks or not header.has_workings]
        self.kinds: dict[str, str] = {}
        self.defaults: dict[str, dict[str, str]] = {}
        self.anchors = {header.path for header in self.headers}
        for declaration in (d for header in self.headers for d in header.declarations()):
            for name in declared_names(declaration):
                self.kinds[name] = declaration.kind if name in declaration.names else "constant"
            if declaration.kind == "defaults":
                pairs = (part.removeprefix(".").split(" = ", 1) for part in split_commas(declaration.code[1:-1]))
                self.defaults[declaration.names[0].removeprefix("TERN_DEFAULTS_")] = {a: b for a, b in pairs}
            elif declaration.kind not in ("enum", "constants"):
                self.anchors |= {f"{declaration.names[0]}.{name}" for m in declaration.members for name in m.names}
        self.anchors |= self.kinds.keys()
        self.uses: dict[str, list[str]] = {}
        for path, text in sorted(examples.items(), key=lambda pair: (len(pair[1]), pair[0])):
            for name in set(NAME.findall(text)):
                self.uses.setdefault(name, []).append(path)

    def link(self, text: str, own: list[str] | None = None) -> str:
        """Escapes text and links what it mentions. The names in `own` are declared here, and become anchors."""
        left = set(own or [])

        def replace(match: re.Match[str]) -> str:
            word = match[0]
            if word in left:
                left.remove(word)
                return f'<b id="{word}">{word}</b>'
            if word.startswith("docs/"):
                return f'<a href="{self.root}/{word}">{word}</a>'
            if word in self.anchors:
                return f'<a href="#{word}">{word}</a>'
            name, dot, rest = word.partition(".")
            return f'<a href="#{name}">{name}</a>{dot}{rest}' if name in self.anchors else word

        return MENTION.sub(replace, escape(text, quote=False))

    def sentence(self, text: str) -> str:
        return re.sub(r"`(.*?)`", r"<code>\1</code>", self.link(text))

    def prose(self, lines: list[str]) -> str:
        """Blank lines part paragraphs, and indented lines are shown as they are."""
        parts = []
        for paragraph in "\n".join(lines).split("\n\n"):
            for indented, run in groupby(paragraph.splitlines(), lambda line: line.startswith("    ")):
                if indented:
                    parts.append("<pre>" + self.link("\n".join(line[4:] for line in run)) + "</pre>")
                else:
                    parts.append(f"<p>{self.sentence(' '.join(run))}</p>")
        return "\n".join(parts).replace("</pre>\n<pre>", "\n\n")

    def row(self, declaration: Declaration, member: Member) -> str:
        comment = self.sentence(member.comment)
        if not member.code:
            return f'<tr class="remark"><td colspan="2">{comment}</td></tr>'
        if declaration.kind in ("enum", "constants"):
            code = self.link(member.code, member.names)
        else:
            owner, code = declaration.names[0], self.link(member.code)
            defaults = self.defaults.get(owner, {})
            for name in member.names:
                anchor = f' id="{owner}.{name}"' if member.depth == 0 else ""
                value = f" <i>= {self.link(defaults[name])}</i>" if name in defaults else ""
                declarator = rf'(?<=[ *]){name}\b(?![^<]*>)((?:\[.*?\])*)'
                code = re.sub(declarator, lambda match: f"<b{anchor}>{name}</b>{match[1]}{value}", code, count=1)
        span = "" if comment else ' colspan="2"'
        cells = f'<td{span}><code>{"&emsp;&emsp;" * member.depth}{code}</code></td>'
        return f"<tr>{cells}<td>{comment}</td></tr>" if comment else f"<tr>{cells}</tr>"

    def title(self, declaration: Declaration, header: Header) -> str:
        if declaration.kind == "defaults":
            return f'<span id="{declaration.names[0]}"></span>'
        source = f"{self.root}/include/{header.path}"
        label = f'<a class="kind" href="{source}" title="{header.path}:{declaration.line}">{declaration.kind}</a>'
        lead = "→ " if declaration.kind == "macro" else ""
        traits = "".join(f" <i>{lead}{self.link(trait)}</i>" for trait in declaration.traits)
        return f'<div class="title">{label}<code>{self.link(declaration.code, declaration.names)}{traits}</code></div>'

    def examples(self, block: Block) -> str:
        names = (name for declaration in block.declarations for name in declaration.names)
        paths = list(dict.fromkeys(path for name in names for path in self.uses.get(name, [])))[:MOST_EXAMPLES]
        links = ", ".join(f'<a href="{self.root}/{path}">{path.split("/")[-1]}</a>' for path in paths)
        return f'<p class="uses">Used in {links}</p>' if links else ""

    def block(self, block: Block, header: Header) -> str:
        if not block.declarations:
            return f'<div class="remark">{self.prose(block.comment)}</div>'
        # The comment follows the titles that it stands above, and comes before the first table.
        parts, comment = [], self.prose(block.comment)
        for declaration in block.declarations:
            parts.append(self.title(declaration, header))
            if declaration.members:
                parts += [comment, "<table>", *(self.row(declaration, m) for m in declaration.members), "</table>"]
                comment = ""
        return "\n".join(["<article>", *parts, comment, self.examples(block), "</article>"])

    def modules(self, order: list[str]) -> list[tuple[str, list[Header]]]:
        def place(header: Header) -> tuple[int, str, int, str]:
            module = module_of(header)
            rank = order.index(module) if module in order else len(order)
            return rank, module, header.path.count("/"), header.path

        listed = sorted((header for header in self.headers if header.path != "tern/tern.h"), key=place)
        return [(module, list(run)) for module, run in groupby(listed, module_of)]

    def contents(self, order: list[str]) -> str:
        parts = []
        for module, (_, *headers) in self.modules(order):
            links = " ".join(f'<a href="#{h.path}">{h.path.split("/")[-1].removesuffix(".h")}</a>' for h in headers)
            parts.append(f'<dt><a href="#tern/{module}.h">{module}</a></dt><dd>{links}</dd>')
        return "\n".join(parts)

    def body(self, order: list[str], guides: dict[str, list[tuple[str, str]]]) -> str:
        """`guides` gives the title and the file of each page of the manual, by its module's header."""
        parts = []
        for header in (header for _, headers in self.modules(order) for header in headers):
            tag = "h2" if header.path.count("/") == 1 else "h3"
            parts += [f'<{tag} id="{header.path}">{header.path}</{tag}>', self.prose(header.comment)]
            pages = [f'<a href="{self.root}/docs/{file}">{title}</a>' for title, file in guides.get(header.path, [])]
            if pages:
                parts.append(f'<p>In the manual: {", ".join(pages)}.</p>')
            parts += [self.block(block, header) for block in header.blocks]
        return "\n".join(parts)

    def index(self) -> str:
        def key(name: str) -> str:
            return name.lower().replace("_", "").removeprefix("tern")

        parts = []
        for letter, run in groupby(sorted(self.kinds, key=lambda name: (key(name), name)), lambda name: key(name)[0]):
            links = (f'<a href="#{name}" title="{self.kinds[name]}">{name}</a>' for name in run)
            parts += [f'<h3>{letter.upper()}</h3><div class="names">', *links, "</div>"]
        return "\n".join(parts)
