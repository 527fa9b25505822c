//! The command line.

use clap::{Args, Parser, Subcommand, ValueEnum};
use host::{Error, Launch, SceneOptions};
use stage::Role;

pub(crate) const PROGRAM: &str = "idlewild-term";

const KEYS: &str = "Escape or Ctrl+C quits, Tab goes to the next scene, F5 starts afresh, P pauses \
    and . steps, F12 saves a picture, and F1 or ? shows help.";

/// Five classic desktop toys, in a terminal.
#[derive(Parser)]
#[command(name = PROGRAM, version, args_conflicts_with_subcommands = true)]
#[command(after_help = KEYS)]
pub(crate) struct Cli {
    /// Runs until someone touches the keyboard; locks nothing
    #[arg(long)]
    saver: bool,
    #[command(flatten)]
    show: ShowOptions,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Args)]
struct ShowOptions {
    #[command(flatten)]
    scene: SceneOptions,
    /// How frames reach the terminal
    #[arg(long, value_name = "HOW", default_value = "auto", ignore_case = true)]
    graphics: Graphics,
    /// Frames a second; short for --set fps=N
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=240))]
    fps: Option<u32>,
}

#[derive(Subcommand)]
enum Command {
    /// Opens the figure editor
    #[command(mut_arg("scene", SceneOptions::figure_in_place_of_scene))]
    Edit(ShowOptions),
}

/// A way to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Graphics {
    /// The best that the terminal says it has
    Auto,
    /// Real pixels, by kitty's graphics protocol
    Kitty,
    /// Real pixels, as sixels
    Sixel,
    /// Half blocks, in as many colours as the terminal has
    Blocks,
    /// Plain characters, with no colour
    Ascii,
}

impl Cli {
    fn show(&self) -> &ShowOptions {
        self.command.as_ref().map_or(&self.show, |Command::Edit(show)| show)
    }

    pub(crate) fn graphics(&self) -> Graphics {
        self.show().graphics
    }

    /// Checks the arguments and reads the settings.
    pub(crate) fn launch(&self) -> Result<Launch, Error> {
        let mut options = self.show().scene.clone();
        options.set.extend(self.show().fps.map(|fps| format!("fps={fps}")));
        match self.command {
            Some(Command::Edit(_)) => Launch::editor(&options),
            None => Launch::new(&options, if self.saver { Role::Saver } else { Role::Viewer }),
        }
    }
}

#[test]
fn every_option_is_frozen_and_still_understood() {
    use host::command_line::{left_out, try_parse};

    let lines = include_str!("../../../fixtures/frozen/commands/idlewild-term.txt");
    for line in lines.lines() {
        let parsed = try_parse::<Cli>(line.split(' ').map(Into::into).collect());
        let mistake = parsed.err().filter(clap::Error::use_stderr);
        assert_eq!(mistake.map(|error| error.to_string()), None, "{line}");
    }
    assert_eq!(left_out::<Cli>(lines), [""; 0]);
}
