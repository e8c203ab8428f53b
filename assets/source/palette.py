"""The colours and finishes that all models share."""

from enum import Enum

Colour = tuple[float, float, float]
WHITE: Colour = 1.0, 1.0, 1.0


class Finish(Enum):
    """A glTF material: linear base colour, metallic, roughness and emission as a share of colour.

    Each costs a draw call, so those that are white take their colour from the vertices.
    """

    SATIN = WHITE, 0.05, 0.38, 0.0
    METAL = WHITE, 0.4, 0.32, 0.0
    ACCENT = (0.90, 0.085, 0.015), 0.0, 0.4, 0.0
    MATTE = WHITE, 0.0, 0.82, 0.0
    LAMP = (1.0, 0.16, 0.03), 0.0, 0.4, 1.0
    SCREEN = (0.004, 0.006, 0.009), 0.2, 0.14, 0.0
    GLASS = (0.35, 0.6, 0.7), 0.0, 0.05, 0.0
    # Its glow stands in for daylight through the cloth, which is mostly seen from below.
    SAIL = (0.80, 0.81, 0.82), 0.0, 0.85, 0.3
    NEON = (0.03, 0.75, 1.0), 0.0, 0.4, 1.0
    HEADLIGHT = (1.0, 0.93, 0.78), 0.0, 0.4, 1.0

    @property
    def takes_shade(self) -> bool:
        return self in (Finish.MATTE, Finish.SATIN, Finish.METAL, Finish.ACCENT)


class Material(Enum):
    """A finish, and the linear colour that multiplies it."""

    GRAPHITE_EDGE = Finish.SATIN, (0.15, 0.17, 0.21)
    CERAMIC = Finish.SATIN, (0.82, 0.83, 0.84)
    GRAPHITE = Finish.SATIN, (0.042, 0.048, 0.062)
    RUBBER = Finish.MATTE, (0.018, 0.021, 0.028)
    STEEL = Finish.METAL, (0.27, 0.295, 0.34)
    ACCENT = Finish.ACCENT, WHITE
    LAMP = Finish.LAMP, WHITE
    RECESS = Finish.MATTE, (0.005, 0.006, 0.009)
    SCREEN = Finish.SCREEN, WHITE
    BRASS = Finish.METAL, (0.80, 0.53, 0.17)
    COPPER = Finish.METAL, (0.68, 0.24, 0.11)
    FABRIC = Finish.MATTE, (0.052, 0.06, 0.078)
    SUEDE = Finish.MATTE, (0.20, 0.225, 0.275)
    CANVAS = Finish.MATTE, (0.72, 0.74, 0.77)
    GLASS = Finish.GLASS, WHITE
    SAIL = Finish.SAIL, WHITE
    UNIFORM = Finish.MATTE, (0.013, 0.024, 0.07)
    ARMOUR = Finish.SATIN, (0.026, 0.05, 0.135)
    SLATE = Finish.SATIN, (0.10, 0.155, 0.29)
    CLOAK = Finish.MATTE, (0.04, 0.07, 0.16)
    NEON = Finish.NEON, WHITE
    HEADLIGHT = Finish.HEADLIGHT, WHITE
    YELLOW = Finish.SATIN, (0.90, 0.58, 0.03)
    # The accent's colour, for what nobody recolours and should not cost a material.
    RED = Finish.SATIN, (0.90, 0.085, 0.015)
    ORANGE = Finish.SATIN, (0.95, 0.24, 0.01)
    BLUE = Finish.SATIN, (0.015, 0.16, 0.72)
    TEAL = Finish.SATIN, (0.01, 0.46, 0.46)
    DEEP_TEAL = Finish.SATIN, (0.005, 0.17, 0.19)
    GREEN = Finish.SATIN, (0.01, 0.2, 0.04)
    LEAF = Finish.SATIN, (0.12, 0.46, 0.04)
    AMBER = Finish.SATIN, (0.5, 0.14, 0.008)
    NAVY = Finish.SATIN, (0.008, 0.06, 0.3)
    CLAY = Finish.MATTE, (0.56, 0.16, 0.06)
    SOIL = Finish.MATTE, (0.04, 0.02, 0.01)
    WOOD = Finish.SATIN, (0.6, 0.33, 0.12)
    DARK_WOOD = Finish.SATIN, (0.3, 0.13, 0.04)
    CARDBOARD = Finish.MATTE, (0.5, 0.3, 0.13)
    PAPER = Finish.MATTE, (0.82, 0.78, 0.66)
    ALLOY = Finish.METAL, (0.6, 0.63, 0.68)
    MAGENTA = Finish.SATIN, (0.66, 0.02, 0.42)

    def __init__(self, finish: Finish, colour: Colour) -> None:
        self.finish, self.colour = finish, colour


GRAPHITE_EDGE = Material.GRAPHITE_EDGE
CERAMIC = Material.CERAMIC
GRAPHITE = Material.GRAPHITE
RUBBER = Material.RUBBER
STEEL = Material.STEEL
ACCENT = Material.ACCENT
LAMP = Material.LAMP
RECESS = Material.RECESS
SCREEN = Material.SCREEN
BRASS = Material.BRASS
COPPER = Material.COPPER
FABRIC = Material.FABRIC
SUEDE = Material.SUEDE
CANVAS = Material.CANVAS
GLASS = Material.GLASS
SAIL = Material.SAIL
UNIFORM = Material.UNIFORM
ARMOUR = Material.ARMOUR
SLATE = Material.SLATE
CLOAK = Material.CLOAK
NEON = Material.NEON
HEADLIGHT = Material.HEADLIGHT
YELLOW = Material.YELLOW
RED = Material.RED
ORANGE = Material.ORANGE
BLUE = Material.BLUE
TEAL = Material.TEAL
DEEP_TEAL = Material.DEEP_TEAL
GREEN = Material.GREEN
LEAF = Material.LEAF
AMBER = Material.AMBER
NAVY = Material.NAVY
CLAY = Material.CLAY
SOIL = Material.SOIL
WOOD = Material.WOOD
DARK_WOOD = Material.DARK_WOOD
CARDBOARD = Material.CARDBOARD
PAPER = Material.PAPER
ALLOY = Material.ALLOY
MAGENTA = Material.MAGENTA
