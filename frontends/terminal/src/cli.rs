//! The command line.

use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use host::{Error, Launch, SceneOptions};
use render::Purpose;

/// Shows idlewild's scenes in a terminal. Escape or Ctrl+C quits, and F1 or ? lists the keys.
#[derive(Parser)]
#[command(
    name = crate::PROGRAM,
    version,
    override_usage = "idlewild-term [OPTIONS] [SCENE]\n       idlewild-term [OPTIONS] edit [FILE]",
    after_long_help = host::settings_help()
)]
pub(crate) struct Cli {
    #[command(flatten)]
    scene: SceneOptions,
    /// After `edit`: the figure to open in the editor
    file: Option<PathBuf>,
    /// How to draw
    #[arg(long, value_enum, value_name = "KIND", ignore_case = true, default_value = "auto")]
    pub(crate) graphics: Graphics,
    /// Ends at any key
    #[arg(long)]
    saver: bool,
    /// Frames a second [default: 30]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=240))]
    pub(crate) fps: Option<u32>,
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
    pub(crate) fn purpose(&self) -> Purpose {
        if self.saver { Purpose::Saver } else { Purpose::Viewer }
    }

    /// Checks the arguments and reads the settings.
    pub(crate) fn launch(&self) -> Result<Launch, Error> {
        match (self.scene.scene.as_deref(), &self.file) {
            (Some("edit"), _) if self.saver => {
                Err(Error::input("the editor needs its keys, so it cannot run with --saver"))
            }
            (Some("edit"), file) => Launch::editor(&self.scene, file.as_deref()),
            (_, Some(extra)) => Err(Error::input(format!(
                "unexpected argument {extra:?}: only `edit` takes a file, and several scenes have commas between them"
            ))),
            (_, None) => Launch::new(&self.scene, self.purpose()),
        }
    }
}

#[test]
fn frozen_command_lines_are_still_understood() {
    for line in include_str!("../../../fixtures/frozen/commands/idlewild-term.txt").lines() {
        let parsed = Cli::try_parse_from([crate::PROGRAM].into_iter().chain(line.split(' ')));
        assert_eq!(parsed.err().map(|error| error.to_string()), None, "{line}");
    }
}
