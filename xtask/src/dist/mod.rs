//! Packages: a `.deb`, a tarball and a zip for Windows.

mod linux;
mod notices;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::cross::{self, WINDOWS};
use crate::shell::{Checked, cargo, root, target};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const PROGRAMS: [&str; 3] = ["idlewild", "idlewild-term", "idlewild-harness"];
/// Debian's notices for the C runtime that MinGW links in.
const MINGW_NOTICES: &str = "/usr/share/doc/mingw-w64-common/copyright";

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
    let build = format!("build --locked --release {}", packages());
    let built = |mut build: Command, folder: PathBuf| match &options.programs {
        Some(programs) => Ok(std::path::absolute(programs)?),
        None => build.run().map(|()| folder.join("release")),
    };
    if options.only != Some(System::Windows) {
        linux::pack(&built(cargo(&build), target())?, &out)?;
    }
    if options.only != Some(System::Linux) {
        let build = cross::cargo(&build, WINDOWS, options.toolchain.as_deref())?;
        windows(&built(build, target().join(WINDOWS))?, &out)?;
    }
    println!("The packages are in {}", out.display());
    Ok(())
}

/// Cargo's options for the three programs.
fn packages() -> String {
    PROGRAMS.map(|name| format!("--package {name}")).join(" ")
}

fn put(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    fs::create_dir_all(path.parent().context("a path with no folder")?)?;
    fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to.parent().context("a path with no folder")?)?;
    fs::copy(from, to).map(drop).with_context(|| format!("cannot copy {}", from.display()))
}

/// The files in a folder and below it, in order, as paths from there.
fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let (mut files, mut folders) = (Vec::new(), vec![folder.to_owned()]);
    while let Some(next) = folders.pop() {
        for entry in fs::read_dir(&next).with_context(|| format!("cannot list {next:?}"))? {
            let entry = entry?;
            match entry.file_type()? {
                kind if kind.is_dir() => folders.push(entry.path()),
                kind if kind.is_file() => files.push(entry.path().strip_prefix(folder)?.into()),
                _ => {}
            }
        }
    }
    files.sort();
    Ok(files)
}

/// Puts the licences and the manual, without its pictures, in a folder.
fn papers(folder: &Path, platform: &str) -> Result<()> {
    let pages = files_under(&root().join("docs"))?.into_iter();
    let pages = pages.filter(|page| page.extension().is_some_and(|it| it == "md"));
    let papers = ["README.md", "LICENSE-MIT", "LICENSE-APACHE"].map(PathBuf::from);
    for paper in pages.map(|page| Path::new("docs").join(page)).chain(papers) {
        copy(&root().join(&paper), &folder.join(&paper))?;
    }
    put(&folder.join("NOTICES.txt"), notices::for_platform(platform)?)
}

fn windows(built: &Path, out: &Path) -> Result<()> {
    let name = format!("idlewild-{VERSION}-x86_64-windows");
    let (tree, archive) = (out.join(&name), out.join(format!("{name}.zip")));
    let _ = (fs::remove_dir_all(&tree), fs::remove_file(&archive));
    for program in PROGRAMS.map(|name| format!("{name}.exe")) {
        copy(&built.join(&program), &tree.join(&program))?;
        Command::new("x86_64-w64-mingw32-strip").arg(tree.join(program)).run()?;
    }
    copy(&tree.join("idlewild.exe"), &tree.join("idlewild.scr"))?;
    papers(&tree, WINDOWS)?;
    copy(Path::new(MINGW_NOTICES), &tree.join("NOTICES-MinGW.txt"))?;
    Command::new("zip").args(["-qrX9"]).arg(archive).arg(".").current_dir(&tree).run()?;
    Ok(fs::remove_dir_all(tree)?)
}
