"""A cap for each region of a text, as for a sentence that runs over several subtitle cues."""

from bisect import bisect_right
from collections.abc import Callable, Sequence

from hf_sentcomp.decoding.budgets import Cap
from hf_sentcomp.decoding.joint_limits import Limit, solve_exactly
from hf_sentcomp.decoding.selection import Kept, Selection
from hf_sentcomp.decoding.sentence import Sentence
from hf_sentcomp.text.markup import Kind
from hf_sentcomp.text.rendering import Renderer
from hf_sentcomp.text.source import CONTENT, Source


def fit_regions(
    source: Source, sentences: Sequence[Sentence], renderer: Renderer, regions: Sequence[tuple[int, int, int | None]]
) -> list[str] | None:
    """See `Document.fit`. Every sentence keeps a whole clause, and every region a word."""
    starts = [start for start, _, _ in regions]
    homes = [bisect_right(starts, token.start) - 1 for token in source.tokens]
    room = sum(end - start if cap is None else cap for start, end, cap in regions)
    selection = Selection(source, sentences, room / max(len(source.text), 1), {})
    if not sentences or Kind.VERBATIM in source.kinds:  # a heading or a code block is not ours to shorten
        return None
    chars = Cap(len, 0).token_cost(source)

    def costs_in(region: int, cost: Callable[[int], int]) -> list[list[int]]:
        return selection.costs(lambda token: cost(token) if homes[token] == region else 0)

    roots = [[1] + [0] * (len(tree.values) - 1) for tree in selection.trees]
    fixed, capped = [Limit(roots, len(roots), len(roots))], {}
    for region, (_, _, cap) in enumerate(regions):
        words = costs_in(region, lambda token: source.kinds[token] in CONTENT)
        count = sum(map(sum, words))
        fixed.append(Limit(words, count, count if cap is None else min(count, 1)))
        if cap is not None:
            visible = costs_in(region, lambda token: 0 if _is_hidden(source, token) else chars(token))
            capped[region] = cap, Limit(visible, cap + 1)  # the first word has no space before it

    while nodes := solve_exactly(selection.trees, fixed + [limit for _, limit in capped.values()]):
        texts, lengths = _render(source, renderer, selection.kept(nodes), homes, len(regions))
        over = {region: (cap, limit) for region, (cap, limit) in capped.items() if lengths[region] > cap}
        if not over:
            return [
                source.text[start:end] if cap is None else text
                for (start, end, cap), text in zip(regions, texts, strict=True)
            ]
        capped |= {region: (cap, limit._replace(most=limit.spent(nodes) - 1)) for region, (cap, limit) in over.items()}
    return None


def _render(
    source: Source, renderer: Renderer, kept: Kept, homes: list[int], count: int
) -> tuple[list[str], list[int]]:
    """Each region's text, and its visible length."""
    texts, visible = [""] * count, [""] * count
    for token, (gap, text) in zip(kept.tokens, renderer.pieces(kept.tokens, kept.edits), strict=False):
        gap = gap if texts[homes[token]] else ""
        texts[homes[token]] += gap + text
        visible[homes[token]] += gap if _is_hidden(source, token) else gap + text
    return texts, list(map(len, visible))


def _is_hidden(source: Source, token: int) -> bool:
    return source.kinds[token] is Kind.TAG and source.tokens[token].text[0] in "<{"
