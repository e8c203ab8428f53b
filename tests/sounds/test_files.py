"""Every sound in `assets/sounds` is clean, and as loud as others of its kind."""

import re
import wave
from pathlib import Path

import numpy as np
import pytest

FILES = sorted((Path(__file__).parents[2] / "assets/sounds").iterdir())
LOOPS = "wind|drone_hum|rain|traffic|rope|score_.*"
# The first that matches a name. Decibels of full scale, over the loudest tenth of a second.
LOUDNESS = {
    "shot_dart|dart_hit": (-28, -19),
    "shot_.*": (-16, -8),
    "score_.*": (-18, -8),
    LOOPS: (-24, -12),
    "footstep.*|guard_step": (-30, -19),
    "(guard|drone)_.*|laser_charge|siren|player_.*": (-23, -6),
    "impact.*|glass_.*|target_.*|body_.*|blow|takedown|round_pass|clatter": (-25, -12),
    "magazine_.*|handle_.*|slide_lock|pouch_.*|holster|grab|drop|pull": (-29, -15),
    "dry_fire|fire_mode|casing": (-35, -26),
    "(hard|heavy)_land|boost": (-14, -8),
    "jump|land|roll|slide|dash|hover|pull_up|ledge_grip|(wall|wings|grapple)_.*": (-27, -15),
    "(console|mass|mission)_.*|checkpoint|depart|lesson|marker|objective|panel_press"
    "|refill|refused|revived|reviving": (-26, -11),
    "(knock|break)_.*|scrape|door_(shut|barge)|clunk|locked|unlock": (-26, -12),
    "vault|push_off|fling|zip_.*|motor|choke|wrench|clasp": (-27, -15),
    "door_move|slide_move|ratchet|click|cable_.*": (-33, -21),
    "cloak_.*|gadget_arm": (-26, -15),
    "noise_maker|pulse|beam_trip|(camera|alarm)_.*": (-18, -6),
    "lamp_break|shield_hit|power_.*": (-25, -12),
}
# About -54 dB.
INAUDIBLE = 0.002


@pytest.fixture(params=FILES, ids=lambda path: path.stem)
def sound(request):
    with wave.open(str(request.param)) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32768
        name = request.param.name.split(".")[0]
        return name, samples.reshape(-1, file.getnchannels()), file.getframerate()


def test_it_does_not_clip_even_between_samples(sound):
    _, samples, _ = sound
    between = 4 * np.fft.irfft(np.fft.rfft(samples, axis=0), 4 * len(samples), axis=0)
    assert np.abs(samples).max() <= 10 ** (-1 / 20)
    assert np.abs(between).max() < 1


def test_it_has_no_click_where_it_ends_or_loops(sound):
    name, samples, rate = sound
    assert np.abs(samples.mean(axis=0)).max() < INAUDIBLE
    if re.fullmatch(LOOPS, name):
        around = np.r_[samples[-rate // 20 :], samples[: rate // 20]]
        bends = np.abs(np.diff(around, 2, axis=0)).max(axis=1)
        at_seam = np.s_[len(bends) // 2 - 1 : len(bends) // 2 + 1]
        assert bends[at_seam].max() <= np.delete(bends, at_seam).max()
    else:
        assert np.abs(samples[0]).max() < INAUDIBLE
        assert np.abs(samples[-rate // 1000 :]).max() < INAUDIBLE


def test_it_is_as_loud_as_its_kind(sound):
    name, samples, rate = sound
    ranges = [it for names, it in LOUDNESS.items() if re.fullmatch(names, name)]
    assert ranges, "it is of no listed kind"
    window = rate // 10
    energy = np.cumsum(np.r_[0, (samples**2).mean(axis=1), np.zeros(window)])
    loudest = 10 * np.log10((energy[window:] - energy[:-window]).max() / window)
    assert ranges[0][0] <= loudest <= ranges[0][1]
