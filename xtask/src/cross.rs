//! Building for another platform.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::shell::{Checked, root};

pub(crate) const WINDOWS: &str = "x86_64-pc-windows-gnu";
pub(crate) const WASM32: &str = "wasm32-unknown-unknown";

fn tool(name: &str, toolchain: Option<&Path>) -> Result<PathBuf> {
    Ok(match toolchain {
        Some(folder) => std::path::absolute(folder.join("bin").join(name))?,
        None => name.into(),
    })
}

/// Whether `toolchain`, or else the usual one, has a standard library for a target.
pub(crate) fn has_library(target: &str, toolchain: Option<&Path>) -> Result<bool> {
    let mut rustc = Command::new(tool("rustc", toolchain)?);
    let libraries = rustc.args(["--print", "target-libdir", "--target", target]).printed()?;
    Ok(Path::new(&libraries).is_dir())
}

/// Cargo for a target, from `toolchain` if one is given. Where that has no standard library for the
/// target, one is built from its `rust-src`.
pub(crate) fn cargo(arguments: &str, target: &str, toolchain: Option<&Path>) -> Result<Command> {
    let mut cargo = Command::new(tool("cargo", toolchain)?);
    cargo.current_dir(root()).args(arguments.split_whitespace()).args(["--target", target]);
    cargo.env("RUSTC", tool("rustc", toolchain)?);
    cargo.env("CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER", "cc");
    cargo.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc");
    if !has_library(target, toolchain)? {
        cargo.arg("-Zbuild-std").env("RUSTC_BOOTSTRAP", "1");
    }
    Ok(cargo)
}
