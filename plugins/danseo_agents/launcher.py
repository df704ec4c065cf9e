"""The command that starts this Danseo later, from another folder and another shell."""

import filecmp
import os
import shutil
import sys
import sysconfig
from pathlib import Path

from danseo import InputError

INSTALL_FOR_GOOD = "Install Danseo with `uv tool install` or `pipx install`"


def full_command() -> list[str]:
    """With a full path, since an MCP client may have another PATH."""
    if is_in_cache(Path(sys.prefix)):
        if lasting := next(iter(_on_path()), None):
            return [str(lasting)]
        raise InputError(
            f"this Danseo runs from a cache ({sys.prefix}) that may be cleared. {INSTALL_FOR_GOOD}, and run that one."
        )
    if not (script := shutil.which("danseo", path=sysconfig.get_path("scripts"))):
        return [sys.executable, "-m", "danseo"]
    # uv and pipx put a link on PATH, or on Windows a copy. It outlasts a move of their own folders.
    return [str(next((found for found in _on_path() if filecmp.cmp(found, script, shallow=False)), script))]


def shell_command() -> list[str]:
    """`danseo`, if a new shell will find this one by that name."""
    full = full_command()
    return ["danseo"] if list(map(str, _on_path()[:1])) == full else full


def is_in_cache(path: Path) -> bool:
    """uv and pipx tag their caches. uv tags each virtual environment too, and that is no cache."""
    tagged = (folder for folder in path.resolve().parents if (folder / "CACHEDIR.TAG").is_file())
    return any(not (folder / "pyvenv.cfg").exists() for folder in tagged)


def _on_path() -> list[Path]:
    """Each `danseo` on PATH, but for those that only this shell or this run has there."""
    activated = [Path(prefix) for name in ("VIRTUAL_ENV", "CONDA_PREFIX") if (prefix := os.environ.get(name))]
    folders = [folder for folder in map(Path, os.get_exec_path()) if folder.is_absolute()]
    found = [shutil.which("danseo", path=folder) for folder in folders if folder.parent not in activated]
    return [Path(program) for program in found if program and not is_in_cache(Path(program))]
