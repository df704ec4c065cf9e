"""Which entity each passage of a page is about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from danseo.korean.names import (
    Topic,
    bracketed_names,
    introduces,
    is_collection_title,
    is_field_name,
    kind_of,
    media_in,
    name_key,
    parse_title,
    relative_in,
    topic_of,
    work_titles,
)
from danseo.korean.text import normalize
from danseo.models.evidence import Identity, Passage
from danseo.models.page import Page

_INTRODUCTION = 6
"""A page introduces its own subject within this many passages."""
_LONGEST_DEFINITION = 200
_NUMBERING = re.compile(r"^(?:\d{1,3}(?:[.)]|위)|[-*•·○◦□■▶※]) *")
_LABEL = re.compile(r"([^:()]{2,30}?) ?(?::| [-–—] |\()")
_NAME_COLUMN = re.compile(r"이름|제목|명칭|명$|작품|품목|곡$")
_WORD = re.compile(r"[^\W\d_]{2}")


@dataclass
class Entity:
    """The passages of a page that are about one entity."""

    identity: Identity
    passages: list[Passage] = field(default_factory=list)
    kind: str = ""
    """What kind of name it has (see `Topic.kind`), once a sentence has introduced it."""
    is_entry: bool = False
    """A row or item, to which whatever the page says in general also applies."""


@dataclass
class PageEntities:
    own: Entity
    """What is about the page's own subject, or about nothing that it names."""
    others: list[Entity]


def split_page(
    page: Page, passages: Sequence[Passage], sought: str | None = None, owner: Identity | None = None
) -> PageEntities:
    """Group a page's passages by entity. `owner` stands in for a subject that the page does not name itself."""
    topics = {
        p.number: topic_of(_NUMBERING.sub("", p.text), sought) for p in passages if p.kind in ("sentence", "item")
    }
    identity = _page_subject(page, passages, topics)
    titles = {name_key(title) for passage in passages for title in work_titles(passage.text)}
    if not identity.definition and len(titles) > 1:
        # On a page about several works, a mere mention turns the talk to one: 어제 《소금길》을 봤다.
        for passage in passages:
            if not topics.get(passage.number) and (mentioned := work_titles(passage.text)):
                topics[passage.number] = Topic(mentioned[-1], "", "work")
    splitter = _Splitter(owner if owner and not identity.definition else identity, sought)
    for passage in passages:
        splitter.entity_for(passage, topics.get(passage.number)).passages.append(passage)
    return PageEntities(splitter.own, list(splitter.others.values()))


def _page_subject(page: Page, passages: Sequence[Passage], topics: dict[int, Topic | None]) -> Identity:
    title = parse_title(page.title or "")
    named = {name_key(topic.name): topic.name for topic in topics.values() if topic}
    in_title = [title._replace(text=name) for key, name in named.items() if key and key in name_key(title.text)]
    for name in [title, *in_title] if len(in_title) == 1 else [title]:
        if definition := _definition(name.text, passages):
            return Identity(name=name.text, scope=page.url, qualifier=name.qualifier, definition=definition)
    is_shareable = bool(name_key(title.text)) and not is_field_name(title.text)
    return Identity(name=title.text or page.url, scope=page.url, qualifier=title.qualifier, shareable=is_shareable)


def _definition(name: str, passages: Sequence[Passage]) -> str:
    """The opening sentence that has `name` as its topic."""
    opening = islice((passage.text for passage in passages if passage.kind == "sentence"), _INTRODUCTION)
    texts = (normalize(text[:_LONGEST_DEFINITION]) for text in opening)
    return "" if is_field_name(name) else next((text for text in texts if introduces(text, name)), "")


class _Splitter:
    """Walks a page, as a reader does: an entity stays the subject until another is named or its section ends."""

    def __init__(self, identity: Identity, sought: str | None) -> None:
        self.others: dict[str, Entity] = {}
        self._has_subject = bool(identity.definition)
        self._key = name_key(identity.name)
        is_work = self._key in map(name_key, bracketed_names(identity.definition))
        kind = "work" if is_work else kind_of(identity.name)
        self.own = Entity(identity, kind=kind if self._has_subject else "")
        self._sought = sought
        self._is_collection = not self._has_subject and is_collection_title(identity.name)
        self._section = self._current = self.own
        self._block = -1

    def entity_for(self, passage: Passage, topic: Topic | None) -> Entity:
        if passage.kind == "heading":
            self._section = self._current = self._under(passage)
            return self._section
        if passage.kind != "sentence" or (self._has_subject and passage.block != self._block):
            self._current = self._section
        self._block = passage.block
        if entry := self._entry(passage):
            return entry
        if topic and (self._is_own(topic.name) or self._names_subject_first(passage, topic)):
            self._current = self.own
        elif topic and self._is_rival(topic):
            self._current = self._other(topic.name, passage.text)
            self._current.kind = topic.kind
        elif self._has_subject and self._key in name_key(passage.text):
            self._current = self._section
        elif self._current is self.own and self._is_collection:
            return self._other(f"{self.own.identity.name}, paragraph {passage.block}", is_entry=True, shareable=False)
        return self._current

    def _is_own(self, name: str) -> bool:
        return name_key(name) == self._key

    def _names_subject_first(self, passage: Passage, topic: Topic) -> bool:
        """The topic is the end of the subject's own name, or an alias: 한산도 대첩 혹은 견내량대첩은."""
        is_definition = normalize(passage.text[:_LONGEST_DEFINITION]) == self.own.identity.definition
        is_short_form = topic.kind != "work" and self._key.endswith(name_key(topic.name))
        return self._has_subject and (is_definition or is_short_form)

    def _is_rival(self, topic: Topic) -> bool:
        """Whether the topic is an entity in its own right here, and not just someone in the subject's story."""
        subject = self.own if self._has_subject else self._current
        is_topic = topic.particle in ("은", "는")
        if topic.kind == "work":
            is_peer = subject.kind == "work" and topic.particle != "에서는"
            return is_topic or is_peer or not self._has_subject
        if not subject.kind:
            return is_topic
        return (is_topic or not self._has_subject) and topic.kind in (subject.kind, self._sought)

    def _under(self, heading: Passage) -> Entity:
        text = _NUMBERING.sub("", heading.text).rstrip(".")
        titles = bracketed_names(text)
        name = titles[0] if titles else parse_title(text).text
        if heading.number == 1 or self._is_own(name) or not _WORD.search(name):
            return self.own
        if self._has_subject:
            other = relative_in(name) or (self._other_work(name, titles) if self.own.kind == "work" else None)
            return self._other(other, shareable=bool(titles)) if other else self.own
        # A heading such as 줄거리 opens a part of the section that it stands in.
        return self._section if is_field_name(name) and not titles else self._other(name, is_entry=not titles)

    def _other_work(self, heading: str, titles: list[str]) -> str | None:
        """A section on another title, or on an adaptation: 드라마 on a novel's page."""
        adaptations = [medium for medium in media_in(heading) if medium not in self.own.identity.definition]
        return next(iter(titles or adaptations), None)

    def _entry(self, passage: Passage) -> Entity | None:
        """The entity of a row under column headers, or of a line such as `겨울 정원: 2021년 개봉`."""
        if passage.kind == "row":
            label = None if self._has_subject and passage.position is None else _row_label(passage)
        elif not self._has_subject and (match := _LABEL.match(_NUMBERING.sub("", passage.text))):
            label = match[1] if passage.kind == "item" or match[0].endswith(":") else None
        else:
            label = None
        if not label or is_field_name(label) or self._is_own(label):
            return None
        name = parse_title(label).text
        if passage.kind != "row":
            return self._other(name, is_entry=True)
        # Two rows may bear one label, as two 고성군 do, so each row is an entry of its own.
        identity = Identity(
            name=name, scope=f"{self.own.identity.scope}#{passage.number}", shareable=not self._has_subject
        )
        return self.others.setdefault(f"row {passage.number}", Entity(identity, is_entry=True))

    def _other(self, name: str, definition: str = "", *, is_entry: bool = False, shareable: bool = True) -> Entity:
        key = name_key(name)
        if key not in self.others:
            introduction = normalize(definition)[:_LONGEST_DEFINITION]
            identity = Identity(name=name, scope=self.own.identity.scope, definition=introduction, shareable=shareable)
            self.others[key] = Entity(identity, is_entry=is_entry)
        return self.others[key]


def _row_label(row: Passage) -> str | None:
    if row.position is None:
        return row.cells[0][0]
    named = [value for header, value in row.cells if value and _NAME_COLUMN.search(header)]
    worded = [value for _, value in row.cells if _WORD.search(value)]
    return next(iter(named or worded or [value for _, value in row.cells if value]), None)
