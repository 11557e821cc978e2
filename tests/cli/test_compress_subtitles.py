import re
import shutil
from pathlib import Path

import pysubs2
import pytest

SAMPLES = sorted((Path(__file__).parent / "samples").glob("*.srt"))
TAG = re.compile(r"<[^>]*>|\{[^}]*\}")


def shown(event):
    return TAG.sub("", event.text).replace(r"\N", "\n")


def marks(event):
    return TAG.findall(event.text), re.findall(r"(?m)^[-—] ", shown(event))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
@pytest.mark.parametrize(
    ("suffix", "cps", "width"), [(".srt", 15, None), (".vtt", None, 30), (".ass", 17, 32)], ids=["cps", "width", "both"]
)
def test_each_cue_is_untouched_or_fitted_or_listed(compress, sample, suffix, cps, width):
    def fits(event):
        slow = not cps or len(shown(event)) * 1000 <= cps * event.duration
        return slow and (not width or max(map(len, shown(event).split("\n"))) <= width)

    pysubs2.load(sample).save(f"in{suffix}") if suffix != ".srt" else shutil.copy(sample, "in.srt")
    flags = [*(["--max-cps", cps] if cps else []), *(["--max-line-length", width] if width else [])]
    status, _, err = compress("-i", f"in{suffix}", "-o", f"out{suffix}", *flags)
    assert status == 0
    fitted = 0
    before, after = (pysubs2.load(name + suffix, keep_html_tags=True) for name in ("in", "out"))
    for old, new in zip(before, after, strict=True):
        assert (new.start, new.end, marks(new)) == (old.start, old.end, marks(old))
        if new.text != old.text:
            assert fits(new) and not fits(old) and 0 < len(shown(new).splitlines()) <= len(shown(old).splitlines())
            fitted += 1
        assert (repr(shown(old)) in err) == (not fits(new))
    assert fitted >= 3 and f"12 cues, {fitted} fitted" in err


def test_a_diff_lists_the_cues_that_changed_by_line(compress):
    status, out, _ = compress("-i", SAMPLES[0], "--diff")
    assert status == 0 and out and all(re.match(r"\d+: .*\[-.+-\]", line) for line in out.splitlines())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["--max-cps", "nan"], "positive number"), (["--ratio", 0.5], "--max-cps"), (["-o", "a.vtt"], "must end in .srt")],
)
def test_a_mistake_gets_a_message(compress, arguments, message):
    status, _, err = compress("-i", SAMPLES[0], *arguments)
    assert status == 1 and message in err
