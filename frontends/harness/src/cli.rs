//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueHint};
use host::SceneOptions;

pub(crate) const PROGRAM: &str = "idlewild-harness";
/// The frame, unless `--size` gives another.
pub(crate) const USUAL_SIZE: [u32; 2] = [1280, 720];

/// Runs idlewild's scenes with no window, terminal, sound device or clock.
#[derive(Parser)]
#[command(name = PROGRAM, version)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Lists the scenes and their settings, as JSON
    List,
    /// Runs a scene, and reports on it with one JSON object a line
    Run(RunOptions),
    /// Runs a scene, and writes it as a film
    Export(ExportOptions),
    /// Writes one loop of a figure's animation as a GIF, an animated PNG or a sprite sheet
    ExportFigure(FigureOptions),
    /// Runs a scene with every combination of some settings, and writes a table and a plot
    Sweep(SweepOptions),
}

#[derive(Args)]
pub(crate) struct SweepOptions {
    /// The scene to run, unless --config names one
    pub(crate) scene: Option<String>,
    /// A setting and its values, as A,B,C or FROM..TO:STEP with both ends; may be repeated
    #[arg(long, value_name = "KEY=VALUES", value_hint = ValueHint::Other)]
    pub(crate) vary: Vec<String>,
    /// The seeds to run each combination with, as A,B,C or FROM..TO
    #[arg(long, value_name = "SEEDS", default_value = "0", value_hint = ValueHint::Other)]
    #[arg(allow_negative_numbers = true)]
    pub(crate) seeds: String,
    /// Sets one setting for every run, over the settings file; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_hint = ValueHint::Other)]
    pub(crate) set: Vec<String>,
    /// Reads settings from this file; without it, none is read
    #[arg(long, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,
    /// Ticks in each run; a second is 60
    #[arg(long, value_name = "N", default_value_t = 600)]
    pub(crate) ticks: u64,
    /// Writes a row at every Nth tick [default: --ticks]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub(crate) every: Option<u64>,
    /// The frame in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = formats::size::parse)]
    pub(crate) size: Option<[u32; 2]>,
    /// Threads to use; the result never depends on it [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub(crate) threads: Option<u16>,
    /// The CSV file to write
    #[arg(long, value_name = "FILE")]
    pub(crate) out: PathBuf,
    /// Draws each combination's mean and spread as PNG
    #[arg(long, value_name = "FILE", requires = "y")]
    pub(crate) plot: Option<PathBuf>,
    /// The column to plot, such as population or events.cull
    #[arg(long, value_name = "COLUMN", requires = "plot", value_hint = ValueHint::Other)]
    pub(crate) y: Option<String>,
}

#[derive(Args)]
pub(crate) struct FigureOptions {
    /// A saved figure, a classic table, or the name of a built-in figure
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(crate) figure: String,
    /// A .gif file; an .apng file; or a .png sprite sheet, which gets a .json file beside it
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(crate) out: String,
    /// The longer side in pixels, or the exact size of each picture
    #[arg(long, value_name = "N|WxH", default_value = "512", value_hint = ValueHint::Other)]
    pub(crate) size: export::Size,
    /// Pictures a second; a GIF has at most 50
    #[arg(long, value_name = "N", default_value_t = 30)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=120))]
    pub(crate) fps: u32,
    /// transparent, white, black, or a colour such as '#203040'
    #[arg(long, value_name = "COLOUR", default_value = "transparent", value_hint = ValueHint::Other)]
    pub(crate) background: export::Background,
}

#[derive(Args)]
pub(crate) struct ExportOptions {
    /// A .gif file, which loops; a .y4m file; or - for Y4M on standard output
    #[arg(long, value_name = "FILE")]
    pub(crate) out: PathBuf,
    /// Frames a second; a GIF has at most 50 [default: 30 for GIF, 60 for Y4M]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=60))]
    pub(crate) fps: Option<u32>,
    #[command(flatten)]
    pub(crate) run: RunOptions,
}

#[derive(Args)]
#[command(mut_args = reword_help)]
pub(crate) struct RunOptions {
    #[command(flatten)]
    pub(crate) scene: SceneOptions,
    /// Ticks to run, after a load too; a second is 60
    #[arg(long, value_name = "N", default_value_t = 600)]
    pub(crate) ticks: u64,
    /// The frame in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = formats::size::parse)]
    pub(crate) size: Option<[u32; 2]>,
    /// Draws as for a terminal's half blocks, where text is not part of the picture
    #[arg(long)]
    pub(crate) coarse: bool,
    /// Feeds in a RON list of (tick, event)
    #[arg(long, value_name = "FILE")]
    pub(crate) input: Option<PathBuf>,
    /// Writes the last frame as PNG
    #[arg(long, value_name = "FILE")]
    pub(crate) png: Option<PathBuf>,
    /// Writes the scene's 3D model as Wavefront OBJ
    #[arg(long, value_name = "FILE")]
    pub(crate) obj: Option<PathBuf>,
    /// Reports at the start and every Nth tick, as well as at the end
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub(crate) trace: Option<u64>,
    /// Leaves long lists out of the reports
    #[arg(long)]
    pub(crate) brief: bool,
    /// Draws after every tick, as a viewer does
    #[arg(long)]
    pub(crate) draw: bool,
    /// Threads to use; the result never depends on it [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub(crate) threads: Option<u16>,
    /// Adds step_seconds and draw_seconds to the last report
    #[arg(long)]
    pub(crate) time: bool,
}

/// The harness leaves nothing to chance, or to this user's settings.
fn reword_help(argument: clap::Arg) -> clap::Arg {
    match argument.get_id().as_str() {
        "scene" => argument.help("The scene to run, unless --load or --config names one"),
        "seed" => argument.help("Decides everything random: any 64-bit number [default: 0]"),
        "config" => argument.help("Reads settings from this file; without it, none is read"),
        _ => argument,
    }
}

#[test]
fn every_option_is_frozen() {
    let lines = concat!(
        include_str!("../../../fixtures/frozen/commands/idlewild-harness.txt"),
        include_str!("../../../fixtures/frozen/commands/idlewild-harness-sweep.txt"),
        include_str!("../../../fixtures/frozen/commands/idlewild-harness-figure.txt"),
    );
    assert_eq!(host::command_line::left_out::<Cli>(lines), [""; 0]);
}
