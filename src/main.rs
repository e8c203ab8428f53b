fn main() -> std::process::ExitCode {
    parapet::run()
}
