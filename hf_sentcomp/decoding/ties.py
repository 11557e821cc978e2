"""Ties of the form "if this word stays, so does that one", built into the shape of a tree."""

from collections.abc import Sequence

from hf_sentcomp.syntax.tree import ROOT


class TiedTree:
    """A tree in which a word needs its parent, and a tied word is needed by its parent in turn.

    Any rooted subtree that does not cut a tie meets every requirement made so far, whatever the parse was.
    """

    def __init__(self, parents: Sequence[int], tied: Sequence[bool]) -> None:
        self._parents = list(parents)
        self._tied = list(tied)

    def require(self, word: int, needed: int) -> None:
        """From now on, `word` stays only with `needed`."""
        parents, tied = self._parents, self._tied
        # For the top of each group above `word`, the top of the group below it on the way.
        above: dict[int, int | None] = {}
        below, node = None, word
        while node != ROOT:
            if not tied[node] or parents[node] == ROOT:
                above[node], below = below, node
            node = parents[node]

        loose, node = [], needed
        while node not in above:
            if not tied[node]:
                loose.append(node)
            node = parents[node]
        if not loose:
            return
        if (branch := above[node]) is None:  # `needed` hangs below the group of `word`
            for node in loose:
                tied[node] = True
        else:  # the two are on different branches: hang one below the other
            parents[branch] = needed

    def groups(self, words: Sequence[int]) -> tuple[list[list[int]], list[int]]:
        """The groups of `words` that stay or go together, in preorder, and each group's parent group."""
        children: dict[int, list[int]] = {}
        for word in words:
            children.setdefault(self._parents[word], []).append(word)
        groups: list[list[int]] = []
        parents: list[int] = []
        stack = [(children[ROOT][0], ROOT)]
        while stack:
            top, parent = stack.pop()
            members = [top]
            for member in members:
                for child in children.get(member, ()):
                    if self._tied[child]:
                        members.append(child)
                    else:
                        stack.append((child, len(groups)))
            groups.append(members)
            parents.append(parent)
        return groups, parents
