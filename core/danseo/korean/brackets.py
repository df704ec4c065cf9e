"""The brackets in which Korean text sets a title."""

_PAIRS = ("《》", "〈〉", "「」", "『』", "«»", "≪≫", "<>")

OPENING = "".join(pair[0] for pair in _PAIRS)
CLOSING = "".join(pair[1] for pair in _PAIRS)

TITLE = "|".join(
    f"{opening}[^{opening}{closing}]{{1,80}}{closing}" for opening, closing in zip(OPENING, CLOSING, strict=True)
)
"""A pattern without groups for a title with its brackets."""
