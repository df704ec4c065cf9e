"""The plugin `tab`, for `--tab`. It stands apart from `browser`, which a host may switch off."""

from __future__ import annotations

from typing import TYPE_CHECKING

from danseo import hookimpl

if TYPE_CHECKING:
    from collections.abc import Iterable

    from danseo import PluginContext
    from danseo.hookspecs.renderers import OpenTab, TabReader, TabRequest


@hookimpl
def danseo_tab_readers(context: PluginContext) -> Iterable[TabReader]:
    from dataclasses import replace
    from importlib.util import find_spec

    from danseo.hookspecs.renderers import TabReader

    # The folder of `browser` says which browser Danseo started, and which tab it opened.
    shared = replace(context, home=context.home.with_name("browser"))

    async def read(request: TabRequest) -> OpenTab:
        from danseo_browser.reading import read_tab

        return await read_tab(shared, request.timeout_s)

    return [TabReader(name="chromium", read=read, is_installed=lambda: find_spec("playwright") is not None)]
