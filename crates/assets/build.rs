fn main() {
    // They are inside the binary, and the compiler does not notice a new one.
    println!("cargo::rerun-if-changed=../../assets");
}
