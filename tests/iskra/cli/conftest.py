import io
from pathlib import Path

import pytest

from iskra.cli import main

GREETING = '10 INPUT "ИМЯ",A$\n20 PRINT "ПРИВЕТ, ";A$\n'


@pytest.fixture
def iskra(tmp_path, monkeypatch, capsys):
    """Calls the command in a folder that has hi.bas, and x.dsk built from it."""

    def call(command, typed="", **sources):
        for name, text in sources.items():
            Path(f"{name}.bas").write_text(text, encoding="utf-8")
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        try:
            status = main(command.split())
        except SystemExit as exit_:
            status = exit_.code
        return status, *capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    assert call("build hi.bas -o x.dsk", hi=GREETING) == (0, "", "")
    return call
