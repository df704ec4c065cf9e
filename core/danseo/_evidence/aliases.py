"""Which pages speak of one candidate. When in doubt they stay apart, since evidence that adds up can complete."""

import re
from collections import defaultdict
from collections.abc import Iterable

from danseo.korean.names import name_key
from danseo.models.evidence import Identity

_DEFINED_AS = re.compile(r"([가-힣]{2})(?:이다|입니다|이며|이자)[., ]|(영화|가수|배우|선수|작가|회사|드라마)다\.")
_HANJA_GLOSS = re.compile(r"\(([\u4e00-\u9fff]{2,})")
_BIRTH_YEAR = re.compile(r"\([^()]*?(\d{4})년[^()]*[~∼-]")


def identity_key(identity: Identity) -> tuple[str, str]:
    return identity.scope, name_key(identity.name)


def group_aliases(identities: Iterable[Identity]) -> list[list[Identity]]:
    """The identities, grouped by entity. The first of a group is the one that says most."""
    by_name: dict[str, list[Identity]] = defaultdict(list)
    for identity in {identity_key(identity): identity for identity in identities}.values():
        by_name[name_key(identity.name)].append(identity)
    return [group for namesakes in by_name.values() for group in _group_namesakes(namesakes)]


def _group_namesakes(namesakes: list[Identity]) -> list[list[Identity]]:
    entities: list[list[Identity]] = []
    strays: list[list[Identity]] = []
    for identity in sorted(namesakes, key=lambda i: (-len(i.qualifier), not i.definition)):
        fitting = [group for group in entities if identity.shareable and _agree(group[0], identity)]
        if len(fitting) == 1:
            fitting[0].append(identity)
        elif fitting or not identity.shareable or not (identity.definition or identity.qualifier):
            # A bare title may be a site's or a board's, so it joins an entity but founds none.
            strays.append([identity])
        else:
            entities.append([identity])
    return entities + strays


def _agree(one: Identity, other: Identity) -> bool:
    """`one` has the longer qualifier, if either has any."""
    if other.qualifier:
        if not set(other.qualifier.split()) <= set(one.qualifier.split()):
            return False
    elif one.qualifier and name_key(one.qualifier.split()[-1]) not in name_key(other.definition):
        return False
    for pattern in (_HANJA_GLOSS, _BIRTH_YEAR):
        found = [match[1] for identity in (one, other) if (match := pattern.search(identity.definition))]
        if len(set(found)) > 1:
            return False
    kinds = [_kind(one), _kind(other)]
    return not all(kinds) or kinds[0] in other.definition or kinds[1] in one.definition


def _kind(identity: Identity) -> str:
    """The noun that the definition ends in: 영화 for 대한민국의 영화이다."""
    match = _DEFINED_AS.search(identity.definition)
    return match[match.lastindex or 0] if match else ""
