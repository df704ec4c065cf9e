"""Readers of Naver's sites."""

from danseo_naver.extractors.blog import BLOG
from danseo_naver.extractors.bridge import BRIDGE
from danseo_naver.extractors.cafe import CAFE
from danseo_naver.extractors.knowledge import KIN, TERMS
from danseo_naver.extractors.news import NEWS

EXTRACTORS = [BRIDGE, BLOG, CAFE, NEWS, KIN, TERMS]
