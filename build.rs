fn main() {
    // The assets are inside the binary, and the compiler does not notice a new one.
    println!("cargo::rerun-if-changed=assets");
}
