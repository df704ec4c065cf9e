"""The MCP server, as a real process, while one of its pages is costly."""

import asyncio
import json
import sys

from mcp import Client, StdioServerParameters

from support.costly import install_risky_plugin, wait_for
from support.documents import pdf, text_at
from support.net import FACT, NOTICE


def test_a_small_fetch_answers_while_a_costly_one_runs_and_after_one_crashes(site, home, tmp_path):
    (tmp_path / "team.toml").write_text('private_hosts = ["127.0.0.1"]')
    server = StdioServerParameters(
        command=sys.executable,
        args=["-m", "danseo", "mcp", "--profile", str(tmp_path / "team.toml")],
        env={"DANSEO_HOME": str(home), "PYTHONPATH": str(install_risky_plugin(tmp_path)), "NO_PROXY": "*"},
    )

    async def converse():
        async with Client(server) as client:

            async def fetch(body):
                return json.loads((await client.call_tool("fetch", {"url": site.page(body)})).content[0].text)

            costly = asyncio.create_task(fetch(f"RISKY wait {tmp_path / 'a'}"))
            await asyncio.to_thread(wait_for, tmp_path / "a")
            assert FACT in (await fetch(NOTICE))["content"]
            assert not costly.done()
            (tmp_path / "a.done").touch()
            assert (await costly)["state"] == "ok"
            assert (await fetch("RISKY crash"))["state"] == "error"
            assert FACT in (await fetch(pdf(text_at(50, 700, FACT))))["content"]

    asyncio.run(converse())
