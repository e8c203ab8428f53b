"""An ALSA device that plays into memory."""

import contextlib
import os
import threading

import numpy as np
from numpy.typing import NDArray

from .machine import Machine

RATE = 48_000
BYTES_PER_SECOND = RATE * 2 * 2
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
    def __init__(self, machine: Machine) -> None:
        pipe = machine.home / "speaker"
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
