//! Keeps what a run writes from replacing what it reads, or a file of another kind.

use std::path::{Path, PathBuf};

use stage::{Preferences, SCENES, SceneInfo, Values};

use crate::{Error, FileKind, SceneOptions, atomic, paths};

/// The files and folders that one command reads, and the files that it is to write.
#[derive(Clone, Debug, Default)]
pub struct Outputs {
    inputs: Vec<PathBuf>,
    claimed: Vec<PathBuf>,
}

impl Outputs {
    /// For a command with these options. What it loads is a recording, which only another replaces.
    pub fn new(options: &SceneOptions) -> Self {
        let mut outputs = Self::default();
        outputs.protect(options.config.as_deref().map(paths::argument));
        outputs
    }

    /// Notes files that are read, or folders whose files are.
    pub fn protect(&mut self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) {
        self.inputs.extend(inputs.into_iter().map(|path| paths::identity(path.as_ref())));
    }

    /// Notes those that a scene's settings name.
    pub fn protect_values(&mut self, scene: &SceneInfo, values: &Values) {
        for setting in scene.settings() {
            let value = values.get(setting.key);
            self.protect(value.filter(|value| formats::settings::is_path(&setting, value)));
        }
    }

    /// Notes those that any scene's settings name.
    pub(crate) fn protect_preferences(&mut self, preferences: &Preferences) {
        SCENES.iter().for_each(|scene| self.protect_values(scene, &preferences.values(scene)));
    }

    /// Checks, before long work, that a file of this kind can go here with nothing lost.
    pub fn claim(&mut self, path: &Path, kind: FileKind) -> Result<(), Error> {
        atomic::check_destination(path)?;
        if path.exists() && !path.is_file() {
            // A device or a pipe keeps nothing.
            return Ok(());
        }
        let whole = paths::identity(path);
        let is_in =
            |folder: &PathBuf| whole.starts_with(folder) && kind.is_picture() && whole.exists();
        let problem = match FileKind::of(path) {
            _ if self.inputs.iter().any(|input| *input == whole || is_in(input)) => {
                "this run reads it".into()
            }
            _ if self.claimed.contains(&whole) => "another output of this run goes there".into(),
            Some(old) if old != kind && old != FileKind::OtherText => {
                format!("it holds {}", old.name())
            }
            _ => {
                self.claimed.push(whole);
                return Ok(());
            }
        };
        let (new, path) = (kind.name(), path.display());
        Err(Error::input(format!("cannot write {new} to {path}: {problem}; choose another name")))
    }
}
