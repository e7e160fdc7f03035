"""The site that a command works in, and the one way to add files to it."""

import contextlib
from pathlib import Path

from mkdocs.config import load_config
from mkdocs.exceptions import MkDocsException

from diskpack.cli.refusal import WRONG_CALL, Refusal
from diskpack.packs.folder import option_path


def site_folders(config_file: Path | None) -> tuple[Path, Path]:
    """The disks folder and the project's."""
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
