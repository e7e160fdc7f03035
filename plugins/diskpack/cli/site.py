"""The site that a command works in, and the ways to add and replace its files."""

import contextlib
from pathlib import Path
from typing import NamedTuple

from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException

import iskra
from diskpack.cli.refusal import WRONG_CALL, Refusal
from diskpack.packs.folder import option_path


def site_folders(config_file: Path | None) -> tuple[Path, Path]:
    return folders_of(load_site(config_file))


def load_site(config_file: Path | None) -> MkDocsConfig:
    try:
        config = load_config(str(config_file) if config_file else None)
    except OSError as error:
        raise Refusal(f"{error.filename}: {error.strerror}.", WRONG_CALL) from error
    except MkDocsException as error:
        is_elsewhere = not (config_file or any(Path().glob("mkdocs.y*ml")))
        advice = " Run this in a site's folder, or give -f." if is_elsewhere else ""
        raise Refusal(error.format_message() + advice, WRONG_CALL) from error
    if "diskpack" not in config.plugins:
        raise Refusal(f"{config.config_file_path} has no 'diskpack' in its plugins.", WRONG_CALL)
    return config


def folders_of(config: MkDocsConfig) -> tuple[Path, Path]:
    """The disks folder and the project's."""
    project = Path(config.config_file_path).absolute().parent
    disks_dir = config.plugins["diskpack"].config["disks_dir"]
    return option_path(project, disks_dir), project


def create_files(folder: Path, files: dict[str, bytes]) -> None:
    """Writes all of the files or none, and replaces nothing."""
    try:
        with contextlib.ExitStack() as undo:
            for name, data in files.items():
                path = folder / name
                for parent in reversed(path.parents):
                    if not parent.is_dir():
                        parent.mkdir()
                        undo.callback(parent.rmdir)
                with path.open("xb") as file:
                    undo.callback(path.unlink)
                    file.write(data)
            undo.pop_all()
    except OSError as error:
        message = f"cannot make {error.filename or folder}: {error.strerror}. Nothing was changed."
        raise Refusal(message, WRONG_CALL) from error


class Replacement(NamedTuple):
    path: Path
    shown: str
    old: bytes
    new: bytes


def replace_files(files: list[Replacement]) -> None:
    """Replaces all of the files or, after a failure or an interrupt, puts back the old contents."""
    stuck: list[str] = []

    def put_back(file: Replacement) -> None:
        try:
            if file.path.read_bytes() == file.new:
                iskra.write_whole(file.path, file.old)
        except OSError:
            stuck.append(file.shown)

    try:
        with iskra.exiting_on_signals(), contextlib.ExitStack() as undo:
            for file in files:
                undo.callback(put_back, file)
                iskra.write_whole(file.path, file.new)
            undo.pop_all()
    except OSError as error:
        outcome = (
            f"Changed, and could not be put back: {', '.join(stuck)}."
            if stuck
            else "Nothing was changed."
        )
        raise Refusal(
            f"cannot write {file.shown}: {error.strerror}. {outcome}", WRONG_CALL
        ) from error
