//! The command line, as people type it.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueHint};
use host::SceneOptions;

use crate::hosts::arguments::window_id;
use crate::present::Method;
use crate::program::PROGRAM;

const KEYS: &str = "In a window, moving the pointer brings up the controls, and so does F10. Tab \
    goes to the next scene, F2 opens the settings, F1 lists the other keys, and Escape quits.";

/// Five classic desktop toys, in a window or as a screen saver.
#[derive(Debug, Parser)]
#[command(name = PROGRAM, version, args_conflicts_with_subcommands = true)]
#[command(after_help = KEYS)]
pub(crate) struct Cli {
    /// Covers every monitor until someone touches the keyboard or the mouse; locks nothing
    #[arg(long, conflicts_with_all = ["root", "window_id"])]
    pub saver: bool,
    #[command(flatten)]
    pub show: ShowOptions,
    /// The size of the window, in pixels; some scenes' runs depend on it
    #[arg(long, value_name = "WxH", value_parser = formats::size::parse)]
    #[arg(value_hint = ValueHint::Other, conflicts_with_all = ["saver", "root", "window_id"])]
    pub size: Option<[u32; 2]>,
    /// For hosts: draws in the window that XSCREENSAVER_WINDOW names, or else the root window
    #[arg(long)]
    pub root: bool,
    /// For hosts: draws in this window
    #[arg(long, value_name = "ID", allow_negative_numbers = true, value_parser = window_id)]
    pub window_id: Option<u64>,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Debug, Args)]
pub(crate) struct ShowOptions {
    #[command(flatten)]
    pub scene: SceneOptions,
    /// How frames reach the screen
    #[arg(long, value_name = "HOW", default_value = "auto", ignore_case = true)]
    pub present: Method,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Opens the figure editor
    #[command(mut_arg("scene", SceneOptions::figure_in_place_of_scene))]
    Edit(ShowOptions),
    /// Shows scenes behind all windows, on every monitor
    Wallpaper {
        /// The scene to show, or several with commas between [default: as the settings say]
        scene: Option<String>,
        #[command(flatten)]
        settings: SettingsOptions,
    },
    /// Opens the settings dialog
    Settings {
        /// Changes this file, in place of your own settings
        #[arg(long, value_name = "FILE")]
        config: Option<PathBuf>,
    },
    /// Starts the saver whenever you are idle, and ends it when you are back
    Watch(SettingsOptions),
    /// Has the saver start by itself, in the way that works on this desktop
    Install(Place),
    /// Undoes install, and keeps your settings
    Uninstall(Place),
    /// Says what will work on this desktop, and what to do about the rest
    Doctor,
}

#[derive(Debug, Args)]
pub(crate) struct SettingsOptions {
    /// Sets one setting, over the settings file; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_hint = ValueHint::Other)]
    set: Vec<String>,
    /// Reads settings from this file, in place of your own
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

#[cfg(free_desktop)]
impl SettingsOptions {
    /// A saver would go on without a bad file, but whoever has just typed its name should be told.
    pub(crate) fn checked(self, scene: Option<String>) -> Result<SceneOptions, host::Error> {
        let options =
            SceneOptions { scene, set: self.set, config: self.config, ..Default::default() };
        options.read_config().map(|_| options)
    }
}

#[derive(Debug, Args)]
pub(crate) struct Place {
    /// For every user instead: the program, the hosts' files, the manual page and shell
    /// completions, under a folder such as /usr
    #[arg(long, value_name = "FOLDER")]
    pub prefix: Option<PathBuf>,
}

#[test]
fn every_option_is_frozen_and_still_understood() {
    use host::command_line::{left_out, try_parse};

    use crate::hosts::arguments::{from_windows, from_x11};

    let lines = concat!(
        include_str!("../../../fixtures/frozen/commands/idlewild.txt"),
        include_str!("../../../fixtures/frozen/commands/idlewild-window.txt"),
    );
    for line in lines.lines() {
        let words = line.split(' ').map(Into::into).collect();
        let words = match line.starts_with('/') {
            true => from_windows("idlewild.scr".as_ref(), words).unwrap(),
            false => from_x11(words),
        };
        let mistake = try_parse::<Cli>(words).err().filter(clap::Error::use_stderr);
        assert_eq!(mistake.map(|error| error.to_string()), None, "{line}");
    }
    assert_eq!(left_out::<Cli>(lines), [""; 0]);
}
