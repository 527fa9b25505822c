//! Packages: a `.deb`, a tarball and a zip for Windows.

mod documents;
pub(crate) mod files;
mod linux;
pub(crate) mod notices;
mod programs;
mod windows;

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::cross::{self, WINDOWS};
use crate::shell::{Checked, cargo, target};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Only the packages for one system [default: both]
    only: Option<System>,
    /// Packs the programs in this folder, in place of release builds
    #[arg(long, value_name = "FOLDER", requires = "only")]
    programs: Option<PathBuf>,
    /// A Rust installation that can build for Windows, if the usual one cannot
    #[arg(long, value_name = "FOLDER")]
    toolchain: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum System {
    Linux,
    Windows,
}

pub(crate) fn run(options: Options) -> Result<()> {
    let out = target().join("dist");
    let build = format!("build --locked --release {}", programs::packages());
    let built = |mut build: Command, folder: PathBuf| match &options.programs {
        Some(programs) => Ok(std::path::absolute(programs)?),
        None => build.run().map(|()| folder.join("release")),
    };
    if options.only != Some(System::Windows) {
        linux::pack(&built(cargo(&build), target())?, &out)?;
    }
    if options.only != Some(System::Linux) {
        let build = cross::cargo(&build, WINDOWS, options.toolchain.as_deref())?;
        windows::pack(&built(build, target().join(WINDOWS))?, &out)?;
    }
    println!("The packages are in {}", out.display());
    Ok(())
}
