//! The arguments that all three programs spell alike.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use render::View;
use stage::{General, Preferences, SCENES, Setting, Settings};

use crate::{Error, paths, settings_file};

/// Which scene, and with what settings.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct SceneOptions {
    /// The scene to show
    pub scene: Option<String>,
    /// Decides everything random: any 64-bit number
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_seed)]
    pub seed: Option<u64>,
    /// Sets one setting, over the settings file; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Reads settings from this file
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Writes a recording of the run
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Replays a recording to its end, checks its hash, and goes on from there
    #[arg(long, value_name = "FILE")]
    pub load: Option<PathBuf>,
}

impl SceneOptions {
    /// What the file named by `--config` says, if there is one.
    pub fn read_config(&self) -> Result<Option<Preferences>, Error> {
        self.config.as_ref().map(|path| settings_file::read(&paths::argument(path))).transpose()
    }

    /// Puts the scene and each `--set` over what a settings file said.
    pub fn apply(&self, preferences: &mut Preferences) -> Result<(), Error> {
        let (scenes, others): (Vec<_>, Vec<_>) =
            self.pairs()?.into_iter().partition(|pair| pair.0.trim().eq_ignore_ascii_case("scene"));
        // The scene comes first, as it says what the other keys mean.
        for names in scenes.iter().map(|pair| pair.1).chain(self.scene.as_deref()) {
            preferences.set_playlist([names])?;
        }
        for (key, text) in others {
            let (setting, values) = preferences.resolve(key)?;
            settings_file::set(values, &setting, text, Path::new(""))?;
        }
        Ok(())
    }

    fn pairs(&self) -> Result<Vec<(&str, &str)>, Error> {
        let wrong = |pair| Error::input(format!("--set: expected KEY=VALUE, but got {pair:?}"));
        self.set.iter().map(|pair| pair.split_once('=').ok_or_else(|| wrong(pair))).collect()
    }
}

fn parse_seed(text: &str) -> Result<u64, String> {
    let hexadecimal =
        text.strip_prefix("0x").and_then(|digits| u64::from_str_radix(digits, 16).ok());
    let negative = || text.parse().ok().map(i64::cast_unsigned);
    (hexadecimal.or_else(|| text.parse().ok()).or_else(negative))
        .ok_or_else(|| format!("expected a whole number from 0 to {}", u64::MAX))
}

/// The most pixels in a frame that is asked for by number: four times 8K.
const MOST_FRAME_PIXELS: u64 = 4 * 7680 * 4320;

/// Checks the size of a frame against the limits.
pub fn check_size(width: u64, height: u64) -> Result<[u32; 2], Error> {
    let sides = 1..=u64::from(View::MAX_SIDE);
    if sides.contains(&width) && sides.contains(&height) && width * height <= MOST_FRAME_PIXELS {
        return Ok([width as u32, height as u32]);
    }
    Err(Error::input(format!(
        "a frame's sides must be from 1 to {}, with at most {MOST_FRAME_PIXELS} pixels, but it is {width}x{height}",
        View::MAX_SIDE
    )))
}

/// Reads `WxH`.
pub fn parse_size(text: &str) -> Result<[u32; 2], Error> {
    let number = |digits: &str| digits.trim().parse().ok();
    let sides = text.split_once(['x', 'X', '×']).and_then(|(w, h)| Some((number(w)?, number(h)?)));
    let (width, height) =
        sides.ok_or_else(|| Error::input("expected WIDTHxHEIGHT, such as 1280x720"))?;
    check_size(width, height)
}

/// Every scene and setting, for the end of `--help`.
pub fn settings_help() -> String {
    let mut help = String::from("General settings:\n");
    help +=
        "  scene=random\n      The scenes to show: a name, names with commas between, or random.\n";
    describe(&mut help, &General::describe());
    for scene in SCENES {
        let _ = writeln!(help, "\nScene {}: {}", scene.name, scene.about);
        describe(&mut help, &(scene.settings)());
    }
    help + "\nWith more than one scene, write --set SCENE.KEY=VALUE."
}

fn describe(help: &mut String, settings: &[Setting]) {
    for Setting { key, about, kind, default, .. } in settings {
        let _ = writeln!(help, "  {key}={default}  ({kind})\n      {about}");
    }
}
