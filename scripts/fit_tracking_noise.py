"""Fits the model of `drive --tracking-noise` to a headset's recording, and prints it as RON.

The recording is CSV with a header: the time, then a position and an XYZW rotation for the head,
the left hand and the right.
"""

import sys

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

# Metres a second. Play is mostly this slow, and faster hands hide their faults in real movement.
SLOW = 1.0
# Metres by which a frame's movement differs from the median of the seven round it, in a fault.
FAULT = 0.03
# A blip goes out and comes back in two frames. A longer fault is counted as a dropout.
LONGEST_BLIP = 2
# Of the usual frame.
LATE = 1.5
QUANTILES = (np.arange(8) + 0.5) / 8


def runs(flags: Flags) -> list[slice]:
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False))
    return [slice(start, end) for start, end in edges.reshape(-1, 2)]


def events(seconds: float, unit: str, sizes: list[float]) -> str:
    if not sizes:
        return "(every: Seconds(3600.0), sizes: [])"
    listed = ", ".join(f"{unit}({size:.3f})" for size in np.quantile(sizes, QUANTILES))
    return f"(every: Seconds({seconds / len(sizes):.1f}), sizes: [{listed}])"


def deviation(values: Floats, is_slow: Flags) -> float:
    """Of white noise on each axis, from third differences, in which smooth movement cancels."""
    third = np.diff(values, 3, axis=0)[is_slow[1:-1]]
    return float(1.4826 * np.median(np.abs(third)) / np.sqrt(20))


def fit(time: Floats, parts: list[Floats]) -> str:
    dt = np.diff(time)
    jitters, blips, dropouts, seconds = [], [], [], 0.0
    for poses in parts:
        steps = np.diff(poses[:, :3], axis=0)
        padded = np.pad(steps / dt[:, None], ((3, 3), (0, 0)), "edge")
        usual = np.median(sliding_window_view(padded, 7, axis=0), axis=2)
        is_slow = np.linalg.norm(usual, axis=1) < SLOW
        seconds += dt[is_slow].sum()
        faults = np.linalg.norm(steps - usual * dt[:, None], axis=1)
        for run in (run for run in runs(faults > FAULT) if is_slow[run].any()):
            if run.stop - run.start <= LONGEST_BLIP:
                blips.append(faults[run].max())
            else:
                dropouts.append(dt[run].sum())
        # A pose that is repeated exactly was not tracked.
        dropouts += [dt[run].sum() for run in runs(np.linalg.norm(steps, axis=1) == 0)]
        # A small turn is twice the change in its quaternion.
        turns = 2 * np.degrees(deviation(poses[:, 3:], is_slow))
        jitters.append([deviation(poses[:, :3], is_slow), turns])
    metres, degrees = np.mean(jitters, axis=0)
    return f"""(
        jitter: (Metres({metres:.5f}), Degrees({degrees:.3f})),
        blips: {events(seconds, "Metres", blips)},
        dropouts: {events(seconds, "Seconds", dropouts)},
    )"""


def main(path: str) -> None:
    rows = np.loadtxt(path, delimiter=",", skiprows=1)
    rows = rows[np.diff(rows[:, 0], append=np.inf) > 0]
    time, (head, left, right) = rows[:, 0], np.split(rows[:, 1:], 3, axis=1)
    dt = np.diff(time)
    late = dt[dt > LATE * np.median(dt)] - np.median(dt)
    print(f"""\
// What `drive --tracking-noise` adds to a script. `scripts/fit_tracking_noise.py` wrote this.
// Jitter is a standard deviation on each axis. Each event comes at random, on average once in
// `every`, with one of its `sizes`.
(
    head: {fit(time, [head])},
    hands: {fit(time, [left, right])},
    late_frames: {events(time[-1] - time[0], "Seconds", list(late))},
)""")


if __name__ == "__main__":
    main(*sys.argv[1:])
