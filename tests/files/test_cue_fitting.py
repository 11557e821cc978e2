"""The sharing of room among cues, with a stand-in for the model that deletes only words marked by ~."""

from types import SimpleNamespace

from hf_sentcomp.files.cue_fitting import CueLimits, fit_passage, passages
from hf_sentcomp.files.subtitles import Cue


def cues(*texts, gap=0):
    return [Cue(n, n * (1000 + gap), n * (1000 + gap) + 1000, text, (n, n)) for n, text in enumerate(texts)]


def fit(texts, **limits):
    read = []

    def fit_regions(regions):
        results = []
        for start, end, cap in regions:
            words = read[0][start:end].split()
            while cap is not None and len(" ".join(words)) > cap:
                if not (optional := [word for word in words if word.startswith("~")]):
                    return None
                words.remove(optional[0])
            results.append(" ".join(words))
        return results

    compressor = SimpleNamespace(read=lambda text: read.append(text) or SimpleNamespace(fit=fit_regions))
    fitted = fit_passage(cues(*texts), CueLimits(**limits), compressor)
    return read, {cue.line: text for cue, text in fitted.items()}


def test_a_passage_ends_with_a_sentence_a_speaker_or_a_silence():
    texts = ["We left", "<i>at six.</i>", "Then…", "…it rained…", "Really", "- Yes", "[thunder]", "Run!"]
    assert [len(passage) for passage in passages(cues(*texts))] == [2, 2, 1, 2, 1]
    assert [len(passage) for passage in passages(cues("we left", "at six", gap=5000))] == [1, 1]


def test_the_model_reads_a_sentence_whole_and_only_fast_cues_change():
    assert fit(["The ~very old\nferry", "left ~ok."], max_cps=14) == (
        ["The ~very old ferry left ~ok."],
        {0: "The old ferry"},
    )


def test_a_cue_that_cannot_fit_does_not_stop_its_neighbour():
    assert fit(["The enormous ferry", "left ~at ~last today."], max_cps=11)[1] == {1: "left today."}


def test_room_goes_to_the_speaker_who_needs_it():
    assert fit(["- Where is the ferry?\n- Gone ~already."], max_cps=31)[1] == {0: "- Where is the ferry?\n- Gone"}


def test_a_long_line_loses_no_word_where_moving_the_break_is_enough():
    assert fit(["The ~very old ferry left\ntoday."], max_line_length=18)[1] == {0: "The ~very old\nferry left today."}


def test_cues_within_the_limits_never_reach_the_model():
    assert fit(["<i>Go ~now.</i>"], max_cps=8) == ([], {})


def test_two_speakers_share_a_cut_in_the_one_way_that_works():
    assert fit(["- We ~ok liked the old film.\n- So ~definitely did I."], max_cps=37)[1] == {
        0: "- We liked the old film.\n- So did I."
    }


def test_names_sounds_and_joining_ellipses_are_kept_from_the_model():
    assert fit(["ANN: [sighs] I ~did try...", "...and failed."], max_cps=21) == (
        ["I ~did try and failed."],
        {0: "ANN: [sighs] I try..."},
    )


def test_karaoke_is_left_alone():
    assert fit([r"The ~ve{\k10}ry old ferry"], max_cps=14) == ([], {})
