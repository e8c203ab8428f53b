//! The real binary, in a process of its own.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, ChildStdout, Command, ExitStatus, Output, Stdio},
};

use serde_json::Value;
use tempfile::TempDir;

const GAME: &str = env!("CARGO_BIN_EXE_parapet");
/// Never regenerate these: they stand for files that players already have.
pub const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/game/samples");

fn with_no_display(program: &str, arguments: &[&str]) -> Command {
    let mut command = Command::new(program);
    command.args(arguments).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    // A player's key and log must not go among the developer's own files.
    command.env("HOME", concat!(env!("CARGO_TARGET_TMPDIR"), "/home"));
    command.env_remove("XDG_DATA_HOME").env_remove("XDG_CONFIG_HOME");
    command
}

fn command(arguments: &[&str]) -> Command {
    with_no_display(GAME, arguments)
}

/// A shell runs `setup`, such as a `ulimit`, and then becomes the program.
#[cfg(target_os = "linux")]
pub fn command_after(setup: &str, program: &str, arguments: &[&str]) -> Command {
    let script = format!("{setup}; exec \"$0\" \"$@\"");
    with_no_display("sh", &[&["-c", script.as_str(), program], arguments].concat())
}

#[cfg(target_os = "linux")]
pub fn run_after(setup: &str, arguments: &[&str], input: &str) -> Output {
    use std::io::Seek;

    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_bytes()).and_then(|()| file.rewind()).unwrap();
    command_after(setup, GAME, arguments).stdin(file).output().unwrap()
}

pub fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

/// A folder for `--assets` with one file in it.
pub fn assets_with(name: &str, contents: impl AsRef<[u8]>) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::create_dir(path.parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
    folder
}

/// Runs it to its end, with nothing on standard input.
pub fn run(arguments: &[&str]) -> Output {
    command(arguments).output().unwrap()
}

#[track_caller]
pub fn assert_fails_plainly(arguments: &[&str], naming: &[&str]) {
    let output = run(arguments);
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(
        matches!(output.status.code(), Some(1 | 2)),
        "{naming:?}: {}: {message}",
        output.status
    );
    let is_excerpt = |line: &&str| {
        line.trim_start_matches(|it: char| it == ' ' || it.is_ascii_digit()).starts_with('|')
    };
    let sentences = message.lines().filter(|line| !is_excerpt(line));
    assert!(!message.contains("panicked") && sentences.count() <= 4, "{message}");
    for part in naming {
        assert!(message.contains(part), "`{part}` is not in: {message}");
    }
}

/// It is killed when dropped, so that a test which fails leaves nothing running.
pub struct Running {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Running {
    pub fn start(arguments: &[&str]) -> Self {
        Self::spawn(&mut command(arguments))
    }

    /// What it keeps for the user goes in that folder.
    #[cfg(unix)]
    pub fn at_home(home: &Path, arguments: &[&str]) -> Self {
        Self::spawn(command(arguments).env("HOME", home))
    }

    #[cfg(target_os = "linux")]
    pub fn after(setup: &str, arguments: &[&str]) -> Self {
        // A limit on files would apply to one that the tests' own errors go to.
        Self::spawn(command_after(setup, GAME, arguments).stderr(Stdio::null()))
    }

    fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { output: BufReader::new(child.stdout.take().unwrap()), child }
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) {
        self.child.stdin.as_mut().unwrap().write_all(bytes.as_ref()).unwrap();
    }

    /// Nothing once the process has ended.
    pub fn read_line(&mut self) -> Option<String> {
        (&mut self.output).lines().next().map(Result::unwrap)
    }

    #[track_caller]
    pub fn reply(&mut self) -> Value {
        serde_json::from_str(&self.read_line().expect("the process has ended")).unwrap()
    }

    /// One line of a `drive` script, which must be a good one.
    #[track_caller]
    pub fn send(&mut self, line: Value) -> Value {
        self.write(format!("{line}\n"));
        let snapshot = self.reply();
        assert_eq!(snapshot.get("error"), None);
        snapshot
    }

    /// Ends its input, and waits for it to exit.
    pub fn finish(&mut self) -> ExitStatus {
        self.child.wait().unwrap()
    }

    #[cfg(target_os = "linux")]
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn kill(&mut self) {
        self.child.kill().unwrap();
        self.finish();
    }

    pub fn end_input(&mut self) {
        self.child.stdin = None;
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let signal = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    }

    #[cfg(unix)]
    pub fn terminate(&mut self) -> ExitStatus {
        self.signal("TERM");
        self.finish()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// The last frame of a recording.
pub fn replayed(path: &Path) -> Value {
    let output = run(&["replay", text(path), "--headless"]);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}
