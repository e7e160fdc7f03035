"""The path of our scripts and styles changes with their content."""

import shutil

from diskpack.common import words
from diskpack.site import assets


def test_a_change_to_any_file_moves_them_all(tmp_path, monkeypatch):
    def address():
        assets._contents.cache_clear()
        assets._version.cache_clear()
        return assets.asset_uri("player/index.js")

    first = address()
    with monkeypatch.context() as patch:
        patch.setattr(words, "LOCALES", shutil.copytree(words.LOCALES, tmp_path / "locales"))
        (tmp_path / "locales/ru.po").write_text("# changed")
        assert address() != first
    with monkeypatch.context() as patch:
        patch.setattr(assets, "_FOLDER", shutil.copytree(assets._FOLDER, tmp_path / "copy"))
        copied = address()
        (tmp_path / "copy/player/engine/worker.js").write_text("// changed")
        changed = address()
    assert first == copied == address() != changed
