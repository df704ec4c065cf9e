"""The lists that must agree, and the samples in the docs."""

import ast
import re
import sys
import tomllib
from pathlib import Path
from types import ModuleType

import pytest

import danseo
from danseo import Danseo
from danseo.registry import HOOK_TYPES

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
FOLDERS = sorted(path.parent.name for path in ROOT.glob("plugins/*/__init__.py"))
FURTHER_ENTRY_POINTS = {"tab": "danseo_browser.tab_plugin"}
TEMPLATE = (ROOT / "plugin-template/danseo_searxng.py").read_text("utf-8")


def python_blocks(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


def test_each_plugin_folder_has_its_entry_point():
    named = {folder.removeprefix("danseo_").replace("_", "-"): folder for folder in FOLDERS}
    assert PROJECT["project"]["entry-points"]["danseo"] == {**named, **FURTHER_ENTRY_POINTS}


def test_nothing_stray_lands_at_the_root_of_the_wheel():
    assert sorted(path.name for path in (ROOT / "plugins").iterdir() if path.name != "__pycache__") == FOLDERS


def test_import_linter_is_told_of_every_plugin():
    linter = PROJECT["tool"]["importlinter"]
    contracts = {contract["name"]: contract for contract in linter["contracts"]}
    assert linter["root_packages"] == ["danseo", *FOLDERS]
    assert contracts["The core knows no plugin"]["forbidden_modules"] == FOLDERS
    assert contracts["Plugins do not import each other"]["modules"] == FOLDERS
    assert contracts["Plugins use only the public API"]["source_modules"] == FOLDERS


def test_every_bundled_plugin_loads_and_provides_something():
    bundled = [plugin for plugin in Danseo().plugins().plugins if plugin.package.startswith("danseo ")]
    assert len(bundled) == len(FOLDERS) + len(FURTHER_ENTRY_POINTS)
    assert [plugin.name for plugin in bundled if plugin.faults or not plugin.provides] == []


def test_type_checkers_see_the_same_exports_as_programs():
    tree = ast.parse(Path(danseo.__file__).read_text("utf-8"))
    typed = [node.asname for node in ast.walk(tree) if isinstance(node, ast.alias) and node.asname]
    assert sorted(typed) == danseo.__all__
    assert all(getattr(danseo, name) for name in typed)


def test_the_exports_are_those_of_the_api_page():
    table = (ROOT / "docs/api.md").read_text("utf-8").partition("## Names in `danseo`")[2].partition("\n## ")[0]
    assert sorted(re.findall(r"`(\w+)`", table)) == danseo.__all__


def test_the_api_page_has_every_method():
    page = (ROOT / "docs/api.md").read_text("utf-8")
    assert [name for name in vars(Danseo) if not name.startswith("_") and f"`{name}`" not in page] == []


def test_no_plugin_reaches_the_runtime_through_an_attribute():
    trees = {path: ast.parse(path.read_text("utf-8")) for path in ROOT.glob("plugins/**/*.py")}
    attributes = [
        (path, n.attr) for path, tree in trees.items() for n in ast.walk(tree) if isinstance(n, ast.Attribute)
    ]
    assert [path for path, name in attributes if name in ("runtime", "_runtime")] == []


def test_the_tutorial_lists_the_template_which_is_under_80_lines():
    assert TEMPLATE in python_blocks("plugin-tutorial.md")
    assert len(TEMPLATE.splitlines()) < 80


def test_the_tutorials_backend_passes_the_tutorials_test(monkeypatch):
    backend, test, _ = python_blocks("plugin-tutorial.md")
    module = ModuleType("danseo_acme")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    exec(backend + test, vars(module))
    module.test_it_conforms()


@pytest.mark.parametrize("hook", HOOK_TYPES)
def test_the_reference_has_a_working_sample_of_each_hook(hook, monkeypatch):
    source, *_ = [block for block in python_blocks("hooks.md") if f"def {hook}(" in block]
    sample = ModuleType("team_plugin")
    monkeypatch.setitem(sys.modules, sample.__name__, sample)
    exec(source, vars(sample))
    (listed,) = [p for p in Danseo(extra_plugins={"sample": sample}).plugins().plugins if p.name == "sample"]
    assert (list(listed.provides), listed.faults) == ([hook.removeprefix("danseo_")], [])
    sample.test_it()
