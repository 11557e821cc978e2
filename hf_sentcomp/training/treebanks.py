"""Universal Dependencies trees, moved from the treebank's tokens onto our words."""

import gzip
import html
from collections.abc import Iterator
from pathlib import Path

import conllu

from hf_sentcomp.syntax.tree import ROOT, Parse
from hf_sentcomp.text.words import split_words

TAGS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()  # noqa: SIM905
# The universal relations, and the subtypes that the grammar rules tell apart.
RELATIONS = """
    acl acl:relcl advcl advmod amod appos aux case cc cc:preconj ccomp compound compound:prt conj cop csubj dep det
    discourse dislocated expl fixed flat goeswith iobj list mark nmod nmod:poss nsubj nummod obj obl obl:agent orphan
    parataxis punct reparandum root vocative xcomp
""".split()  # noqa: SIM905


def read_treebank(path: Path) -> Iterator[Parse]:
    """The sentences of a CoNLL-U file, which may be gzipped."""
    with gzip.open(path, "rt", encoding="utf-8") if path.suffix == ".gz" else path.open(encoding="utf-8") as file:
        for sentence in conllu.parse_incr(file):
            if parse := _onto_words(sentence):
                yield parse


def _onto_words(sentence: conllu.TokenList) -> Parse | None:
    """A word of several tokens, such as "didn't", takes the place in the tree of the highest of them."""
    text = html.unescape(sentence.metadata["text"])  # Russian GSD writes its quotes as entities
    tokens = [token for token in sentence if isinstance(token["id"], int)]
    spans, end = [], 0
    for token in tokens:
        start = text.find(form := html.unescape(token["form"]), end)
        if start < 0:
            return None
        end = start + len(form)
        spans.append((start, end))

    def depth(index: int) -> int:
        return depth(tokens[index]["head"] - 1) + 1 if index != ROOT else 0

    words = split_words(text)
    parts = [[i for i, (start, end) in enumerate(spans) if start < word.end and word.start < end] for word in words]
    if not all(parts):
        return None
    word_of = {ROOT: ROOT} | {token: place for place in reversed(range(len(words))) for token in parts[place]}
    tags, heads, relations = [], [], []
    for place, members in enumerate(parts):
        top = min(members, key=depth)
        token = tokens[top]
        tags.append(token["upos"])
        if word_of[top] != place:  # the rest of a token that is several words to us
            heads.append(word_of[top])
            relations.append("punct" if not words[place].text[0].isalnum() else "flat")
        else:
            heads.append(word_of[token["head"] - 1])
            relations.append(token["deprel"] if token["deprel"] in RELATIONS else token["deprel"].partition(":")[0])
    if any(head == place for place, head in enumerate(heads)):
        return None
    return Parse([word.text for word in words], tags, heads, relations)
