"""The Pygments lexer for BASIC 02, named `iskra`."""

from collections.abc import Iterator
from typing import ClassVar

from pygments.lexer import Lexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String, Text, _TokenType

import iskra

TOKEN_TYPES: dict[str, _TokenType] = {
    "label": Name.Label,
    "jump": Name.Label,
    "keyword": Keyword,
    "function": Name.Builtin,
    "variable": Name,
    "number": Number,
    "string": String,
    "comment": Comment,
    "operator": Operator,
    "text": Text,
}


class IskraLexer(Lexer):
    """Takes its tokens from the assembler's own grammar, so the two cannot disagree."""

    name = "Iskra-226 BASIC 02"
    aliases: ClassVar[list[str]] = ["iskra", "basic02"]

    def get_tokens_unprocessed(self, text: str) -> Iterator[tuple[int, _TokenType, str]]:
        position = 0
        for line in text.split("\n"):
            for span in iskra.highlight(line):
                yield position, TOKEN_TYPES[span.kind], span.text
                position += len(span.text)
            if position < len(text):
                yield position, Text, "\n"
                position += 1
