"""The endpointer, on times alone."""

import numpy as np
import pytest

from voicecmd.recognition.endpointer import Endpointer, State

LIMIT_S = 2.0


def heard(*spans_s):
    endpointer = Endpointer(spans_s[0][0], spans_s[0][0])
    for span_s in spans_s:
        endpointer.hear(*span_s)
    return endpointer


def wait_s(endpointer, state, phones=8, usual_pause_s=0, limit_s=LIMIT_S):
    return endpointer.due_s(state, phones, usual_pause_s, limit_s) - endpointer.end_s


def earliest_wait_s(endpointer, levels):
    return endpointer.earliest_s(levels, len(levels) / 100, LIMIT_S) - endpointer.end_s


def test_the_less_complete_the_words_the_longer_it_waits():
    states = State.SURE, State.UNSURE, State.MAY_GO_ON, State.NO_COMMAND, State.UNFINISHED
    waits_s = [wait_s(heard((0, 0.8)), state) for state in states]
    assert waits_s == sorted(set(waits_s))
    assert waits_s[-1] == pytest.approx(LIMIT_S)


def test_a_slow_speaker_gets_longer_to_go_on_up_to_the_limit():
    brisk = wait_s(heard((0, 0.8)), State.MAY_GO_ON)
    assert brisk < 0.7 < wait_s(heard((0, 2.0)), State.MAY_GO_ON)
    assert wait_s(heard((0, 0.8)), State.MAY_GO_ON, usual_pause_s=0.7) > 1.2
    assert wait_s(heard((0, 9.0)), State.MAY_GO_ON) == pytest.approx(LIMIT_S)


def test_a_faint_ending_counts_towards_the_wait():
    abrupt = np.concatenate([np.ones(100), np.zeros(12)])
    fading = np.concatenate([np.ones(90), np.full(10, 1e-3), np.zeros(12)])
    assert earliest_wait_s(heard((0, 1)), abrupt) >= 0.25
    assert earliest_wait_s(heard((0, 1)), fading) == pytest.approx(earliest_wait_s(heard((0, 1)), abrupt) - 0.1)


def test_someone_who_has_halted_may_halt_for_longer():
    assert earliest_wait_s(heard((0, 0.3), (0.8, 1)), np.ones(112)) == pytest.approx(1.0)
