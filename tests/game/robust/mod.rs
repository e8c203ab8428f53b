//! Damaged and oversized input, and saves that go wrong. A shell's limits bring those about.
#![cfg(target_os = "linux")]

mod damage;
mod files;
mod limits;
mod messages;
mod peers;
mod samples;
mod saving;

use std::{any, env};

use crate::process::{command_after, text};

/// A `ulimit` that lets a small level be played, and little more.
const MEMORY_CAP: &str = "ulimit -d 400000";

/// Runs the calling test again, alone in a process that is under the cap.
fn under_cap<F: FnOnce()>(test: F) {
    const IS_CAPPED: &str = "PARAPET_IS_CAPPED";
    if env::var_os(IS_CAPPED).is_some() {
        return test();
    }
    // A closure is named after its crate and its function.
    let (_, path) = any::type_name::<F>().split_once("::").unwrap();
    let (name, _) = path.rsplit_once("::").unwrap();
    let tests = env::current_exe().unwrap();
    let mut again = command_after(MEMORY_CAP, text(&tests), &["--exact", name, "--nocapture"]);
    let output = again.env(IS_CAPPED, "1").output().unwrap();
    let [report, said] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(report.contains(" 1 passed;"), "{name}: {}\n{report}{said}", output.status);
}
