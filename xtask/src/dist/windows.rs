//! The zip for Windows.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::documents;
use super::files::copy;
use super::programs::{PROGRAMS, VERSION};
use crate::cross::WINDOWS;
use crate::shell::Checked;

/// Debian's notices for the C runtime that MinGW links in.
const MINGW_NOTICES: &str = "/usr/share/doc/mingw-w64-common/copyright";

pub(super) fn pack(built: &Path, out: &Path) -> Result<()> {
    let name = format!("idlewild-{VERSION}-x86_64-windows");
    let (tree, archive) = (out.join(&name), out.join(format!("{name}.zip")));
    let _ = (fs::remove_dir_all(&tree), fs::remove_file(&archive));
    for program in PROGRAMS.map(|name| format!("{name}.exe")) {
        copy(&built.join(&program), &tree.join(&program))?;
        Command::new("x86_64-w64-mingw32-strip").arg(tree.join(program)).run()?;
    }
    copy(&tree.join("idlewild.exe"), &tree.join("idlewild.scr"))?;
    documents::copy_to(&tree, WINDOWS)?;
    copy(Path::new(MINGW_NOTICES), &tree.join("NOTICES-MinGW.txt"))?;
    Command::new("zip").args(["-qrX9"]).arg(archive).arg(".").current_dir(&tree).run()?;
    Ok(fs::remove_dir_all(tree)?)
}
