"""The user's config folder, and the keys that are saved in it."""

import functools
import os
import stat
import tomllib
from collections.abc import Mapping
from pathlib import Path

import platformdirs

from danseo.errors import InputError
from danseo.files import read_text, user_path


def config_folder() -> Path:
    home = os.environ.get("DANSEO_HOME")
    return user_path(home) if home else platformdirs.user_config_path("danseo")


def keys_path() -> Path:
    return config_folder() / "keys.toml"


def saved_keys() -> Mapping[str, str]:
    """By the name of the variable that each stands for. A file that cannot be used is an error, never no keys."""
    path = keys_path()
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}.") from error
    # Windows has no such modes. There, a user's own folders are closed to others from the start.
    if os.name != "nt" and status.st_mode & (stat.S_IRWXG | stat.S_IRWXO):
        raise InputError(f"other users may open {path}, so its keys are not used. Run `chmod 600` on it.")
    return _read_keys(path, (status.st_ino, status.st_mtime_ns, status.st_size))


@functools.lru_cache(1)
def _read_keys(path: Path, _version: object) -> Mapping[str, str]:
    """No message quotes the file, since a key may stand anywhere in a broken one."""
    form = 'Write each line as in EXA_API_KEY = "…"'
    try:
        keys = tomllib.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        _, mark, place = str(error).rpartition(" (at ")
        raise InputError(f"{path} is not valid TOML{mark}{place if mark else ''}. {form}.") from None
    if not all(isinstance(value, str) for value in keys.values()):
        raise InputError(f"{path} has a table, or a value without quotation marks. {form}.")
    return {name: value.strip() for name, value in keys.items() if value.strip()}


def change_keys(changes: Mapping[str, str | None]) -> None:
    """Save keys, or remove those that are None. The user's other lines and comments stay."""
    import tempfile

    import tomlkit

    path = keys_path().resolve()
    saved_keys()  # A broken file is left as it is.
    document = tomlkit.parse(read_text(path) if path.exists() else "")
    for name, value in changes.items():
        if value is None:
            document.pop(name, None)
        else:
            document[name] = value
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as folder:
        draft = Path(folder) / path.name
        draft.touch(0o600)
        draft.write_text(tomlkit.dumps(document), encoding="utf-8", newline="")
        draft.replace(path)
