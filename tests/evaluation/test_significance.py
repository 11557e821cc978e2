import numpy as np
import pytest
from scipy import stats

from hf_sentcomp.evaluation.significance import compare, confidence_intervals
from hf_sentcomp.evaluation.statistics import LABEL_COUNTS, Statistics


def statistics(f1):
    return Statistics.from_columns({"word_f1": f1} | dict.fromkeys(LABEL_COUNTS, np.ones(len(f1))))


def test_the_interval_is_scipys_and_is_reproducible():
    f1 = np.random.default_rng(1).random(200)
    expected = stats.bootstrap([f1], np.mean, method="percentile", random_state=0).confidence_interval
    assert confidence_intervals(statistics(f1))["word_f1"] == pytest.approx(tuple(expected), abs=0.005)
    assert confidence_intervals(statistics(f1)) == confidence_intervals(statistics(f1))


@pytest.mark.parametrize("gain", [0, 0.01, 0.02])
def test_the_p_value_is_scipys(gain):
    rng = np.random.default_rng(2)
    theirs = rng.random(80)
    ours = theirs + rng.normal(gain, 0.1, 80)
    found = compare(statistics(ours), statistics(theirs))["word_f1"]
    assert found["difference"] == pytest.approx(np.mean(ours - theirs))
    assert found["p_value"] == pytest.approx(stats.ttest_rel(ours, theirs).pvalue, abs=0.05)


def test_pairing_finds_a_small_steady_gain():
    theirs = np.random.default_rng(3).random(50)
    found = compare(statistics(theirs + 0.001), statistics(theirs))["word_f1"]
    assert found["interval"] == pytest.approx((0.001, 0.001))
    assert found["p_value"] == 1 / 1001


def test_neither_a_tie_nor_one_sentence_is_significant():
    same = statistics(np.random.default_rng(4).random(20))
    assert {found["p_value"] for found in compare(same, same).values()} == {1}
    assert compare(statistics(np.array([0.9])), statistics(np.array([0.1])))["word_f1"]["p_value"] == 1
