"""An installed extractor that hangs, swells or crashes as its page says."""

import time

_PLUGIN = """
import os, pathlib, time
from danseo import Extractor, Page, hookimpl

def is_mine(response):
    return response.body.startswith(b"RISKY ")

@hookimpl
def danseo_extractors(context):
    def extract(response, below):
        if not is_mine(response):
            return None
        _, order, *path = response.text.split(" ", 2)
        if order == "wait":
            pathlib.Path(f"{path[0]}.new").write_text(str(os.getpid()))
            os.replace(f"{path[0]}.new", path[0])
            while not os.path.exists(f"{path[0]}.done"):
                time.sleep(0.02)
        if order == "swell":
            held = b"x" * 300_000_000
            time.sleep(60)
        if order == "crash":
            os._exit(70)
        if order == "raise":
            raise RuntimeError("on purpose")
        print("noise on the standard output", flush=True)
        return Page(state="ok", content=context.settings.get("text", "다 읽었다."))

    yield Extractor(name="risky", priority=500, extract=extract, is_costly=is_mine)
"""


def install_risky_plugin(parent):
    """Returns the folder to put on the import path."""
    about = parent / "plugin/danseo_risky-1.dist-info"
    about.mkdir(parents=True)
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: danseo-risky\nVersion: 1\n")
    (about / "entry_points.txt").write_text("[danseo]\nrisky = danseo_risky\n")
    (about.parent / "danseo_risky.py").write_text(_PLUGIN, "utf-8")
    return about.parent


def wait_for(path):
    give_up_at = time.monotonic() + 60
    while not path.exists():
        assert time.monotonic() < give_up_at, f"{path} did not appear"
        time.sleep(0.02)
    return path
