//! Compiles what an ordinary build leaves out: Windows, wasm32, lone features and the example.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use clap::ValueEnum;

use crate::cross::{self, WASM32};
use crate::shell::{self, Checked, cargo};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Only these [default: all]
    only: Vec<Target>,
    /// A Rust installation with the other targets, if the usual one lacks them
    #[arg(long, value_name = "FOLDER")]
    toolchain: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Target {
    /// Checks the three programs and their tests
    Windows,
    /// Checks the browser frontend, and each painter by itself
    Wasm32,
    /// Builds the macroquad example
    Example,
}

/// Checking needs no linker, and this is the Windows that conda-forge has a standard library for.
const WINDOWS: &str = "x86_64-pc-windows-msvc";

pub(crate) fn run(options: Options) -> Result<()> {
    let targets = if options.only.is_empty() { Target::value_variants() } else { &options.only };
    for &target in targets {
        for mut command in commands(target, options.toolchain.as_deref())? {
            command.env("CARGO_TARGET_DIR", shell::target().join("targets"));
            command.args(["--quiet", "--config", "profile.dev.opt-level=0"]);
            command.env("RUSTFLAGS", "-Dwarnings");
            command.run().with_context(|| format!("{target:?} failed"))?;
        }
        println!("{target:?}: it compiles");
    }
    Ok(())
}

fn commands(target: Target, toolchain: Option<&Path>) -> Result<Vec<Command>> {
    match target {
        Target::Windows => {
            // The GPU feature would double the time, and has no code of ours that is for Windows.
            let check = "check --locked --all-targets --no-default-features -p idlewild -p idlewild-term -p idlewild-harness";
            Ok(vec![cross::cargo(check, WINDOWS, toolchain)?])
        }
        Target::Wasm32 => {
            // It brings in every crate that touches no file or device. `xtask web` builds it.
            let all = "check --locked -p idlewild-web".to_owned();
            let alone = painters()?
                .into_iter()
                .map(|feature| format!("check --locked -p idlewild-render --features {feature}"));
            [all].into_iter().chain(alone).map(|it| cross::cargo(&it, WASM32, toolchain)).collect()
        }
        Target::Example => {
            Ok(vec![cargo("build --manifest-path docs/examples/macroquad/Cargo.toml")])
        }
    }
}

/// The features of `idlewild-render` that each bring one painter.
fn painters() -> Result<Vec<String>> {
    let metadata = cargo("metadata --no-deps --format-version 1").printed()?;
    let metadata: serde_json::Value = serde_json::from_str(&metadata)?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let render = packages.find(|package| package["name"] == "idlewild-render");
    let features = render.and_then(|render| render["features"].as_object());
    let features = features.context("cargo lists no features of idlewild-render")?;
    Ok(features.keys().filter(|&feature| feature != "threads").cloned().collect())
}
