"""What holds of any result, with the bundled model."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer

from hf_sentcomp import BUNDLED_MODEL, Options, check_syntax

EN = "The city council, which met late on Tuesday, did not approve the new stadium plan in Tula, a spokeswoman said."
RU = "Как сообщили в пресс-службе, из-за сильной метели аэропорт Казани не будет принимать самолёты до утра."
MARKDOWN = f"""# A heading that is long enough to be shortened, were it prose

{EN}

- The engineers, who had worked all night, finally restarted `pump --all` early on Friday.
- See [the very long guide](https://example.org/a_b) for the **full list** of steps, the team wrote on Monday.

```python
total = first + second  # not prose, at all
```

> The museum, which was founded by a local merchant in the
> last century, reopened its <i>main hall</i> on Saturday.
"""
PIECES = [
    *EN.split(),
    *RU.split(),
    *"\"'«»()[]*_`<>—-,.!?#|",
    "\n",
    "\n\n",
    "\r\n",
    "- ",
    "<b>",
    "</b>",
    "a",
    "😀",
    "\ud800",
]
TEXTS = st.text() | st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(["", " ", " "]))).map(
    lambda pieces: "".join(map("".join, pieces))
)
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)


@pytest.mark.parametrize(("text", "claim"), [(EN, "council did not approve"), (RU, "не будет принимать")])
@pytest.mark.parametrize("options", [{}, {"ratio": 0.5}, {"max_words": 10}, {"max_chars": 60}])
def test_shortens_and_keeps_the_claim(shorten, text, claim, options):
    result = shorten(text, **options)
    assert claim in result["compression"]
    assert re.fullmatch(r"[A-ZА-Я].*\w\.", result["compression"])
    assert result["complete"]
    assert 0.2 < result["ratio"] < 0.8


@seeded
@given(TEXTS, st.integers(1, 15), st.integers(1, 90), st.sets(st.sampled_from(["max_words", "max_chars", "ratio"])))
def test_caps_hold_and_spans_index_the_input(shorten, text, words, chars, names):
    options = {
        name: value for name, value in [("max_words", words), ("max_chars", chars), ("ratio", 0.5)] if name in names
    }
    result = shorten(text, **options)
    output = result["compression"]
    assert len(output.split()) <= options.get("max_words", len(text))
    assert len(output) <= options.get("max_chars", len(text) + 2)
    bounds = [bound for span in result["spans"] for bound in span]
    assert bounds == sorted(bounds) and all(0 <= bound <= len(text) for bound in bounds)

    def letters(text):  # all but what the few edits may change
        return re.sub(r"[\sn.>]", "", text.casefold())

    assert letters("".join(text[start:end] for start, end in result["spans"])) == letters(output)
    assert result["ratio"] < 1 or not result["complete"] or letters(output) == letters(text) or options


@pytest.mark.parametrize("cap", range(1, 60, 4))
def test_max_tokens(shorten, cap):
    tokenizer = Tokenizer.from_file(f"{BUNDLED_MODEL}/tokenizer.json")
    result = shorten(f"{EN} {RU}", max_tokens=cap, length_tokenizer=BUNDLED_MODEL)
    count = len(tokenizer.encode(result["compression"], add_special_tokens=False))
    assert count <= cap
    assert cap < 20 or count > 0.75 * min(cap, 50)


@pytest.mark.parametrize(
    "text", ["", " ", "\n\t\n", "...", "😀 🎉", "他昨天没有去北京，因为下雨了。", "Δεν θα έρθει αύριο στο σπίτι μας."]
)
def test_what_cannot_be_shortened_comes_back(shorten, text):
    result = shorten(text)
    assert (result["compression"], result["ratio"], result["complete"]) == (text, 1, True)


@pytest.mark.parametrize("options", [{"ratio": 1}, {"max_chars": len(EN)}, {"max_words": 500}])
def test_a_text_that_fits_is_left_alone(shorten, options):
    assert shorten(EN, **options)["compression"] == EN


@pytest.mark.parametrize("options", [{}, {"ratio": 0.2}, {"max_chars": 70}])
def test_keep(shorten, options):
    result = shorten(EN, keep=["tula", "absent"], **options)
    assert "in Tula" in result["compression"]
    assert result["complete"]


@pytest.mark.parametrize("options", [{"max_chars": 30}, {"max_chars": 3}, {"max_words": 7, "keep": "late on Tuesday"}])
def test_no_room_is_reported(shorten, options):
    result = shorten(EN, **options)
    assert not result["complete"]
    assert ("approve" in result["compression"]) == ("not" in result["compression"])


def test_a_budget_is_shared_and_line_breaks_stay(shorten):
    output = shorten(f"{EN}\n{RU}\n\n{EN}\n", max_words=28)["compression"]
    assert 25 <= len(output.split()) <= 28
    assert re.findall(r"\n+", output) == ["\n", "\n\n", "\n"]


@pytest.mark.parametrize("options", [{}, {"ratio": 0.6}, {"max_words": 65}])
def test_markdown_stays_intact(shorten, options):
    output = shorten(MARKDOWN, **options)["compression"]
    lines = MARKDOWN.splitlines()
    assert len(output) < 0.85 * len(MARKDOWN)
    for part in (lines[0], "\n".join(lines[7:10]), "`pump --all`", "[the very long guide](https://example.org/a_b)"):
        assert part in output
    assert [output.count(mark) for mark in ("\n- ", "\n\n", "\n\n> ")] == [2, 4, 1]
    assert output.count("<i>") == output.count("</i>") and output.count("**") % 2 == 0


def test_hard_wrapping_changes_no_word(shorten):
    wrapped = EN.replace(" Tuesday", "\nTuesday").replace(" stadium", "\nstadium")
    assert shorten(wrapped)["compression"].split() == shorten(EN)["compression"].split()


def test_a_sentence_longer_than_the_encoder_is_read_to_its_end(shorten):
    text = " and ".join(f"the mayor opened school number {number} in the north" for number in range(150))
    result = shorten(text, return_words=True)
    assert [word["word"] for word in result["words"]] == text.split()
    assert result["spans"][-1][1] > 0.95 * len(text)


def test_tokens_as_given(shorten):
    tokens = ["The", "old", "mayor", "does", "n't", "like", "New York", ",", "he", "said", "today", "."]
    result = shorten(tokens, is_split_into_words=True, return_words=True)
    assert [word["word"] for word in result["words"]] == tokens
    assert "does n't like" in result["compression"]


def test_syntax_check_leaves_rejected_sentences_whole(bundled, shorten):
    class Contrary:
        def parse(self, sentences):
            return [
                parse._replace(heads=[len(parse.words) - 2] * len(parse.words)) for parse in bundled.parse(sentences)
            ]

    strict = type(bundled).load(device="cpu", parser=Contrary()).read(RU.replace("до утра", "по вторникам, сказал он"))
    assert strict.compress(Options(ratio=0.4, syntax_check=True))["ratio"] == 1
    assert not strict.compress(Options(max_words=8, syntax_check=True))["complete"]
    text = EN.replace(", a spokeswoman said", "")
    accepted = shorten(text, syntax_check=True)["compression"]
    assert accepted != text and check_syntax([text], [accepted], bundled) == [True]


def test_a_result_depends_on_neither_neighbours_nor_threads(bundled, shorten):
    texts = [f"{number} {text}" for number in range(30) for text in (EN, RU, "Stop.")]
    with ThreadPoolExecutor(4) as pool:
        alone = list(pool.map(lambda text: shorten(text, return_words=True), texts))
    assert list(bundled.compress(texts, Options(return_words=True))) == alone


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"ratio": 0}, ValueError, "ratio"),
        ({"ratio": 50}, ValueError, "ratio"),
        ({"ratio": float("nan")}, ValueError, "ratio"),
        ({"ratio": "0.5"}, TypeError, "ratio"),
        ({"max_words": 0}, ValueError, "max_words"),
        ({"max_chars": 4.5}, TypeError, "max_chars"),
        ({"max_tokens": 5}, ValueError, "length_tokenizer"),
        ({"keep": [1]}, TypeError, "keep"),
        ({"max_length": 5}, TypeError, "max_length"),
    ],
)
def test_bad_options(options, error, message):
    with pytest.raises(error, match=message):
        Options.from_keywords(options)
