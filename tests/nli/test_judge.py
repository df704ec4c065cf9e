"""The judge around the model. Here a stand-in gives the scores; test_model.py runs the real one."""

import sys

import pytest

from danseo import Danseo
from danseo.models.evidence import Claim, Dossier, Passage
from danseo_nli.judge import EntailmentJudge
from danseo_nli.model import EntailmentModel

CLAIM = "1931년에 문을 열었고"
PARAPHRASE = "1931년에 영업을 시작하였다."
PLAIN = "1931년에 문을 열었다."


@pytest.fixture
def scores(monkeypatch):
    """The score for each premise. One that is not listed fails the test's judge."""
    by_premise = {}
    monkeypatch.setattr(EntailmentModel, "entailment", lambda self, premise, hypothesis: by_premise[premise])
    monkeypatch.setattr(EntailmentModel, "require_libraries", lambda self: None)
    return by_premise


def check(claim, text, profile=None):
    return Danseo(profile).check(claim, text, judges=["nli"])


def profile_with(tmp_path, settings):
    path = tmp_path / "team.toml"
    path.write_text(f"[settings.nli]\n{settings}\n")
    return path


@pytest.mark.parametrize(("score", "status"), [(0.99, "supported"), (0.9, "pending"), (0.0, "pending")])
def test_only_a_high_score_supports_and_none_contradicts(scores, score, status):
    scores[PARAPHRASE] = score
    result = check(CLAIM, PARAPHRASE)
    assert (result.status, result.quote) == (status, PARAPHRASE)
    assert (result.judge == "nli") == (status == "supported")


def test_it_is_asked_only_when_named(scores):
    danseo = Danseo()
    assert danseo.check(CLAIM, PARAPHRASE).status == "pending"
    assert danseo.check(CLAIM, PLAIN).status == "supported"
    assert not [fault for fault in danseo.plugin_faults if "nli" in fault]


@pytest.mark.parametrize(("score", "status", "judge"), [(0.8, "supported", "rules"), (0.79, "pending", None)])
def test_a_support_of_the_rules_stands_only_if_it_confirms(scores, score, status, judge):
    scores[PLAIN] = score
    result = check(CLAIM, PLAIN)
    assert (result.status, result.judge, result.quote) == (status, judge, PLAIN)


def test_a_table_row_is_confirmed_with_its_headers(scores):
    scores["구분: 어른, 요금: 3,000원"] = 0.9
    row = Passage(number=1, text="| 어른 | 3,000원 |", kind="row", cells=(("구분", "어른"), ("요금", "3,000원")))
    assert EntailmentJudge({}).confirm(Claim(text="어른 요금은 3,000원이다"), Dossier(passages=(row,)))


def test_doctor_names_the_missing_extra(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    (judge,) = [judge for judge in cli("doctor", "--json").json["judges"] if judge["name"] == "nli"]
    assert (judge["on"], judge["ready"], "`nli` extra" in judge["detail"]) == (False, False, True)


def test_it_cannot_overrule_a_differing_value(scores):
    text = "1935년에 영업을 시작하였다."
    scores[text] = 1.0
    assert check(CLAIM, text).status != "supported"


def test_a_value_with_a_lone_verb_is_not_left_to_the_model(scores):
    text = "2010년에 처음으로 연말 무대에 섰다."
    scores[text] = 1.0
    assert check("2010년에 데뷔했으며", text).status == "pending"


def test_a_carried_subject_reaches_the_model(monkeypatch):
    asked = []
    monkeypatch.setattr(EntailmentModel, "entailment", lambda self, premise, hypothesis: asked.append(hypothesis) or 0)
    judge = EntailmentJudge({})
    for subject in ("감독", "작가"):
        judge(Claim(text="섬에서 자랐다", subject=subject), Dossier(passages=(Passage(number=1, text=PARAPHRASE),)))
    assert asked == ["감독은 섬에서 자랐다", "작가는 섬에서 자랐다"]


def test_the_profile_sets_the_threshold(scores, tmp_path):
    scores[PARAPHRASE] = 0.9
    assert check(CLAIM, PARAPHRASE, profile_with(tmp_path, "threshold = 0.85")).status == "supported"


@pytest.mark.parametrize(("settings", "cause"), [("", "`nli` extra"), ("modle = 'x'", "modle")])
def test_a_missing_extra_or_a_bad_setting_is_named(cli, monkeypatch, tmp_path, settings, cause):
    monkeypatch.setitem(sys.modules, "torch", None)
    flags = ["--judge", "nli", "--profile", profile_with(tmp_path, settings)]
    outcome = cli("research", "check", "--claim", CLAIM, "--file", "-", *flags, stdin=PARAPHRASE)
    assert outcome.status == 2
    assert cause in outcome.stderr
