import pytest
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Name, Number, String


def tokens(text):
    return list(get_lexer_by_name("iskra").get_tokens(text))


def test_tokens_have_their_kinds():
    kinds = {text.strip(): kind for kind, text in tokens('10 PRINT "GOTO";5:GOTO 20:REM FOR\n')}
    assert kinds["PRINT"] is Keyword
    assert kinds['"GOTO"'] is String
    assert kinds["5"] is Number
    assert kinds["10"] is kinds["20"] is Name.Label
    assert kinds["FOR"] is Comment


@pytest.mark.parametrize("text", ["10 FORI=1TO9\n\n20 NEXT I\n", '10 PRINT "OPEN\nno BASIC\n'])
def test_no_text_is_lost(text):
    assert "".join(piece for _, piece in tokens(text)) == text


@pytest.mark.parametrize("extensions", [[], ["pymdownx.superfences"], ["codehilite"]])
def test_a_fence_is_highlighted(site, extensions):
    site.configure(markdown_extensions=extensions)
    site.write("docs/index.md", '```iskra\n10 PRINT "<B>"\n```\n')
    code = site.build().page("index.html").select_one("article pre")
    assert code.select_one(".k").text == "PRINT"
    assert code.text.strip() == '10 PRINT "<B>"'
