"""The server as a real process, through the SDK's own client."""

import asyncio
import json
import re
import sys
import threading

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
        assert "no argument 'corpus'" in await call("case_open", fails=True, query=QUESTION, corpus=str(corpus))
        await call("fetch", fails=True, url=url, allow_private_network=True)
        await call("case_open", query=QUESTION)
        for address in (url, secret.as_uri()):
            assert json.loads(await call("fetch", url=address))["state"] == "refused"
            assert "refused" in await call("case_add", case="k2", urls=[address])
        assert "refused" in await call("case_add", case="k2", results=json.dumps([{"url": f"{url}?again"}]))
        await call("case_add", case="k2", page=str(secret), urls=["https://pages.test/"])
        await call("case_add", fails=True, case="k2", results=str(secret))
        assert await call("case_read", case="k2", find="비밀") == "nothing found"
        assert "local corpus" in await call("case_add", fails=True, case="k1", search="영화")

    talk(home, conversation)
    assert site.requests == []


def test_the_short_flow_with_strict_arguments_and_structured_results(home, corpus):
    async def conversation(client, call):
        assert "null" not in json.dumps([tool.input_schema for tool in (await client.list_tools()).tools])
        found = await client.call_tool("search", {"query": "2019년 개봉", "since": None})
        assert found.structured_content == json.loads(found.content[0].text)
        assert found.structured_content["results"][0]["title"] == "푸른 항구"

        opened = await call(
            "case_open",
            query=QUESTION,
            rows=["2019년에 개봉했다", "대한민국의 영화이다"],
            searches=["2019년 메가폰 한도윤"],
        )
        ref = re.search(r"(p\d+:\d+) (?:\[.*\] )?메가폰은 한도윤", opened)[1]
        refusal = await call("case_attest", fails=True, case="k1", rows=["c1"], cite=[ref], contradict=True)
        assert "Did you mean contradicts?" in refusal
        step = {"do": "attest", "rows": ["ask"], "answer": "한도윤", "cite": [ref]}
        assert "> answer: 한도윤" in await call("case_apply", case="k1", steps=[step])

    talk(home, conversation, "--corpus", corpus)


def test_a_cancelled_call_makes_no_further_search(home, site, tmp_path):
    arrived, release = threading.Event(), threading.Event()

    def held(exchange):
        arrived.set()
        release.wait(30)
        exchange.reply('{"query": "q", "results": []}', headers={"Content-Type": "application/json"})

    site.route(held, "/search")
    profile = tmp_path / "team.toml"
    profile.write_text(f'backends = ["tavily"]\n[settings.tavily]\nendpoint = "{site.origin}"\n')

    async def conversation(_, call):
        await call("case_open", query=QUESTION)
        steps = [{"do": "add", "search": f"영화 {number}"} for number in range(3)]
        applying = asyncio.create_task(call("case_apply", case="k1", steps=steps))
        await asyncio.to_thread(arrived.wait, 30)
        applying.cancel()
        await call("case_show", case="k1")
        release.set()
        while "1 of 10 searches" not in await call("case_show", case="k1"):
            await asyncio.sleep(0.05)
        await asyncio.sleep(1)

    talk(home, conversation, "--profile", profile)
    assert site.paths == ["/search"]
