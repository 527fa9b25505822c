//! The program and its companions under a prefix such as `/usr`, or in a package's tree.

use std::path::{Path, PathBuf};

use clap::CommandFactory;
use clap_complete::Shell;
use host::Error;

use super::files::{self, Item};
use super::{failed, this_program};
use crate::PROGRAM;
use crate::cli::{self, Cli};
use crate::hosts::{Alias, descriptions};

/// Everything but the program. Nothing in it names the prefix, so the tree can be moved.
fn companions() -> Vec<(String, Item)> {
    let text = |text: String| Item::Text(text.into());
    let mut items = vec![
        (format!("share/applications/{PROGRAM}.desktop"), text(descriptions::launcher())),
        (format!("share/man/man6/{PROGRAM}.6"), Item::Text(manual())),
        (
            format!("share/icons/hicolor/scalable/apps/{PROGRAM}.svg"),
            text(include_str!("icon.svg").into()),
        ),
    ];
    for (shell, path) in [
        (Shell::Bash, format!("share/bash-completion/completions/{PROGRAM}")),
        (Shell::Zsh, format!("share/zsh/site-functions/_{PROGRAM}")),
        (Shell::Fish, format!("share/fish/vendor_completions.d/{PROGRAM}.fish")),
    ] {
        let scenes: Vec<_> = stage::SCENES.iter().map(|scene| scene.name).collect();
        let mut command = Cli::command().mut_arg("scene", |scene| scene.value_parser(scenes));
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut command, PROGRAM, &mut script);
        items.push((path, Item::Text(script)));
    }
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
    }
    items
}

fn manual() -> Vec<u8> {
    let command = Cli::command().after_help(None::<&str>).disable_help_subcommand(true);
    let manual = clap_mangen::Man::new(command.clone()).section("6");
    let mut page = Vec::new();
    // Writing to memory cannot fail.
    let _ = (manual.render_title(&mut page))
        .and_then(|()| manual.render_name_section(&mut page))
        .and_then(|()| manual.render_synopsis_section(&mut page))
        .and_then(|()| manual.render_options_section(&mut page));
    let mut roff = clap_mangen::roff::Roff::new();
    let words = |text: &str| [clap_mangen::roff::roman(text)];
    roff.control("SH", ["COMMANDS"]);
    for command in command.get_subcommands() {
        let about = command.get_about().map(ToString::to_string).unwrap_or_default();
        roff.control("TP", [])
            .text([clap_mangen::roff::bold(command.get_name())])
            .text(words(&about));
    }
    roff.control("SH", ["KEYS"]).text(words(cli::KEYS)).control("SH", ["SETTINGS"]);
    for line in host::settings_help().lines().filter(|line| !line.is_empty()) {
        match line.len() - line.trim_start().len() {
            0 => roff.control("PP", []).text([clap_mangen::roff::bold(line)]),
            2 => roff.control("TP", []).text(words(line.trim())),
            _ => roff.text(words(line.trim())),
        };
    }
    page.extend(roff.render().bytes());
    page
}

fn program_path(prefix: &Path) -> PathBuf {
    prefix.join("bin").join(PROGRAM)
}

pub(super) fn install(prefix: &Path) -> Result<Vec<String>, Error> {
    let program = this_program()?;
    let program = std::fs::read(&program).map_err(|error| failed("read", &program, &error))?;
    let companions = companions().into_iter().map(|(path, item)| (prefix.join(path), item));
    let mut said = Vec::new();
    for (path, item) in
        [(program_path(prefix), Item::Program(program))].into_iter().chain(companions)
    {
        if files::put(&path, &item)? {
            said.push(format!("Wrote {}", path.display()));
        }
    }
    if said.is_empty() {
        said.push(format!("Everything under {} is already up to date.", prefix.display()));
    }
    Ok(said)
}

pub(super) fn uninstall(prefix: &Path) -> Result<Vec<String>, Error> {
    let companions = companions().into_iter().map(|(path, _)| prefix.join(path));
    let mut said = Vec::new();
    for path in companions.chain([program_path(prefix)]) {
        if files::remove(&path)? {
            said.push(format!("Removed {}", path.display()));
        }
    }
    if said.is_empty() {
        said.push(format!("Nothing of ours is under {}.", prefix.display()));
    }
    Ok(said)
}
