//! Builds `probe` in every way that could change a hash, and runs it.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use crate::cross;
use crate::rig::Rig;
use crate::shell::{self, Checked, cargo, root};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Only these ways [default: all]
    only: Vec<Way>,
    /// A Rust installation with the other targets, if the usual one lacks them
    #[arg(long, value_name = "FOLDER")]
    toolchain: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Way {
    /// Unoptimized, with overflow checks
    Debug,
    /// Optimized, with threads and vector instructions
    Release,
    /// With fused multiply-add allowed
    Fma,
    /// With glam's and serde's std features on
    GlamStd,
    /// Under node
    Wasm32,
    /// Under qemu
    Aarch64,
    /// Under Wine
    Windows,
}

/// Calls the module's `main`, and ends with what it returns.
const RUN_WASM: &str = "WebAssembly.instantiate(fs.readFileSync(process.argv[1]))\
    .then(({ instance }) => process.exit(instance.exports.main(0, 0)))";

pub(crate) fn run(options: Options) -> Result<()> {
    let ways = if options.only.is_empty() { Way::value_variants() } else { &options.only };
    for &way in ways {
        check(way, options.toolchain.as_deref()).with_context(|| format!("{way:?} failed"))?;
        println!("{way:?}: all five cores reach the golden hashes");
    }
    Ok(())
}

fn check(way: Way, toolchain: Option<&Path>) -> Result<()> {
    let (target, arguments) = match way {
        Way::Debug => ("", "--config profile.dev.opt-level=0"),
        Way::Release => ("", "--release --features fast"),
        Way::Fma => ("", "--release --config build.rustflags=['-Ctarget-feature=+fma']"),
        Way::GlamStd => ("", "--release --features glam-std"),
        Way::Wasm32 => (cross::WASM32, "--release"),
        Way::Aarch64 => ("aarch64-unknown-linux-gnu", "--release --features fast"),
        Way::Windows => (cross::WINDOWS, "--release"),
    };
    let folder = shell::target().join("determinism");
    let arguments = format!("build --quiet --locked --package probe {arguments}");
    let mut build = match target {
        "" => cargo(&arguments),
        _ => cross::cargo(&arguments, target, toolchain)?,
    };
    build.env("CARGO_TARGET_DIR", &folder).run()?;

    let profile = if matches!(way, Way::Debug) { "debug" } else { "release" };
    let program = folder.join(target).join(profile).join("probe");
    let printed = match way {
        // Bare wasm32 cannot print, so its status is all that there is to go by.
        Way::Wasm32 => {
            return Command::new("node")
                .args(["-e", RUN_WASM])
                .arg(program.with_extension("wasm"))
                .run();
        }
        Way::Aarch64 => {
            Command::new("qemu-aarch64")
                .args(["-L", "/usr/aarch64-linux-gnu"])
                .arg(program)
                .output()?
                .stdout
        }
        Way::Windows => under_wine(&program.with_extension("exe"))?,
        _ => Command::new(program).output()?.stdout,
    };
    let frozen = |name: &str| std::fs::read(root().join("fixtures/frozen").join(name));
    let golden =
        [frozen("cores.txt")?, frozen("cores-original.txt")?, frozen("cores-modern.txt")?].concat();
    ensure!(printed == golden, "the hashes differ:\n{}", String::from_utf8_lossy(&printed));
    Ok(())
}

fn under_wine(program: &Path) -> Result<Vec<u8>> {
    let mut rig = Rig::new("determinism")?;
    rig.write("probe.exe", std::fs::read(program)?)?;
    rig.with_wine(|rig| {
        // A wrong hash makes it fail, and is better told by what it printed.
        let _ = rig.run("wine probe.exe > said.txt 2> log");
        rig.output("cat said.txt")
    })
}
