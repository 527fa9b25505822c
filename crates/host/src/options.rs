//! The arguments that all three programs spell alike.

use std::path::{Path, PathBuf};

use clap::ValueHint;
use formats::settings::parse_seed;
use stage::Preferences;

use crate::{Error, paths, settings_file};

/// Which scene, and with what settings.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct SceneOptions {
    /// The scene to show, or several with commas between [default: as the settings say]
    pub scene: Option<String>,
    /// Decides everything random: any 64-bit number [default: a fresh one]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_seed)]
    #[arg(value_hint = ValueHint::Other)]
    pub seed: Option<u64>,
    /// Sets one setting, over the settings file; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_hint = ValueHint::Other)]
    pub set: Vec<String>,
    /// Reads settings from this file, in place of your own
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
    /// For `edit`, which has only one scene: the word in the scene's place is its figure.
    pub fn figure_in_place_of_scene(scene: clap::Arg) -> clap::Arg {
        let help = "The figure to edit: a file, which may be new, or a built-in one";
        scene.value_name("FILE").value_hint(ValueHint::FilePath).help(help)
    }

    /// What the file named by `--config` says, or else the defaults.
    pub fn read_config(&self) -> Result<Preferences, Error> {
        let read = self.config.as_ref().map(|path| settings_file::read(&paths::argument(path)));
        read.unwrap_or_else(|| Ok(Preferences::default()))
    }

    /// Puts the scene and each `--set` over what a settings file said.
    pub fn apply(&self, preferences: &mut Preferences) -> Result<(), Error> {
        let (scenes, others): (Vec<_>, Vec<_>) =
            self.pairs()?.into_iter().partition(|pair| pair.0.trim().eq_ignore_ascii_case("scene"));
        // The scene comes first, as it says what the other keys mean.
        for names in scenes.iter().map(|pair| pair.1).chain(self.scene.as_deref()) {
            preferences.set_playlist([names])?;
        }
        // An edition for all scenes wins over one that the file gives a scene.
        if others.iter().any(|pair| pair.0.trim().eq_ignore_ascii_case("edition")) {
            preferences.forget_scene_editions();
        }
        for (key, text) in others {
            let (setting, values) = preferences.resolve(key)?;
            settings_file::set(values, &setting, text, Path::new(""))?;
            preferences.doubts.extend(formats::settings::doubt(&setting, text));
        }
        Ok(())
    }

    fn pairs(&self) -> Result<Vec<(&str, &str)>, Error> {
        let wrong = |pair| Error::input(format!("--set: expected KEY=VALUE, but got {pair:?}"));
        self.set.iter().map(|pair| pair.split_once('=').ok_or_else(|| wrong(pair))).collect()
    }
}
