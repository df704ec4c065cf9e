from support.research import QUESTION, RELEASED, SHOT, WATCHED, film, write_json
from support.site import article

WHOLE = article("소금길", film("소금길", RELEASED, SHOT, WATCHED))
PART = article("소금길", film("소금길", RELEASED, SHOT))


def test_a_page_that_states_everything_completes(verify, site):
    url = site.page(WHOLE)
    report = verify([site.page("", 404), url])
    assert report["summary"]["candidate"] == {"name": "소금길", "urls": [url]}
    assert [row["evidence"][0]["quote"] for row in report["ledger"]["constraints"]] == [RELEASED, SHOT, WATCHED]
    assert [page["fetch"]["state"] for page in report["candidates"]] == ["not-found", "ok"]
    assert report["nextStep"]["type"] == "finalize-ready"
    assert report["escalation"]["actions"] == []


def test_a_snippet_is_not_evidence(verify, site):
    assert verify([site.page(PART)], snippet=WATCHED)["summary"]["pending"] == ["c3"]


def test_the_next_query_joins_the_candidate_to_what_is_pending(verify, site):
    query = verify([site.page(PART)])["nextStep"]["query"]
    assert query["query"].startswith("소금길")
    assert "300만" in query["query"]
    assert query["constraintIds"] == ["c3"]


def test_variants_of_a_url_are_fetched_once_and_leave_room_for_others(verify, site):
    url, other = site.page(PART), site.page(WHOLE)
    report = verify([url, f"{url}?utm_source=feed", f"{url}#top", other], "--max-results", 2)
    assert [page["url"] for page in report["candidates"]] == [url, other]


def test_attachments_are_read_and_cited_while_constraints_are_pending(verify, site):
    file = site.page(WATCHED, headers={"Content-Type": "text/plain; charset=utf-8"}, path="/download.do")
    link = f'<p><a href="{file}">흥행 기록</a></p>'
    report = verify([site.page(article("소금길", film("소금길", RELEASED, SHOT), link))])
    assert report["summary"]["status"] == "complete"
    assert report["ledger"]["constraints"][2]["evidence"][0]["url"] == file

    site.requests.clear()
    verify([site.page(article("소금길", film("소금길", RELEASED, SHOT, WATCHED), link))], "--fresh")
    assert "/download.do" not in site.paths


def test_since_turns_an_undated_page_into_leads(verify, site):
    report = verify([site.page(WHOLE)], "--since", "2025. 1. 1.")
    assert report["summary"]["supported"] == []
    assert "undated" in report["ledger"]["constraints"][0]["leads"][0]["reason"]


def test_several_results_files_and_a_saved_page(cli, site, tmp_path):
    plan = write_json(tmp_path / "plan.json", cli("research", "plan", "--query", QUESTION, "--json").json)
    pages = [article("소금길", film("소금길", fact)) for fact in (RELEASED, SHOT, WATCHED)]
    files = [write_json(tmp_path / f"{n}.json", [{"url": site.page(page)}]) for n, page in enumerate(pages[:2])]
    saved = write_json(tmp_path / "dom.json", {"html": pages[2], "truncated": False})
    flags = ["--plan", plan, "--results", *files, "--page", saved, "--allow-private-network", "--json"]
    report = cli("research", "verify", *flags).json
    assert report["summary"]["status"] == "complete"
    assert report["ledger"]["constraints"][2]["evidence"][0]["source"] == "host"


def test_a_person_sees_each_condition_with_its_mark_quote_and_source(research, site):
    url = site.page(PART)
    text = research("verify", [url], "--allow-private-network").stdout
    assert text.startswith("Insufficient evidence: 소금길 leads, with 2 of 3 conditions proven.")
    assert f"[o] c2  통영에서 촬영했으며 (supported)\n        “{SHOT}”\n        {url}" in text
    assert "[?] c3" in text
    assert "Search for" in text


def test_a_page_cannot_drive_the_terminal(research, site):
    page = article("소금길", film("소금길", "2019년에 \x1b[2J개봉했다."))
    assert "\x1b" not in research("verify", [site.page(page)], "--allow-private-network").stdout
