//! The program and its support files under a prefix such as `/usr`, or in a package's tree.

use std::path::{Path, PathBuf};

use clap::CommandFactory;
use host::Error;

use super::files::{self, Item};
use super::{executable, launcher};
use crate::cli::Cli;
use crate::hosts::{Alias, descriptions};
use crate::program::PROGRAM;

/// Everything but the program. Nothing in it names the prefix, so the tree can be moved.
fn support_files() -> Result<Vec<(String, Item)>, Error> {
    let text = |text: String| Item::Text(text.into());
    let launcher = launcher::files(None)?.map(|(path, item)| (format!("share/{path}"), item));
    let mut items = Vec::from(launcher);
    let manual = host::manual::files(Cli::command());
    items.extend(manual.into_iter().map(|(path, bytes)| (path, Item::Text(bytes))));
    for alias in Alias::all() {
        let (name, entry) = (alias.name(), descriptions::desktop_entry(alias));
        items.extend([
            (
                format!("libexec/xscreensaver/{name}"),
                Item::Link(format!("../../bin/{PROGRAM}").into()),
            ),
            (format!("share/xscreensaver/config/{name}.xml"), text(descriptions::xml(alias))),
            (format!("share/applications/screensavers/{name}.desktop"), text(entry)),
        ]);
        // XScreenSaver's Documentation button asks for a page of the saver's own name.
        let page = text(format!(".so man6/{PROGRAM}.6\n"));
        items.extend(alias.scene.map(|_| (format!("share/man/man6/{name}.6"), page)));
    }
    Ok(items)
}

fn program_path(prefix: &Path) -> PathBuf {
    prefix.join("bin").join(PROGRAM)
}

pub(super) fn install(prefix: &Path) -> Result<Vec<String>, Error> {
    let program = executable::read()?;
    let support_files = support_files()?.into_iter().map(|(path, item)| (prefix.join(path), item));
    let mut messages = Vec::new();
    for (path, item) in
        [(program_path(prefix), Item::Program(program))].into_iter().chain(support_files)
    {
        if files::put(&path, &item)? {
            messages.push(format!("Wrote {}", path.display()));
        }
    }
    if messages.is_empty() {
        messages.push(format!("Everything under {} is already up to date.", prefix.display()));
    }
    Ok(messages)
}

pub(super) fn uninstall(prefix: &Path) -> Result<Vec<String>, Error> {
    let support_files = support_files()?.into_iter().map(|(path, _)| prefix.join(path));
    let mut messages = Vec::new();
    for path in support_files.chain([program_path(prefix)]) {
        if files::remove(&path)? {
            messages.push(format!("Removed {}", path.display()));
        }
    }
    if messages.is_empty() {
        messages.push(format!("Nothing of ours is under {}.", prefix.display()));
    }
    Ok(messages)
}
