"""What comes out of the sound device. A sound is recognised by putting a pure tone in its place."""

import signal
import wave
from pathlib import Path

import numpy as np
import pytest
from rig.desk import Desk
from rig.game import first_item
from rig.machine import Machine
from rig.menu import button, choose
from rig.pose import vector
from rig.speaker import RATE, SoundServer, Speaker

SOUNDS = Path(__file__).parents[2] / "assets/sounds"
FLOOR = "(at: Xyz(0.0, -5.0, 0.0), size: Xyz(400.0, 10.0, 400.0), surface: Floor)"
# Root mean square: over the rounding of 16 bits, and under anything that is meant to be heard.
FAINT = 3e-4


class Listener:
    """In a level where every sound is silent but those that are given pitches."""

    def __init__(
        self,
        machine: Machine,
        fields: str,
        blocks: str = "",
        has_server: bool = False,
        **pitches: list[int],
    ):
        (sounds := machine.home / "assets/sounds").mkdir(parents=True)
        time = np.arange(RATE // 2) / RATE
        for path in SOUNDS.iterdir():
            tones = [
                np.sin(2 * np.pi * it * time) for it in pitches.get(path.name.split(".")[0], [])
            ]
            with wave.open(str(sounds / path.name), "wb") as file:
                file.setparams((1, 2, RATE, 0, "NONE", ""))
                file.writeframes(np.asarray(12_000 * sum(tones, 0 * time), "<i2").tobytes())
        level = machine.home / "level.ron"
        start = "version: 1, start: (at: Xyz(0.0, 0.0, 0.0)), lost_below: Altitude(-50.0)"
        level.write_text(f"({start}, blocks: [{FLOOR}, {blocks}], {fields})")
        self.speaker = Speaker(machine)
        self.server = SoundServer(machine, self.speaker) if has_server else None
        self.desk = Desk(machine, "--flat", "--level", level, "--assets", sounds.parent)

    def level_of(self, pitch: float) -> np.ndarray:
        """In each ear, over the last half second."""
        latest = self.speaker.samples()[-RATE // 2 :]
        if len(latest) < RATE // 2:
            return np.zeros(2)
        spectrum = np.fft.rfft(latest * np.hanning(len(latest))[:, None], axis=0) / len(latest)
        is_near = np.abs(np.fft.rfftfreq(len(latest), 1 / RATE) / pitch - 1) < 0.06
        return 2.3 * np.linalg.norm(spectrum[is_near], axis=0)

    def hears(self, *pitches: float, but_not: tuple[float, ...] = ()) -> None:
        def is_so() -> bool:
            heard = [self.level_of(pitch).max() > FAINT for pitch in (*pitches, *but_not)]
            return all(heard[: len(pitches)]) and not any(heard[len(pitches) :])

        self.desk.game.program.wait_for(f"{pitches} Hz sounded without {but_not}", is_so)


def test_a_shot_is_heard(machine: Machine) -> None:
    speaker = Speaker(machine)
    machine.set_up_game("music: 0.0")
    desk = Desk(machine, "--level", "range")
    game = desk.game
    desk.take_mouse()
    desk.look_at(first_item(game.now, "pistol")["pos"])
    desk.press("e")
    game.until("both hands were on it", lambda now: now["player"]["left"]["socket"] == "foregrip")
    desk.look_at((0, 5, -10))

    def is_quiet() -> bool:
        last_second = speaker.samples()[-RATE:]
        return len(last_second) == RATE and not last_second.any()

    game.program.wait_for("the sounds of handling had ended", is_quiet)
    start = len(speaker.samples())
    assert not game.events("shot")
    game.causes("shot", desk.click)

    # A quieter sound, such as the trigger's, may come first.
    def loud_samples() -> np.ndarray:
        return np.flatnonzero(np.abs(speaker.samples()[start:, 0]) > 0.2)

    game.program.wait_for("the shot sounded", lambda: len(loud_samples()) > 0)
    onset = start + loud_samples()[0]
    game.program.wait_for("it had rung out", lambda: len(speaker.samples()) > onset + RATE // 5)
    left, right = np.abs(speaker.samples()[onset : onset + RATE // 5]).max(axis=0)
    assert left > 0.2
    assert right == pytest.approx(left, rel=0.5)
    assert "no sound device" not in game.program.output()


def test_a_drone_is_heard_on_its_own_side_and_a_wall_takes_its_highs(machine: Machine) -> None:
    drone = 'guards: [(kind: "drone", post: (at: Xyz(5.0, 2.0, 0.0), yaw: Degrees(-90.0)))]'
    wall = "(at: Xyz(1.0, 5.0, -51.0), size: Xyz(0.4, 10.0, 100.0))"
    listener = Listener(machine, drone, wall, drone_hum=[300, 7000])
    listener.hears(300, 7000)
    left, right = listener.level_of(300)
    assert right > 2 * left
    with listener.desk.holding("c"), listener.desk.holding("w"):
        listener.desk.game.until("it was behind the wall", lambda it: it["player"]["pos"][2] < -2)
    listener.hears(300, but_not=(7000,))


def test_rain_is_dull_under_a_roof_and_wets_the_steps_beyond_it(machine: Machine) -> None:
    roof = "(at: Xyz(0.0, 3.0, 0.0), size: Xyz(9.0, 0.2, 9.0))"
    tones = {"rain": [300, 7000], "footstep": [1000], "footstep_wet": [2000]}
    listener = Listener(machine, "weather: RainyNight", roof, **tones)
    listener.hears(300, but_not=(7000,))
    with listener.desk.holding("w"):
        listener.hears(1000, but_not=(2000,))
        listener.hears(7000, 2000, but_not=(1000,))


def test_a_step_sounds_of_the_surface_and_the_mass(machine: Machine) -> None:
    deck = "(at: Xyz(0.0, 0.0, -105.0), size: Xyz(9.0, 0.1, 200.0), surface: Steel)"
    listener = Listener(machine, "", deck, footstep=[1000], footstep_metal=[3000])
    desk = listener.desk
    with desk.holding("w"):
        listener.hears(1000, but_not=(3000,))
        listener.hears(3000, but_not=(1000,))
        for mass in "light", "heavy":
            desk.game.causes(f"mass_{mass}", lambda: desk.press("x"))
        listener.hears(0.7 * 3000, but_not=(3000,))


def test_the_score_turns_to_drums_in_a_fight(machine: Machine) -> None:
    guard = 'guards: [(kind: "patrol", post: (at: Xyz(0.0, 0.0, -9.0)))]'
    listener = Listener(machine, guard, score_bells=[1000], score_drums=[3000])
    listener.hears(1000, but_not=(3000,))
    with listener.desk.holding("w"):
        listener.desk.game.until("it was seen", lambda it: it["guards"][0]["state"] != "calm", 300)
    listener.hears(3000)
    assert any(it["guards"][0]["state"] == "fighting" for it in listener.desk.game.frames)


def test_volumes_and_mono_change_what_each_ear_gets(machine: Machine) -> None:
    drone = 'guards: [(kind: "drone", post: (at: Xyz(5.0, 2.0, 0.0), yaw: Degrees(-90.0)))]'
    machine.set_up_game("volume: 0.5, music: 0.4, ambience: 0.4")
    tones = {"drone_hum": [300], "rain": [2000], "score_bells": [5000]}
    listener = Listener(machine, f"weather: RainyNight, {drone}", **tones)
    desk = listener.desk
    listener.hears(300, 2000, 5000)
    desk.take_mouse()
    desk.look_at((0, 1.7, -10))
    desk.press("Tab")
    choose(desk, "Settings", "Sound", "Mono")

    def is_in_the_middle() -> bool:
        left, right = listener.level_of(300)
        return bool(left > FAINT and abs(right / left - 1) < 0.02)

    desk.game.program.wait_for("both ears heard the drone alike", is_in_the_middle)
    sounding = [300, 2000, 5000]
    for row in "Music", "Surroundings", "Volume":
        desk.look_at(vector(button(desk.game, row)["pos"]) - [0.43, 0, 0])
        while not any(it["label"] == f"{row}: 0%" for it in desk.game.now["panel"]["buttons"]):
            desk.click()
        silenced = sounding.pop()
        listener.hears(*sounding, but_not=(silenced,))


def test_sound_follows_a_device_that_comes_late_dies_comes_back_and_hangs(machine: Machine):
    listener = Listener(machine, "weather: RainyNight", has_server=True, rain=[1000])
    game, server = listener.desk.game, listener.server

    def is_told(words: str, times: int) -> None:
        game.program.wait_for(words, lambda: game.program.output().count(words) >= times)

    def is_heard(times: int) -> None:
        is_told("A sound device has been found", times)
        start = len(listener.speaker.samples())
        game.program.wait_for("it played", lambda: len(listener.speaker.samples()) > start + RATE)
        listener.hears(1000)

    is_told("There is no sound device", 1)
    first = server.start()
    is_heard(1)
    first.kill()
    is_told("There is no sound device", 2)
    second = server.start()
    is_heard(2)
    second.process.send_signal(signal.SIGSTOP)
    is_told("There is no sound device", 3)
    game.wait(5)
    second.process.send_signal(signal.SIGCONT)
    is_heard(3)
    assert game.program.interrupt() == 0
