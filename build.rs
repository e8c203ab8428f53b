use std::{env, error::Error};

/// Bytes, as on Linux. Windows gives the main thread 1 MB, which is too near what Bevy uses.
const STACK: u32 = 8 << 20;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=assets/icon");
    let (system, tools) = (env::var("CARGO_CFG_TARGET_OS")?, env::var("CARGO_CFG_TARGET_ENV")?);
    match (&*system, &*tools) {
        // For the library that `scripts/package` puts beside it.
        ("linux", _) => println!("cargo::rustc-link-arg-bins=-Wl,-rpath,$ORIGIN/lib"),
        ("windows", "msvc") => println!("cargo::rustc-link-arg=/STACK:{STACK}"),
        ("windows", "gnu") => {
            println!("cargo::rustc-link-arg=-Wl,--stack,{STACK}");
            // The OpenXR loader is C++. Linked statically, its runtime needs no DLL beside the game.
            for library in ["stdc++", "gcc_eh", "pthread", "mingwex", "gcc", "msvcrt", "kernel32"] {
                println!("cargo::rustc-link-arg=-l:lib{library}.a");
            }
        }
        _ => {}
    }
    // Microsoft's resource compiler runs only on Windows.
    if system == "windows" && (tools == "gnu" || cfg!(windows)) {
        // The firewall's question calls the game by its description.
        let mut resources = winresource::WindowsResource::new();
        resources
            .set_icon("assets/icon/parapet.ico")
            .set("FileDescription", "Parapet")
            .compile()?;
    }
    Ok(())
}
