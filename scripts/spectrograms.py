"""Draws the spectrograms of WAV files, one under another, from 40 Hz to 16 kHz and over 80 dB."""

import argparse
import wave
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageOps

WIDTH, HEIGHT = 1000, 150


def spectrogram(path: Path) -> Image.Image:
    with wave.open(str(path)) as file:
        frames = np.frombuffer(file.readframes(file.getnframes()), "<i2")
        samples, rate = frames[:: file.getnchannels()], file.getframerate()
    # A short sound needs a short window, to show its attack.
    size = int(np.clip(len(samples) // 100, 512, 2048))
    starts = np.linspace(0, len(samples), WIDTH, dtype=int)
    pieces = np.pad(samples, size // 2 + 1)[starts[:, None] + np.arange(size)] * np.hanning(size)
    levels = 20 * np.log10(np.abs(np.fft.rfft(pieces)) + 1)
    shown, measured = np.geomspace(16_000, 40, HEIGHT), np.fft.rfftfreq(size, 1 / rate)
    rows = np.array([np.interp(shown, measured, column, right=0) for column in levels]).T
    shades = np.clip(1 + (rows - rows.max()) / 80, 0, 1) * 255
    picture = ImageOps.colorize(Image.fromarray(shades.astype("u1")), "black", "yellow", "purple")
    ImageDraw.Draw(picture).text((WIDTH - 160, 4), f"{path.stem}, {len(samples) / rate:.1f} s")
    return picture


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", type=Path)
    parser.add_argument("sounds", type=Path, nargs="+")
    options = parser.parse_args()
    sheet = Image.new("RGB", (WIDTH, HEIGHT * len(options.sounds)))
    for nth, path in enumerate(options.sounds):
        sheet.paste(spectrogram(path), (0, HEIGHT * nth))
    sheet.save(options.picture)


if __name__ == "__main__":
    main()
