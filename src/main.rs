// A double click opens no console.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    parapet::run()
}
