"""Rules that belong to the text: a strike through words, and the bar of a fraction."""

from bisect import bisect_left
from collections.abc import Sequence

from danseo_documents.pdf.drawing import Rule
from danseo_documents.pdf.glyphs import Glyph
from danseo_documents.pdf.lines import line_of

_LONGEST_FRACTION_BAR = 150
_TALLEST_TEXT = 30


def apply_marks(glyphs: list[Glyph], rules: Sequence[Rule]) -> tuple[list[Glyph], list[Rule]]:
    """The glyphs, with struck ones blank and each fraction as one, and the rules that are left for tables."""
    inked = sorted((glyph for glyph in glyphs if not glyph.text.isspace()), key=lambda glyph: glyph.baseline)
    baselines = [glyph.baseline for glyph in inked]
    replaced: dict[Glyph, Glyph | None] = {}
    other_rules = []
    for rule in rules:
        low, high = (bisect_left(baselines, rule.position + reach) for reach in (-_TALLEST_TEXT, _TALLEST_TEXT))
        changes = _strike(rule, inked[low:high]) or _fraction(rule, inked[low:high])
        replaced |= changes
        if not changes:
            other_rules.append(rule)
    if replaced:
        glyphs = [kept for glyph in glyphs if (kept := replaced.get(glyph, glyph))]
    return glyphs, other_rules


def _strike(rule: Rule, near: Sequence[Glyph]) -> dict[Glyph, Glyph | None]:
    y = rule.position
    crossed = [g for g in near if 0.15 * g.size < y - g.baseline < 0.55 * g.size and _is_within(g, rule)]
    if not crossed or not _ends_with_text(rule, crossed):
        return {}
    # A table's rule can cross the text of a merged cell, but then most of its length crosses nothing.
    if sum(glyph.right - glyph.left for glyph in crossed) < (rule.end - rule.start) / 2:
        return {}
    return {glyph: glyph._replace(text=" ") for glyph in crossed}


def _fraction(rule: Rule, near: Sequence[Glyph]) -> dict[Glyph, Glyph | None]:
    """A bar with text over and under it, level with the line that it stands in."""
    y = rule.position
    if rule.end - rule.start > _LONGEST_FRACTION_BAR:
        return {}
    over = [g for g in near if 0 <= g.baseline - y < 0.8 * g.size and _is_within(g, rule)]
    under = [g for g in near if 0.55 * g.size < y - g.baseline < 1.4 * g.size and _is_within(g, rule)]
    if not over or not under or not _ends_with_text(rule, over + under):
        return {}
    level = (g for g in near if 0.1 * g.size < y - g.baseline < 0.55 * g.size and not _is_within(g, rule))
    beside = next((g for g in level if max(rule.start - g.right, g.left - rule.end) < g.size), None)
    if beside is None:
        return {}
    terms = (line_of(part).text for part in (over, under))
    text = "/".join(term if term.replace(",", "").replace(".", "").isalnum() else f"({term})" for term in terms)
    whole = Glyph(rule.start, rule.end, beside.baseline, beside.size, f" {text} ")
    return {**dict.fromkeys(over + under), over[0]: whole}


def _is_within(glyph: Glyph, rule: Rule) -> bool:
    return rule.start < (glyph.left + glyph.right) / 2 < rule.end


def _ends_with_text(rule: Rule, glyphs: Sequence[Glyph]) -> bool:
    left, right = min(glyph.left for glyph in glyphs), max(glyph.right for glyph in glyphs)
    return max(left - rule.start, rule.end - right) < 1.2 * glyphs[0].size
