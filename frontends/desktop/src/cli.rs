//! The command line, as people type it.

use clap::{Args, Parser, Subcommand};
use host::SceneOptions;

use crate::present::Method;

const KEYS: &str = "Keys: Escape quits, Tab goes to the next scene, F5 starts afresh, P pauses, \
    . steps, F11 is full screen, F12 saves a picture, F1 or ? shows help.";

/// Five classic desktop toys, in a window or as a screen saver.
#[derive(Debug, Parser)]
#[command(name = crate::PROGRAM, version, args_conflicts_with_subcommands = true)]
#[command(after_help = format!("{KEYS}\n\n{}", host::settings_help()))]
pub(crate) struct Cli {
    #[command(flatten)]
    pub show: ShowOptions,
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
    #[command(mut_arg("scene", |scene| scene.value_name("FILE").help("The figure to edit")))]
    Edit(ShowOptions),
}
