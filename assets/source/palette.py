"""The materials that all models share."""

from enum import Enum


class Material(Enum):
    """Linear base colour, metallic, roughness and emission as a share of the colour."""

    CERAMIC = (0.80, 0.81, 0.82), 0.0, 0.32, 0.0
    GRAPHITE = (0.045, 0.049, 0.057), 0.25, 0.45, 0.0
    RUBBER = (0.018, 0.019, 0.022), 0.0, 0.8, 0.0
    STEEL = (0.27, 0.285, 0.31), 0.4, 0.34, 0.0
    ACCENT = (0.90, 0.085, 0.015), 0.0, 0.4, 0.0
    LAMP = (1.0, 0.16, 0.03), 0.0, 0.4, 1.0
    RECESS = (0.006, 0.006, 0.007), 0.0, 0.9, 0.0
    SCREEN = (0.004, 0.006, 0.009), 0.2, 0.14, 0.0
    BRASS = (0.80, 0.53, 0.17), 0.4, 0.28, 0.0
    COPPER = (0.68, 0.24, 0.11), 0.4, 0.3, 0.0
    FABRIC = (0.062, 0.067, 0.078), 0.0, 0.78, 0.0
    SUEDE = (0.19, 0.20, 0.22), 0.0, 0.9, 0.0
    GLASS = (0.35, 0.6, 0.7), 0.0, 0.05, 0.0
    # Its glow stands in for daylight through the cloth, which is mostly seen from below.
    SAIL = (0.80, 0.81, 0.82), 0.0, 0.85, 0.3
    UNIFORM = (0.018, 0.028, 0.062), 0.0, 0.85, 0.0
    ARMOUR = (0.06, 0.08, 0.122), 0.2, 0.42, 0.0
    CLOAK = (0.05, 0.07, 0.088), 0.0, 0.9, 0.0
    NEON = (0.03, 0.75, 1.0), 0.0, 0.4, 1.0
    HEADLIGHT = (1.0, 0.93, 0.78), 0.0, 0.4, 1.0
    YELLOW = (0.90, 0.58, 0.03), 0.0, 0.32, 0.0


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
GLASS = Material.GLASS
SAIL = Material.SAIL
UNIFORM = Material.UNIFORM
ARMOUR = Material.ARMOUR
CLOAK = Material.CLOAK
NEON = Material.NEON
HEADLIGHT = Material.HEADLIGHT
YELLOW = Material.YELLOW
