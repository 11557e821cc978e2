import pytest

from hf_sentcomp.files.cue_layout import Turn, turns_of, wrap
from hf_sentcomp.files.subtitles import Subtitles

SRT = """7
00:00:01,000 --> 00:00:02,500 X1:10 X2:20 Y1:30 Y2:40
<i>Tom & Ann</i>
left.

8
00:00:03,000 --> 00:00:04,000

9
00:00:05,000 --> 00:00:06,000
1984
"""
VTT = """WEBVTT - a title

STYLE
::cue { color: lime }

opening
00:01.000 --> 00:02.500 line:0 align:start
<i>Tom &amp; Ann</i>
left.

NOTE check the year

00:00:05.000 --> 00:00:06.000
1984
"""
ASS = r"""[Script Info]
; a comment
ScriptType: v4.00+

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
Dialogue: 0,0:00:01.00,0:00:02.50,Default,Tom,0,0,0,,<i>Tom & Ann</i>\Nleft.
Comment: 0,0:00:03.00,0:00:04.00,Default,,0,0,0,,Not shown.
Dialogue: 0,0:00:03.00,0:00:04.00,Sign,,0,0,0,,{\p1}m 0 0 l 100 0 100 100
Dialogue: 0,0:00:05.00,0:00:06.00,Default,,0,0,0,,1984
"""


@pytest.mark.parametrize(("newline", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-16")])
@pytest.mark.parametrize(
    ("name", "content"), [("a.srt", SRT), ("a.vtt", VTT), ("a.ASS", ASS)], ids=["srt", "vtt", "ass"]
)
def test_only_the_text_of_a_cue_changes(tmp_path, name, content, newline, encoding):
    content = content.replace("\n", newline)
    (tmp_path / name).write_bytes(content.encode(encoding))
    subtitles = Subtitles(tmp_path / name)
    assert [(cue.start, cue.end, cue.text) for cue in subtitles.cues] == [
        (1000, 2500, "<i>Tom & Ann</i>\nleft."),
        (5000, 6000, "1984"),
    ]
    assert subtitles.rewritten({}) == content
    assert subtitles.rewritten({subtitles.cues[0]: "<i>Tom & Ann</i>\nran."}) == content.replace("left.", "ran.")


@pytest.mark.parametrize(
    ("content", "message"),
    [(SRT.replace("00:00:06,000", "00:06"), "line 10: .* a start and an end"), ("Hi", "no cues")],
)
def test_a_broken_file_is_refused(tmp_path, content, message):
    (tmp_path / "a.srt").write_text(content)
    with pytest.raises(ValueError, match=message):
        Subtitles(tmp_path / "a.srt")


def test_only_a_new_speaker_starts_a_turn():
    assert turns_of("- Where is\nthe key?\n<i>— Здесь...</i>\nANN: [sighs] It is\n-5 outside.") == [
        Turn("- ", "Where is the key?", "", 2),
        Turn("<i>— ", "Здесь", "...</i>", 1),
        Turn("ANN: [sighs] ", "It is -5 outside.", "", 2),
    ]


@pytest.mark.parametrize(
    ("text", "width", "lines", "expected"),
    [
        ("The train left.", 20, 2, "The train left."),
        ("The last train left at nine.", 25, 2, "The last train\nleft at nine."),
        ("If it is late, we will all walk home.", 30, 2, "If it is late,\nwe will all walk home."),
        ('<font color="red" size="9">Run</font> home', 8, 2, '<font color="red" size="9">Run</font> home'),
        ("Наша Тула — это город", 11, 2, "Наша Тула —\nэто город"),
        ("The train left.", 5, 1, "The train left."),
    ],
)
def test_wrap(text, width, lines, expected):
    assert wrap(text, width, lines) == expected
