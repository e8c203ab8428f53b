"""The archive from `scripts/package`, on a machine with no development packages."""

import os
import subprocess
from pathlib import Path

from rig import pixels
from rig.machine import Machine
from test_headset import assert_scene_is_drawn, put_on

PACKAGE = Path(__file__).parents[2] / "scripts/package"


def test_it_plays_in_the_headset_with_only_the_versioned_loader(
    machine: Machine, binary: Path
) -> None:
    del machine.env["LD_LIBRARY_PATH"]
    doctor = machine.start("doctor", machine.game, "doctor")
    doctor.finish()
    assert "loader is not installed" in doctor.output(), "the bare program must not find it"

    folder = machine.home / "My jeux préférés"
    env = os.environ | {"PARAPET_BINARY": str(binary.resolve())}
    subprocess.run([PACKAGE, folder], env=env, check=True)
    subprocess.run(["tar", "-xf", *folder.glob("*.tar.gz"), "-C", folder], check=True)
    (machine.game,) = map(str, folder.glob("*/parapet"))
    wearer = put_on(machine)
    pixels.eventually(lambda: assert_scene_is_drawn(wearer))
    wearer.game.wait(5)
    assert not wearer.game.complaints()
    assert wearer.game.program.interrupt() == 0
