"""Plays the real binary through a real OpenXR runtime or X server, with no GPU."""
