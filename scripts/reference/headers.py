"""Reads the public headers as they are written: their declarations, fields and comments, in order.

Nothing is expanded, because a preprocessor drops the comments among the arguments of TERN_COMPONENT and its kin.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

PRIVATE = re.compile(r"TERN_PP_|TernPp|tern_pp_")
STRUCT_MACROS = ("STRUCT", "COMPONENT", "RESOURCE", "EVENT", "TAG", "BUNDLE")
NOISE = re.compile(r"\b(TERN_API|TERN_INLINE)\b|TERN_PRINTF\(.*?\)|__attribute__\(\(.*?\)\)")
STRING = re.compile(r'"(?:\\.|[^"\\])*"')


class HeaderError(Exception):
    pass


@dataclass
class Member:
    """A row of fields or enumerators. One with no code is a remark on the rows below it."""

    code: str
    names: list[str] = field(default_factory=list)
    comment: str = ""
    depth: int = 0


@dataclass
class Declaration:
    kind: str
    names: list[str]
    code: str
    line: int
    members: list[Member] = field(default_factory=list)
    traits: list[str] = field(default_factory=list)


@dataclass
class Block:
    """A comment and the declarations directly below it. With none, it is a remark on the blocks that follow."""

    comment: list[str]
    declarations: list[Declaration] = field(default_factory=list)


@dataclass
class Header:
    path: str
    comment: list[str]
    blocks: list[Block]
    has_workings: bool

    def declarations(self) -> Iterator[Declaration]:
        for block in self.blocks:
            yield from block.declarations


def split_comment(line: str) -> tuple[str, str]:
    """The code of a line, and its comment with the slashes."""
    at = STRING.sub(lambda string: "x" * len(string[0]), line).find("//")
    return (line, "") if at < 0 else (line[:at], line[at:].rstrip())


def comment_text(comment: str) -> str:
    return re.sub(r"^///?<? ?", "", comment)


def nesting(code: str) -> int:
    code = STRING.sub("", code)
    return sum(map(code.count, "({[")) - sum(map(code.count, ")}]"))


def squeeze(code: str) -> str:
    return " ".join(code.split()).replace("( ", "(")


def split_commas(code: str) -> list[str]:
    """Splits at the commas that lie outside all brackets."""
    parts: list[str] = []
    for piece in code.split(","):
        if parts and nesting(parts[-1]) > 0:
            parts[-1] += "," + piece
        else:
            parts.append(piece)
    return [squeeze(part) for part in parts if part.strip()]


def members(body: str, ends: str) -> list[Member]:
    """Cuts a body at each line that ends in one of `ends`, and gives each row its comments."""
    found: list[Member] = []
    row = Member("")
    for line in body.splitlines():
        code, comment = split_comment(line)
        text = comment_text(comment)
        if not code.strip() and text and (comment.startswith("///<") or not comment.startswith("///")):
            if found and (comment.startswith("///<") or not found[-1].code):
                found[-1].comment += " " + text
            else:
                found.append(Member("", comment=text))
            continue
        row.code = squeeze(f"{row.code} {code}")
        row.comment = f"{row.comment} {text}".strip()
        if row.code and row.code[-1] in ends and row.code.count("(") == row.code.count(")"):
            found.append(row)
            row = Member("")
    return [*found, row] if row.code else found


def declared_name(declarator: str) -> str:
    pointer = re.search(r"\(\*(\w+)\)", declarator)
    words: list[str] = re.findall(r"\w+", re.sub(r"\[.*?\]|\(.*\)", "", declarator))
    return pointer[1] if pointer else words[-1]


def struct_members(body: str) -> list[Member]:
    found, depth = members(body, ";{"), 0
    for member in found:
        depth -= member.code.startswith("}")
        member.depth = depth
        if member.code.endswith("{"):
            depth += 1
        elif member.code:
            member.code = member.code.rstrip(";")
            member.names = [declared_name(part) for part in split_commas(member.code.lstrip("}"))]
    return found


def enum_members(body: str) -> list[Member]:
    found = members(body, ",")
    for member in found:
        entries = [re.sub(r"^\((\w+), (.*)\)$", r"\1 = \2", entry) for entry in split_commas(member.code)]
        entries = [entry for entry in entries if not PRIVATE.search(entry)]
        member.names = [entry.split()[0] for entry in entries]
        member.code = ", ".join(entries)
        if not entries and PRIVATE.search(body):
            member.comment = ""
    return [member for member in found if member.code or member.comment]


def entry_field(entry: str) -> Member | None:
    """The field that an entry of TERN_STRUCT declares, if it is one."""
    match = re.fullmatch(r"(|list|opaque|aligned)\((.*)\)", entry)
    if not match:
        return None
    form, parts = match[1], split_commas(match[2])
    kind, name, *count = parts[1:] if form == "aligned" else parts
    kind = f"list({kind})" if form == "list" else kind
    return Member(kind + ("" if kind.endswith("*") else " ") + name + "".join(f"[{n}]" for n in count), [name])


def macro_members(body: str) -> tuple[list[Member], list[str]]:
    """The fields of TERN_STRUCT and its kin, and the other entries. A line's comment is for all of its fields."""
    fields: list[Member] = []
    traits: list[str] = []
    for row in members(body, ","):
        entries = [(entry, entry_field(entry)) for entry in split_commas(row.code)]
        traits += [entry for entry, one in entries if not one]
        own = [one for _, one in entries if one]
        if row.comment and own:
            fields.append(Member("; ".join(one.code for one in own), [one.names[0] for one in own], row.comment))
        else:
            fields += own or ([Member("", comment=row.comment)] if row.comment else [])
    return fields, traits


def without_comments(text: str) -> str:
    return squeeze(" ".join(split_comment(line)[0] for line in text.splitlines()))


def inner(text: str, opening: str, closing: str) -> str:
    """What lies between the outermost brackets, with the comment of the last line."""
    lines = text.splitlines()
    last = max(i for i, line in enumerate(lines) if closing in split_comment(line)[0])
    code, comment = split_comment(lines[last])
    body = "\n".join([*lines[:last], f"{code[:code.rindex(closing)]} {comment}", *lines[last + 1 :]])
    return body[body.index(opening) + 1 :]


def macro_declaration(macro: str, name: str, text: str, line: int) -> Declaration | None:
    body = inner(text, "(", ")").replace(name, "", 1)
    if macro in STRUCT_MACROS:
        return Declaration(macro.lower(), [name], name, line, *macro_members(body))
    if macro == "ENUM":
        return Declaration("enum", [name], name, line, enum_members(body), ["reflected"])
    if macro in ("QUANTITY", "WHOLE_QUANTITY"):
        return Declaration("quantity", [name, name + "3"], f"{name}, {name}3", line)
    if macro in ("HANDLE", "ALIAS"):
        return Declaration(macro.lower(), [name], squeeze(f"{name}{without_comments(body)}"), line)
    if macro == "REFLECT":
        return Declaration("reflection", [name], name, line)
    return None


def declaration_of(text: str, line: int) -> Declaration | None:
    code = without_comments(text)
    if code.startswith("TERN_PP_"):
        return None
    if match := re.match(r"TERN_([A-Z_]+)\((\w+)", code):
        if found := macro_declaration(match[1], match[2], text, line):
            return found
    elif match := re.match(r"(?:typedef )?enum (\w*) ?\{", code):
        values = enum_members(inner(text, "{", "}"))
        return Declaration("enum" if match[1] else "constants", match[1].split(), match[1], line, values)
    elif match := re.match(r"(?:typedef )?(struct|union) (\w+) \{", code):
        if PRIVATE.search(code):  # Its fields are there for an inline function.
            return Declaration("opaque", [match[2]], match[2], line)
        return Declaration(match[1], [match[2]], match[2], line, struct_members(inner(text, "{", "}")))
    elif match := re.fullmatch(r"typedef struct (\w+) \1;", code):
        return Declaration("opaque", [match[1]], match[1], line)
    elif match := re.fullmatch(r"typedef .*?(?:(\w+);|\(\*(\w+)\)\(.*|(\w+)\([^*].*\);)", code):
        return Declaration("type", [match[1] or match[2] or match[3]], code.rstrip(";"), line)
    elif re.match(r"TERN_(API|INLINE|NORETURN)\b", code):
        signature = squeeze(NOISE.sub("", code.split("{")[0])).rstrip("; ")
        return Declaration("function", re.findall(r"(\w+)\(", signature)[:1], signature, line)
    raise HeaderError(f"{line}: the reference does not know this kind of declaration: {code[:60]}")


def macro_of(text: str, line: int) -> Declaration | None:
    """A #define. Its replacement shows where that is short and names nothing private."""
    match = re.fullmatch(r"# ?define ((\w+)(\(.*?\))?)(.*)", without_comments(text.replace("\\\n", "\n")))
    if not match or re.fullmatch(r"TERN_\w+_H", match[1]):
        return None
    head, name, parameters, value = match[1], match[2], match[3], match[4].strip()
    if name.startswith("TERN_DEFAULTS_"):
        return Declaration("defaults", [name], value, line)
    plain = not PRIVATE.search(value) and "_Generic" not in value and "__attribute__" not in value
    shown = plain and len(value) <= (100 if parameters else 200)
    return Declaration("macro", [name], head, line, traits=[value] if shown and value else [])


def statements(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Each blank line, comment line, directive and whole declaration, with the number of its first line."""
    at = 0
    while at < len(lines):
        first, depth = at, 0
        while True:
            if at == len(lines):
                raise HeaderError(f"{first + 1}: this declaration does not end")
            code = split_comment(lines[at])[0].rstrip()
            at += 1
            depth += nesting(code)
            if lines[first].startswith("#"):
                if not code.endswith("\\"):
                    break
            elif depth == 0 and (code.endswith((";", "}")) or (not code and at == first + 1)):
                break
        while at < len(lines) and lines[at].lstrip().startswith("///<"):
            at += 1
        yield first + 1, "\n".join(lines[first:at])


def read_blocks(lines: list[str]) -> list[Block]:
    blocks = [Block([])]
    hidden = False  # The last block is a private declaration's.
    for line, text in statements(lines):
        block = blocks[-1]
        if not text.strip() or (text.startswith("//") and (block.declarations or hidden)):
            if hidden and not block.declarations:
                block.comment = []
            blocks.append(block := Block([]))
            hidden = False
        if text.startswith("//"):
            block.comment += [] if "clang-format" in text else [comment_text(text)]
        elif text.strip():
            found = macro_of(text, line) if text.startswith("#") else declaration_of(text, line)
            public = found and (found.names or found.members) and not any(map(PRIVATE.search, found.names))
            if found and public:
                block.declarations.append(found)
                trailing = split_comment(text.splitlines()[-1])[1]
                block.comment += [comment_text(trailing)] if trailing.startswith("///<") and not found.members else []
            elif len(blocks) > 1 and not text.startswith("#ifndef __cplusplus"):
                hidden = True
    if hidden and not blocks[-1].declarations:
        blocks.pop()
    return blocks


def read_header(file: Path, path: str) -> Header:
    text = file.read_text(encoding="utf-8-sig")
    try:
        first, *blocks = read_blocks(text.splitlines())
    except HeaderError as error:
        raise HeaderError(f"{file}:{error}") from None
    blocks = [block for block in [Block([], first.declarations), *blocks] if block.comment or block.declarations]
    return Header(path, first.comment, blocks, bool(PRIVATE.search(text)))


def merge_repeats(headers: list[Header]) -> None:
    """Leaves each name in one place. A struct takes in its forward declarations and its TERN_REFLECT."""
    home: dict[str, tuple[tuple[bool, bool, bool], Declaration]] = {}
    reflected = {d.names[0] for header in headers for d in header.declarations() if d.kind == "reflection"}
    for block in (block for header in headers for block in header.blocks):
        for found in (d for d in block.declarations if d.names):
            rank = (found.kind != "reflection", found.kind != "opaque", bool(block.comment))
            # A macro that C++ defines first is defined for C after that.
            if found.names[0] not in home or rank >= home[found.names[0]][0]:
                home[found.names[0]] = rank, found
    for name in reflected:
        home[name][1].traits.append("reflected")
    for header in headers:
        kept = []
        for block in header.blocks:
            was_remark = not block.declarations
            block.declarations = [d for d in block.declarations if not d.names or home[d.names[0]][1] is d]
            kept += [block] if was_remark or block.declarations else []
        while kept and not kept[-1].declarations:
            kept.pop()
        header.blocks = kept


def read_headers(include: Path) -> list[Header]:
    files = sorted((include / "tern").rglob("*.h"))
    headers = [read_header(file, file.relative_to(include).as_posix()) for file in files]
    merge_repeats(headers)
    return headers
