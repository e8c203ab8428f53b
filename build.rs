fn main() {
    // The assets are inside the binary, and the compiler does not notice a new one.
    println!("cargo::rerun-if-changed=assets");
    // For the library that `scripts/package` puts beside it.
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
        println!("cargo::rustc-link-arg-bins=-Wl,-rpath,$ORIGIN/lib");
    }
}
