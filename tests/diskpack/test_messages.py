"""Every message that a reader can meet is a `Message` with Russian, from where it is raised."""

import ast
import builtins
import json
import pickle
import re
from pathlib import Path

import pytest

import iskra
from diskpack import bridge
from diskpack.common import words
from diskpack.site.render.scriptwords import script_catalogue
from iskra import Message

ISKRA = Path(iskra.__file__).parent
# What only a terminal or a build's log shows: files, and functions of other files.
NOT_FOR_READERS = ("cli/", "basic/renumbering.py", "disk/check.py")
NOT_FOR_READERS_FUNCTIONS = ("rows", "former_files")
SOURCES = [
    path
    for path in [*ISKRA.rglob("*.py"), *Path(bridge.__file__).parent.glob("*.py")]
    if not path.as_posix().removeprefix(f"{ISKRA.as_posix()}/").startswith(NOT_FOR_READERS)
]
# Two words, or a word beside a value, unless it is code in backticks.
PROSE = re.compile(r"(?s)(?!`).*(\b[a-z]{2,}[,:;]? [a-z@]|\b[A-Za-z]+ [a-z]{2,}|@[,:;]? [a-z]{2,})")
REQUEST_NAMES = bridge.Host()._requests.keys()


def text_of(node):
    """Of a string or an f-string, with @ for each value."""
    if isinstance(node, ast.JoinedStr):
        return "".join(text_of(part) or "@" for part in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def has_a_word_or_value(node):
    """BASIC's keywords, in capitals, are the same in every language."""
    return re.search("[a-z@]", text_of(node) or "")


def untranslated(node, *, writes_python=False):
    """The code that would give a Russian reader English."""
    match node:
        case ast.Expr(ast.Constant()):  # a docstring
            return []
        case ast.FunctionDef(name=name) if name in NOT_FOR_READERS_FUNCTIONS:
            return []
        case ast.Raise(ast.Call(ast.Name(name))) if hasattr(builtins, name):  # for programmers
            return []
        case ast.Raise(ast.Call(args=args)) if any(map(has_a_word_or_value, args)):
            return [ast.unparse(node)]
        case ast.Call(ast.Name("str"), [ast.Name("error")]) | ast.FormattedValue(ast.Name("error")):
            return [ast.unparse(node)]  # it drops the template
        case ast.Call(ast.Name("Message"), [ast.Constant(template)], values):
            entry = words.catalogue("ru").get(template)
            named = set(re.findall(r"%\((\w+)\)s", template))
            if not (entry and entry.string and named == {each.arg for each in values}):
                return [ast.unparse(node)]
            children = values
        case ast.Call(ast.Name("Message"), [ast.JoinedStr() | ast.BinOp()]):
            return [ast.unparse(node)]
        case _:
            text = text_of(node) or ""
            if PROSE.match(text) and not writes_python and text not in REQUEST_NAMES:
                return [ast.unparse(node)]
            children = ast.iter_child_nodes(node)
    return [each for child in children for each in untranslated(child, writes_python=writes_python)]


def test_every_message_has_a_template_with_russian():
    assert len(SOURCES) > 100
    assert [
        f"{path.name}: {code}"
        for path in SOURCES
        for code in untranslated(
            ast.parse(path.read_bytes()), writes_python=path.parent.name == "compile"
        )
    ] == []


@pytest.mark.parametrize(
    "code",
    [
        'raise DiskError("unreadable")',
        'raise BasicError(Code.RANGE, f"{name}!")',
        'message = f"sector {number}"',
        'notices.append("the disk is odd")',
        "raise DiskError(str(error))",
        'raise DiskError(Message("a message that is in no catalogue"))',
        'raise DiskError(Message(f"{name}!"))',
        'raise DiskError(Message("there is no file %(name)s", file=name))',
        'raise DiskError(Message("there is no file %(name)s", name="of that name"))',
    ],
)
def test_a_message_that_bypasses_the_catalogue_is_found(code):
    assert untranslated(ast.parse(code))


def refusal(action, *arguments):
    with pytest.raises(iskra.IskraError) as raised:
        action(*arguments)
    return raised.value


def test_nested_messages_and_large_numbers_are_translated():
    error = refusal(iskra.open_image, b"?" * 1234)
    english = "an image has 256,256 bytes, and this has 1,234; it is neither the start of one"
    assert (type(str(error)), str(error)) == (str, f"{english} nor a program file")
    assert words.translated(error.message) == str(error)
    with words.speaking("ru"):
        assert words.translated(error.message) == (
            "размер образа в байтах — 256\xa0256, а здесь 1\xa0234; "
            "это не начало образа и не файл программы"
        )


def test_a_users_text_is_never_translated_or_formatted():
    with words.speaking("ru"):
        assert words.translated("no files") == "no files"
        for name in ("no files", "100%(name)s%"):
            message = Message("there is no file %(name)s", name=name)
            assert words.translated(pickle.loads(pickle.dumps(message))) == f"нет файла {name}"


def test_the_browser_gets_data_and_has_its_templates():
    reply = json.loads(json.dumps(bridge.Host().request("install", [None, "A", "10 GOTO X"])))
    text = reply["faults"][0]["text"]
    choices = {"template": "a line number", "values": {}}
    assert text["values"] == {"subject": "GOTO", "choices": choices, "found": "X"}
    assert {text["template"], "a line number"} <= set(
        json.loads(script_catalogue("ru"))["messages"]
    )
