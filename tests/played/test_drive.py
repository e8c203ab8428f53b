"""`parapet drive` as a script in another language meets it: the real binary, and JSON lines."""

from contextlib import closing

from rig.drive import Drive
from rig.game import first_item, held
from rig.pose import Pose, distance, vector


def test_a_script_walks_to_a_gun_and_hits_a_target(binary, tmp_path):
    with closing(Drive([binary, "drive", "--level", "range"], tmp_path)) as drive:
        start = drive.now["player"]["pos"]
        drive.send(move=[0, 1], frames=15)
        now = drive.send(move=[0, 0], frames=45)
        pistol = first_item(now, "pistol")
        assert distance(now["player"]["pos"], pistol["pos"]) < distance(start, pistol["pos"]) - 0.1

        drive.send(right=drive.in_room(Pose.of(pistol["sockets"]["grip"])), frames=20)
        gun = held(drive.send(right={"grip": 1}, frames=30))
        assert gun["id"] == pistol["id"]

        target = min(now["targets"], key=lambda it: distance(it["pos"], start))
        grip = Pose.of(gun["sockets"]["muzzle"]).inverse() @ Pose.of(gun["sockets"]["grip"])
        muzzle = Pose.at(*vector(now["player"]["head"]["pos"]) + [0, -0.1, -0.5])
        plate = vector(target["pos"]) + [0, 1.4, 0]
        drive.send(right=drive.in_room(muzzle.facing(plate) @ grip), frames=30)
        now = drive.send(right={"trigger": 1}, frames=10)

        (shot,) = (event for event in now["events"] if event["type"] == "shot")
        assert shot["saw_hit"] == target["id"]
        assert held(now)["rounds"] == gun["rounds"] - 1
