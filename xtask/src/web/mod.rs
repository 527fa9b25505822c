//! The browser frontend, as a static site.

mod font;
mod quicken;
mod serve;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail, ensure};

use crate::cross::{self, WASM32};
use crate::dist::files::{copy, files_under, put};
use crate::dist::notices;
use crate::shell::{self, Checked, root, target};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Then serves it on localhost
    #[arg(long)]
    serve: bool,
    /// The port to serve it on
    #[arg(long, value_name = "N", default_value_t = 8100, requires = "serve")]
    port: u16,
    /// Then tries it in Chromium, against the harness
    #[arg(long)]
    test: bool,
    /// Then times its frames in Chromium, beside the harness's on one thread
    #[arg(long)]
    bench: bool,
    /// The harness to compare with, in place of one built now
    #[arg(long, value_name = "FILE")]
    harness: Option<PathBuf>,
    /// A Rust installation with the wasm32 target, if the usual one lacks it
    #[arg(long, value_name = "FOLDER")]
    toolchain: Option<PathBuf>,
}

pub(crate) fn run(options: Options) -> Result<()> {
    let site = target().join("web");
    assemble(&compile(options.toolchain.clone())?, &site)?;
    println!("The site is in {}", site.display());
    if options.test {
        let tests = files_under(&root().join("frontends/web/tests"))?;
        let tests = tests.iter().filter(|file| file.to_string_lossy().ends_with(".test.js"));
        node(&options, &site, false)?.args(["--test", "--test-concurrency=2"]).args(tests).run()?;
    }
    if options.bench {
        node(&options, &site, true)?.arg("bench.js").run()?;
    }
    if options.serve {
        serve::serve(&site, options.port)?;
    }
    Ok(())
}

fn compile(toolchain: Option<PathBuf>) -> Result<PathBuf> {
    let toolchain = match (toolchain, root().join("target/toolchain")) {
        (Some(chosen), _) => Some(chosen),
        (None, _) if cross::has_library(WASM32, None)? => None,
        // `.ci/run` puts one there.
        (None, kept) if cross::has_library(WASM32, Some(&kept)).unwrap_or(false) => Some(kept),
        (None, _) => bail!(
            "Rust's {WASM32} target is needed. Get it with\n    rustup target add {WASM32}\n\
             or else with\n    micromamba create --prefix target/toolchain --channel conda-forge \
             rust={rust} rust-std-{WASM32}={rust}",
            rust = env!("CARGO_PKG_RUST_VERSION"),
        ),
    };
    let mut flags = vec![
        "-Ctarget-feature=+simd128".to_owned(),
        "-Clink-arg=--compress-relocations".to_owned(),
        // As much as a desktop's threads have, at least.
        "-Clink-arg=-zstack-size=4194304".to_owned(),
    ];
    // Messages of panics would otherwise publish the builder's home folder.
    flags.extend(
        std::env::home_dir().map(|home| format!("--remap-path-prefix={}=~", home.display())),
    );
    let (build, folder) =
        ("build --locked --profile wasm --package idlewild-web", target().join("wasm"));
    cross::cargo(build, WASM32, toolchain.as_deref())?
        .env("CARGO_TARGET_DIR", &folder)
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .run()?;
    Ok(folder.join(WASM32).join("wasm/idlewild_web.wasm"))
}

fn assemble(module: &Path, site: &Path) -> Result<()> {
    // Only our own folders are emptied: somebody's page may lie beside them.
    for folder in ["lib", "page"].map(|name| site.join(name)).iter().filter(|it| it.exists()) {
        std::fs::remove_dir_all(folder)?;
    }
    let source = root().join("frontends/web/site");
    for file in files_under(&source)? {
        copy(&source.join(&file), &site.join(file))?;
    }
    let mut module = quicken::quicken(&std::fs::read(module)?)?;
    font::thin_out(&mut module)?;
    put(&site.join("idlewild.wasm"), module)?;
    copy(&root().join("frontends/desktop/src/install/icon.svg"), &site.join("icon.svg"))?;
    let read = |path| std::fs::read_to_string(root().join(path));
    let preface = read("xtask/packaging/NOTICES-web")? + "\n" + &read("LICENSE-MIT")?;
    put(&site.join("NOTICES.txt"), preface + &notices::of_crates(WASM32, "--package idlewild-web")?)
}

/// Node, among the tests, with what they need to know.
fn node(options: &Options, site: &Path, is_timed: bool) -> Result<Command> {
    ensure!(
        root().join(".ci/js/node_modules/playwright-core").is_dir(),
        "this needs Node.js and Chromium, and `npm ci --prefix .ci/js`"
    );
    let harness = match &options.harness {
        Some(harness) => std::path::absolute(harness)?,
        None => shell::build("idlewild-harness", is_timed)?,
    };
    let mut node = Command::new("node");
    node.current_dir(root().join("frontends/web/tests"));
    node.env("IDLEWILD_SITE", site).env("IDLEWILD_HARNESS", harness);
    Ok(node)
}
