"""Sound devices that play into memory."""

import contextlib
import os
import threading

import numpy as np
from numpy.typing import NDArray

from .machine import Machine, Program

RATE = 48_000
BYTES_PER_SECOND = RATE * 2 * 2
SOCKET = "/run/pulse-socket"
CONFIG = """
pcm.!default {{
    type plug
    slave {{
        pcm {{ type file; slave.pcm null; format raw; file "{pipe}" }}
        format S16_LE; channels 2; rate {rate}
    }}
}}
"""


class Speaker:
    """An ALSA device."""

    def __init__(self, machine: Machine) -> None:
        pipe = self.pipe = machine.home / "speaker"
        os.mkfifo(pipe)
        (machine.home / ".asoundrc").write_text(CONFIG.format(pipe=pipe, rate=RATE))
        # Open for writing too, so that it outlasts the game's trial openings of the device.
        self._pipe = os.open(pipe, os.O_RDWR | os.O_NONBLOCK)
        self._heard = bytearray()
        self._closed = threading.Event()
        listener = threading.Thread(target=self._listen)
        listener.start()
        machine.callback(os.close, self._pipe)
        machine.callback(listener.join)
        machine.callback(self._closed.set)

    def _listen(self) -> None:
        """ALSA's null device has no clock. Draining the pipe at the true rate gives it one."""
        tick = 0.02
        while not self._closed.wait(tick):
            with contextlib.suppress(BlockingIOError):
                self._heard += os.read(self._pipe, int(tick * BYTES_PER_SECOND))

    def samples(self) -> NDArray[np.float64]:
        """All so far, in rows of left and right, within -1..1."""
        heard = bytes(self._heard)
        return np.asarray(np.frombuffer(heard, "<i2", len(heard) // 4 * 2).reshape(-1, 2) / 32768)


class SoundServer:
    """PulseAudio, between the game and a speaker. Unlike ALSA's own devices, it can come and go."""

    def __init__(self, machine: Machine, speaker: Speaker) -> None:
        self._machine, self._pipe = machine, speaker.pipe
        (machine.home / ".asoundrc").write_text(f'pcm.!default {{ type pulse; server "{SOCKET}" }}')

    def start(self) -> Program:
        sink = f"module-pipe-sink file={self._pipe} format=s16le channels=2 rate={RATE}"
        door = f"module-native-protocol-unix socket={SOCKET} auth-anonymous=1"
        options = ["-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"]
        return self._machine.start("pulse", "pulseaudio", *options, "-L", sink, "-L", door)
