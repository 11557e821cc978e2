import pytest

from hf_sentcomp.options import MAX_TEXT_CHARS, MAX_WORD_CHARS
from hf_sentcomp.text.layout import blocks
from hf_sentcomp.text.source import Source


def sentences(text):
    source = Source.from_text(text)
    return [text[source.tokens[span[0]].start : source.tokens[span[-1]].end] for span in source.sentences]


@pytest.mark.parametrize(
    ("expected", "joint"),
    [
        (["Dr. Li joined the U.S. team.", "It won."], " "),
        (["В 2005 г. он жил на ул. Ленина, т. е. тут.", "Потом уехал."], " "),
        (['"We won.', 'They lost," he said.', '"Why?" she asked.'], " "),
        (["we went home.", "then we slept."], " "),
        (["<b>It rained.</b>", "<i>We left.</i>"], " "),
        (["Council backs the new stadium plan", "Bus fares to rise in May"], "\n"),
        (["The committee met on Tuesday and asked\nMaria Lopez to lead the inquiry into the\nflood."], ""),
        (["Dear all", "The office will be closed on Monday because of the repairs to the roof."], "\r\n"),
        (["# A heading. Of two parts", "- An item.", "- Another.", "```\nx = 1. Y\n\nz\n```"], "\n"),
        (["- Are you there?", "- Yes."], "\n"),
    ],
)
def test_sentences(expected, joint):
    assert sentences(joint.join(expected)) == expected


@pytest.mark.parametrize("text", ["a " * (MAX_TEXT_CHARS // 2 + 1), "a" * (MAX_WORD_CHARS + 1)], ids=["text", "word"])
def test_limits(text):
    with pytest.raises(ValueError, match="over the limit"):
        Source.from_text(text)


def test_blocks_never_part_a_paragraph_or_a_fence():
    paragraph, fence = "One line of prose and\nthe rest of it.\n\n", "```\n" + "x = 1\n\n" * 900 + "```\n\n"
    text = paragraph * 300 + fence + paragraph * 300
    pieces = list(blocks(text.splitlines(keepends=True)))
    assert len(pieces) > 4
    assert "".join(pieces) == text
    assert [sentence for piece in pieces for sentence in sentences(piece)] == sentences(text)
