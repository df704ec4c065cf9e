"""Readers of Korean sites other than Naver's."""

from danseo_korea.extractors.boards import BOARD
from danseo_korea.extractors.bookstores import BOOKSTORES
from danseo_korea.extractors.laws import LAWS
from danseo_korea.extractors.papers import ARC
from danseo_korea.extractors.sites import SITES
from danseo_korea.extractors.wikis import WIKIS

EXTRACTORS = [*SITES, *WIKIS, *BOOKSTORES, ARC, LAWS, BOARD]
