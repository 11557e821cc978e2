from hf_sentcomp.files.diff import spans_kept, struck_out


def test_deletions_are_marked_line_by_line():
    text = "Well, the old\nred train left."
    assert struck_out(text, [(6, 9), (18, 29)], colour=False) == "[-Well,-] the [-old-]\n[-red-] train left."


def test_the_only_escape_codes_are_ours():
    assert struck_out("a\x1b[2J b", [(6, 7)], colour=True) == "\x1b[9;31ma\\x1b[2J\x1b[0m b"


def test_spans_are_recovered_from_a_compression():
    text = "Well, the old train left."
    assert struck_out(text, spans_kept(text, "The train left."), colour=False) == "[-Well,-] the [-old-] train left."
