"""The Windows archive and the Rust tests, under Wine."""

import json
import re
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from PIL import Image
from rig import partner, pixels
from rig.drive import Drive
from rig.game import HZ, Game
from rig.pose import distance
from rig.screen import Screen
from rig.wine import WINE, Windows

PROJECT = Path(__file__).parents[2]
# What every Windows 10 has, besides its API sets.
SYSTEM_LIBRARIES = """
    advapi32 bcrypt bcryptprimitives combase dwmapi gdi32 imm32 iphlpapi kernel32 mmdevapi msvcrt
    ntdll ole32 oleaut32 opengl32 propsys rpcrt4 setupapi shell32 uiautomationcore user32 userenv
    uxtheme ws2_32
"""
SHORT_CONTRACT = """(mission: (objectives: [
    (words: "Step forward", goal: Reach(at: Xyz(-1.4, 0.0, 2.0), radius: Metres(1.0))),
]))"""


def headers_of(program: Path) -> str:
    command = ["x86_64-w64-mingw32-objdump", "--private-headers", program]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def test_the_archive_needs_nothing_else_has_an_icon_and_opens_no_console(windows: Windows):
    for program in windows.exe, windows.exe.with_suffix(".com"):
        needed = {
            name.lower() for name in re.findall(r"DLL Name: (.+)\.dll", headers_of(program), re.I)
        }
        assert "kernel32" in needed
        assert {name for name in needed if not name.startswith("api-ms-win-core-")} <= {
            *SYSTEM_LIBRARIES.split()
        }
    headers = headers_of(windows.exe)
    assert "(Windows GUI)" in headers
    assert int(re.findall(r"SizeOfStackReserve\s+(\w+)", headers)[0], 16) >= 8 << 20
    largest_picture = (PROJECT / "assets/icon/parapet.ico").read_bytes()[-2000:]
    assert largest_picture in windows.exe.read_bytes()


def test_a_shell_waits_for_it_and_gets_its_words_and_its_status(windows: Windows):
    script = windows.exe.with_name("try.bat")
    script.write_text("@cd /d %~dp0\n@parapet check --level nowhere\n@echo status %errorlevel%\n")
    shell = windows.run("shell", "cmd", "/c", "Z:" + str(script).replace("/", "\\"))
    shell.finish()
    assert re.search(r"parapet: .*nowhere.*status 1", shell.output(), re.S), shell.output()


def test_a_contract_is_won_and_the_win_and_the_settings_are_saved(windows: Windows):
    saves = windows.home / "sauvegardés"
    flags = ["--progress", saves / "progress.ron", "--settings", saves / "settings.ron"]
    env = [f"{name}={value}" for name, value in windows.env.items()]

    # The contract is cut down to a few steps. The autopilot plays the whole of it below.
    mod = windows.home / "mod"
    (mod / "levels").mkdir(parents=True)
    (mod / "levels/rooftops.ron").write_text(SHORT_CONTRACT)

    def play(level: str) -> Drive:
        command = ["chroot", windows.sandbox.root, "env", *env, WINE, windows.exe, "drive"]
        drive = Drive([*command, "--level", level, "--assets", mod, *flags], windows.home / level)
        windows.enter_context(closing(drive))
        drive.send(frames=6)
        return drive

    first = play("rooftops")
    for answer in "I am standing", "Right", "Intense":
        first.press(answer)
    assert first.send(move=[0, 1], frames=180)["mission"]["state"] == "won"
    assert "rooftops" in (saves / "progress.ron").read_text()
    assert "smooth_turn: true" in (saves / "settings.ron").read_text()
    again = play("flat")
    assert not again.now["panel"], "it asks nothing again"
    again.press("Contracts")
    assert again.button("Rooftops  (done in")
    assert sorted(path.name for path in saves.iterdir()) == ["progress.ron", "settings.ron"]


def test_a_windows_server_holds_60_hz_for_a_linux_player_and_a_windows_one(windows: Windows):
    log = "warn,parapet::serve=debug"
    command = ["serve", "--bind", "127.0.0.1:47800", "--level", "rooftop"]
    server = windows.run("server", windows.exe, *command, RUST_LOG=log)
    invite = server.wait_for_line("invite: ").split()[-1]
    assert "Firewall" in server.output()
    on_linux = partner.join(windows, invite)
    on_windows = Game(
        windows, "drive", "--join", invite, "--hz", str(HZ), under=(WINE, windows.exe)
    )
    on_windows.program.tell(json.dumps({"frames": HZ, "move": [0, -1]}))
    on_windows.program.tell(json.dumps({"frames": partner.FRAMES_TO_STAY, "move": [0, 0]}))
    feet = on_windows.wait(3 * HZ)["player"]["pos"]
    assert feet[2] > 1
    on_linux.until(
        "it saw them", lambda now: any(distance(it["pos"], feet) < 0.05 for it in now["players"])
    )
    on_windows.until("it saw the other", lambda now: now["players"])

    def rates() -> list[float]:
        return [float(rate) for rate in re.findall(r"runs at ([\d.]+) Hz", server.output())]

    before = len(rates())
    server.wait_for("three more reports", lambda: len(rates()) > before + 3)
    print(rates())
    assert rates()[-3:] == pytest.approx([60] * 3, abs=0.5)


def test_a_double_click_opens_a_window_that_says_why_and_keeps_a_log(windows: Windows):
    manifest = windows.home / "runtime.json"
    runtime = {"name": "A stopped runtime", "library_path": "none.dll"}
    manifest.write_text(json.dumps({"file_format_version": "1.0.0", "runtime": runtime}))
    entry = [r"HKLM\SOFTWARE\Khronos\OpenXR\1", "/v", "ActiveRuntime", "/d", f"Z:{manifest}"]
    assert windows.run("reg", "reg", "add", *entry, "/f").finish() == 0
    screen = Screen(windows, "monitor", 1280, 720)
    # Under Xvfb, winit can read the display's mode only inside a desktop of Wine's own.
    desktop = (WINE, "explorer", "/desktop=game,1280x720", windows.exe)
    windows.env["DISPLAY"] = screen.display
    windows.shut_down()
    game = Game(windows, "--graphics", "minimal", "--hz", str(HZ), under=desktop)
    assert game.wait(10)["panel"]["title"] == "Welcome, courier"

    def is_drawn() -> None:
        game.wait(3)
        Image.fromarray(picture := screen.picture()).save(windows.home / "window.png")
        assert pixels.blue(picture).mean() > 0.1, "the sky"
        assert pixels.dark(picture)[60:100, -380:-40].mean() > 0.5, "why there is no headset"

    pixels.eventually(is_drawn)
    assert (
        "The active runtime is A stopped runtime."
        in (windows.app_data / "data/parapet.log").read_text()
    )


def test_a_fault_after_a_double_click_is_shown_in_a_window(windows: Windows):
    screen = Screen(windows, "monitor", 640, 360)
    windows.env["DISPLAY"] = screen.display
    windows.shut_down()
    starter = windows.run("start", "start", "/wait", "/unix", windows.exe, "--level", "nowhere")
    starter.wait_for("it showed a message", lambda: screen.has_window("Parapet"))
    Image.fromarray(screen.picture()).save(windows.home / "message.png")
    assert "nowhere" in (windows.app_data / "data/parapet.log").read_text()


def test_the_rust_tests_pass(windows: Windows, built: list[Path]):
    # They name the project's files and the game by where those were when they were built.
    for folder in PROJECT, built[1].parent.parent:
        windows.sandbox.share(folder)
    # Those of the registry ask Cargo where it is, and there is no Cargo here.
    tests = windows.run("tests", built[1], "--quiet", "--skip", "controllers::registry")
    assert tests.process.wait(timeout=1800) == 0, tests.output()[-5000:]
    print(tests.output().splitlines()[-2])


def test_the_autopilot_wins_a_contract(windows: Windows, built: list[Path]):
    windows.sandbox.share(built[2].parent.parent)
    tests = windows.run("contract", built[2], "a_glider_wins_it_unseen")
    assert tests.process.wait(timeout=1800) == 0, tests.output()[-5000:]
    assert "1 passed" in tests.output()
