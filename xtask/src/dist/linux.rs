//! The tarball and the `.deb`, which hold nearly the same tree.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::documents;
use super::files::{copy, files_under, put};
use super::programs::{PROGRAMS, VERSION};
use crate::shell::{Checked, root};

const DOCUMENTS: &str = "share/doc/idlewild";

pub(super) fn pack(built: &Path, out: &Path) -> Result<()> {
    let tree = out.join("linux");
    let (usr, _) = (tree.join("usr"), fs::remove_dir_all(&tree));
    Command::new(built.join("idlewild")).args(["install", "--prefix"]).arg(&usr).printed()?;
    for name in PROGRAMS {
        let program = usr.join("bin").join(name);
        copy(&built.join(name), &program)?;
        Command::new("strip").arg("--remove-section=.comment").arg(&program).run()?;
        Command::new(program).arg("--internal-write-manual").arg(&usr).run()?;
    }
    documents::copy_to(
        &usr.join(DOCUMENTS),
        &Command::new("rustc").args(["--print", "host-tuple"]).printed()?,
    )?;
    open_to_all(&tree)?;

    let name = format!("idlewild-{VERSION}-{}-linux", std::env::consts::ARCH);
    let mut tar = Command::new("tar");
    tar.args(["--owner=0", "--group=0", "--sort=name", &format!("--transform=s,^usr,{name},")]);
    tar.arg("-czf").arg(out.join(format!("{name}.tar.gz"))).arg("usr").current_dir(&tree).run()?;
    debian(&tree, out)?;
    Ok(fs::remove_dir_all(tree)?)
}

/// Undoes whatever the packer's umask did.
fn open_to_all(tree: &Path) -> Result<()> {
    Command::new("chmod").args(["-R", "u=rwX,go=rX"]).arg(tree).run()
}

fn debian(tree: &Path, out: &Path) -> Result<()> {
    let (share, documents) = (tree.join("usr/share"), tree.join("usr").join(DOCUMENTS));
    // Debian's zsh does not look in site-functions under /usr.
    fs::rename(share.join("zsh/site-functions"), share.join("zsh/vendor-completions"))?;
    let copyright = fs::read_to_string(root().join("xtask/packaging/copyright"))?;
    put(
        &documents.join("copyright"),
        copyright + "\n" + &fs::read_to_string(documents.join("LICENSE-MIT"))?,
    )?;
    Command::new("gzip").arg("-9nr").arg(share.join("man")).run()?;

    let files = files_under(tree)?;
    let sizes = files.iter().map(|file| Ok(tree.join(file).metadata()?.len().div_ceil(1024)));
    let kibibytes = sizes.sum::<Result<u64>>()?;
    let sums = Command::new("md5sum").args(files).current_dir(tree).printed()?;
    let architecture = Command::new("dpkg").arg("--print-architecture").printed()?;
    let libc = Command::new("getconf").arg("GNU_LIBC_VERSION").printed()?;
    let control = fs::read_to_string(root().join("xtask/packaging/control"))?
        .replace("@VERSION@", VERSION)
        .replace("@ARCHITECTURE@", &architecture)
        .replace("@SIZE@", &kibibytes.to_string())
        .replace("@LIBC@", libc.trim_start_matches("glibc "));
    put(&tree.join("DEBIAN/control"), control)?;
    put(&tree.join("DEBIAN/md5sums"), sums + "\n")?;
    open_to_all(tree)?;
    let package = out.join(format!("idlewild_{VERSION}_{architecture}.deb"));
    let mut dpkg = Command::new("dpkg-deb");
    dpkg.args(["--root-owner-group", "-Zgzip", "--build"])
        .args([tree, &package])
        .printed()
        .map(drop)
}
