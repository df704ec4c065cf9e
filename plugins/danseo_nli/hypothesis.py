"""A clause cut from a question, as the sentence that an entailment model was trained on."""

import re

from danseo.models.evidence import Claim

_PAST = "았었였했됐왔갔났졌렸켰쳤꼈냈섰썼줬봤"
_ENDINGS = [
    (re.compile(rf"{ending}$"), final)
    for ending, final in (
        (rf"(?<=[{_PAST}있없])(?:고|으며|으나|지만|는데|다가|음|던|는|어)", "다"),
        (r"(?<=[하되])(?:고|며|면서|지만)", "었다"),
        (r"하었다", "하였다"),
        (r"(?:이고|이며|이면서|이자|이지만|인데)", "이다"),
        (r"(?<=\S)(?:한|함|하여)(?: [뒤후])?", "했다"),
        (r"(?<=\S)(?:된|됨|되어)(?: [뒤후])?", "되었다"),
        (r"하는", "한다"),
        (r"되는", "된다"),
    )
]


def hypothesis(claim: Claim) -> str:
    text = claim.text.rstrip(".")
    for ending, final in _ENDINGS:
        text = ending.sub(final, text)
    subject = f"{claim.subject}{_topic_marker(claim.subject)} " if claim.subject else ""
    return subject + (claim.text if text == claim.text.rstrip(".") else f"{text}.")


def _topic_marker(noun: str) -> str:
    ends_in_consonant = "가" <= noun[-1] <= "힣" and (ord(noun[-1]) - ord("가")) % 28
    return "은" if ends_in_consonant else "는"
