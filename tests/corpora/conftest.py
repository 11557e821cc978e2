import pytest

from hf_sentcomp.syntax.tree import ROOT, Parse


class ChainParser:
    """Hangs each word on the one before it, so that the only subtrees are the sentence's beginnings."""

    def parse(self, sentences):
        return [
            Parse(words, ["NOUN"] * len(words), range(ROOT, len(words) - 1), ["dep"] * len(words))
            for words in sentences
        ]


@pytest.fixture
def chain_parser(monkeypatch):
    for module in ("hf_sentcomp.cli.align", "hf_sentcomp.syntax.parsers"):
        monkeypatch.setattr(f"{module}.load_parser", lambda name: ChainParser())
