"""The server as a real process, through the SDK's own client."""

import asyncio
import json
import re
import sys

from mcp import Client, StdioServerParameters

from support.site import article

QUESTION = "2019년에 개봉한 대한민국의 영화의 감독은?"


def talk(home, conversation, *flags):
    async def session():
        server = StdioServerParameters(
            command=sys.executable, args=["-m", "danseo", "mcp", *map(str, flags)], env={"DANSEO_HOME": str(home)}
        )
        async with Client(server) as client:

            async def call(tool, *, fails=False, **arguments):
                result = await client.call_tool(tool, arguments)
                assert bool(result.is_error) == fails, result.content
                return result.content[0].text

            await conversation(client, call)

    asyncio.run(session())


def test_a_case_is_worked_through_the_tools(cli, home, corpus):
    async def conversation(client, call):
        tools = (await client.list_tools()).tools
        assert all(len(tool.description) > 60 and "danseo" not in tool.input_schema["properties"] for tool in tools)
        assert json.loads(await call("plan", question=QUESTION))["atomicQueries"]
        checked = await call("check", claim="2019년에 개봉했다", text="푸른 항구는 2019년에 개봉했다.")
        assert json.loads(checked)["status"] == "supported"

        assert "case k1" in await call("case_open", query=QUESTION)
        await call("case_add", case="k1", search="2019년 개봉 영화")
        ref = re.search(r"(p\d+:\d+) 메가폰", await call("case_read", case="k1", find="메가폰 한도윤"))[1]
        assert "director = 한도윤" in await call("case_bind", case="k1", slot="director", value="한도윤", cite=[ref])
        refusal = await call("case_attest", fails=True, case="k1", rows=["ask"], answer="서미래", cite=[ref])
        assert "does not stand" in refusal
        await call("case_attest", case="k1", rows=["ask"], answer="한도윤", cite=[ref])
        assert "c1 waived" in await call("case_amend", case="k1", target="c1", waive="시험")
        assert "**Answer:** 한도윤" in await call("case_show", case="k1", view="report")
        assert await call("case_show", case="k1") == cli("case", "show", "k1").stdout.rstrip()

    talk(home, conversation, "--corpus", corpus)


def test_no_call_lifts_the_guard_or_reads_a_local_file(cli, home, site, corpus, tmp_path):
    url = site.page(article("내부 문서", "사내에서만 보는 비밀이다."))
    secret = tmp_path / "secret.txt"
    secret.write_text("파일에 적힌 비밀이다.")
    assert "비밀" in cli("fetch", url, "--allow-private-network", "--browser", "never").stdout
    cli("case", "open", "--query", QUESTION, "--corpus", corpus)
    site.requests.clear()

    async def conversation(_, call):
        lifted = {"allow_private_network": True, "options": {"allowPrivateNetwork": True}}
        await call("case_open", query=QUESTION, corpus=str(corpus))
        for address in (url, secret.as_uri()):
            assert json.loads(await call("fetch", url=address, **lifted))["state"] == "refused"
            assert "refused" in await call("case_add", case="k2", urls=[address], **lifted)
        assert "refused" in await call("case_add", case="k2", results=json.dumps([{"url": f"{url}?again"}]))
        await call("case_add", case="k2", page=str(secret), urls=["https://pages.test/"])
        await call("case_add", fails=True, case="k2", results=str(secret))
        assert await call("case_read", case="k2", find="비밀") == "nothing found"
        assert "local corpus" in await call("case_add", fails=True, case="k1", search="영화")

    talk(home, conversation)
    assert site.requests == []
