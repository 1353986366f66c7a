//! Gives the Windows program its icon, and as much stack as it has elsewhere.

use std::{env, error::Error};

const ICON: &str = "../../assets/icon.ico";
/// Linux's and macOS's. Windows' linkers give the main thread 1 or 2 MiB, and scripts run on it.
const STACK_BYTES: u32 = 8 << 20;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={ICON}");
    if env::var("CARGO_CFG_TARGET_OS")? != "windows" {
        return Ok(());
    }
    match env::var("CARGO_CFG_TARGET_ENV")?.as_str() {
        "msvc" => println!("cargo::rustc-link-arg=/STACK:{STACK_BYTES}"),
        _ => println!("cargo::rustc-link-arg=-Wl,--stack,{STACK_BYTES}"),
    }
    Ok(winresource::WindowsResource::new().set_icon(ICON).compile()?)
}
