"""Plays `parapet drive` by its controls alone, steering by what each snapshot shows."""

from .air import Flyer
from .body import Lost
from .fighting import Fighter
from .geometry import Point
from .rope import Swinger

__all__ = ["Lost", "Pilot", "Point"]


class Pilot(Fighter, Flyer, Swinger):
    """Each move returns once it is made, or raises `Lost`."""
