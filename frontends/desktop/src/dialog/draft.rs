//! The settings as they are stored, and as the user has them now.

use std::path::{Path, PathBuf};

use formats::settings::{differences, is_path};
use host::{Error, settings_file};
use stage::{Edition, Player, Preferences, SCENES, SceneInfo, Setting, Settings, Values};

/// A scene, or with `None` all of them.
pub(crate) type Section = Option<&'static SceneInfo>;

pub(crate) struct Draft {
    path: Result<PathBuf, Error>,
    stored: Preferences,
    chosen: Preferences,
    /// The scenes that a command line named. They play until the user edits the playlist, and
    /// are never saved.
    named_scenes: Option<Vec<&'static SceneInfo>>,
    /// Why the file could not be read. It is then never written.
    pub load_error: Option<Error>,
    /// A key in the file that we do not know.
    pub unknown: Option<Error>,
    /// Whether it has changed since this was last cleared.
    pub is_touched: bool,
}

impl Draft {
    /// What a settings file says, by default the user's own.
    pub(crate) fn open(file: Option<&Path>) -> Self {
        let path = file.map(host::paths::argument).or_else(host::paths::settings_file);
        let path = path.and_then(|path| std::path::absolute(path).ok());
        let path = path.ok_or_else(|| Error::failure("cannot find your settings folder"));
        let opened = path.clone().and_then(|path| settings_file::open(&path));
        let load_error = opened.as_ref().err().cloned();
        let (stored, unknown) = opened.unwrap_or_default();
        let (chosen, unknown) = (stored.clone(), unknown.into_iter().next());
        Self { path, stored, chosen, named_scenes: None, load_error, unknown, is_touched: false }
    }

    /// Takes in what a window was started with.
    pub(crate) fn over(mut self, launched: &Preferences) -> Self {
        self.chosen = launched.clone();
        let playlist = self.stored.playlist.clone();
        self.named_scenes = Some(std::mem::replace(&mut self.chosen.playlist, playlist));
        // A recording states every value, which would leave an edition nothing to change.
        for &scene in SCENES {
            for (key, value) in launched.values(scene).iter() {
                if self.stored.values(scene).get(key) != Some(value)
                    && launched.default_in_force(scene, key, Player::EDITION) == value
                {
                    self.chosen.values_mut(scene).remove(key);
                }
            }
        }
        self
    }

    pub(crate) fn file_name(&self) -> String {
        self.path.as_ref().map(|path| path.display().to_string()).unwrap_or_default()
    }

    pub(crate) fn chosen(&self) -> &Preferences {
        &self.chosen
    }

    /// What is to be on show.
    pub(crate) fn for_player(&self) -> Preferences {
        let mut preferences = self.chosen.clone();
        self.named_scenes.iter().for_each(|scenes| preferences.playlist.clone_from(scenes));
        preferences
    }

    pub(crate) fn edition(&self, scene: &SceneInfo) -> Edition {
        self.chosen.edition(scene, Player::EDITION)
    }

    /// Gives every scene this edition.
    pub(crate) fn set_edition(&mut self, edition: Edition) {
        self.chosen.forget_scene_editions();
        self.chosen.general.set_edition(edition);
        if edition == Player::EDITION {
            self.chosen.general.remove("edition");
        }
        self.is_touched = true;
    }

    pub(super) fn set_playlist(&mut self, playlist: Vec<&'static SceneInfo>) {
        (self.chosen.playlist, self.named_scenes, self.is_touched) = (playlist, None, true);
    }

    pub(super) fn values(&self, section: Section) -> Values {
        section.map_or_else(|| self.chosen.general.clone(), |scene| self.chosen.values(scene))
    }

    pub(crate) fn values_mut(&mut self, section: Section) -> &mut Values {
        self.is_touched = true;
        match section {
            Some(scene) => self.chosen.values_mut(scene),
            None => &mut self.chosen.general,
        }
    }

    /// Each of a section's settings, with its value and whether that differs from the default.
    pub(super) fn rows(&self, section: Section) -> Vec<(Setting, String, bool)> {
        let (own, mut all) = (self.values(section), Values::default());
        if let Some(scene) = section {
            all = self.chosen.values_in_edition(scene, Player::EDITION);
            scene.fill(&mut all);
            all.remove("edition");
        }
        let row = |setting: Setting| {
            let chosen = own.get(setting.key);
            let differs = chosen.is_some_and(|value| value != self.default(section, &setting));
            let value = chosen.or(all.get(setting.key)).unwrap_or(&setting.default).to_owned();
            (setting, value, differs)
        };
        section
            .map_or_else(stage::General::describe, SceneInfo::settings)
            .into_iter()
            .map(row)
            .collect()
    }

    fn default(&self, section: Section, setting: &Setting) -> String {
        let in_force = |scene| self.chosen.default_in_force(scene, setting.key, Player::EDITION);
        section.map_or_else(|| setting.default.clone(), in_force)
    }

    /// A value as typed, in its standard spelling. No text at all is the default.
    pub(super) fn read(
        &self,
        section: Section,
        setting: &Setting,
        typed: &str,
    ) -> Result<String, Error> {
        if typed.trim().is_empty() {
            return Ok(self.default(section, setting));
        }
        let mut values = Values::default();
        settings_file::set(
            &mut values,
            setting,
            typed,
            &std::env::current_dir().unwrap_or_default(),
        )?;
        Ok(values.get(setting.key).unwrap_or_default().into())
    }

    /// Sets a value. One that is the default in force goes on following the preset and edition.
    pub(super) fn set(
        &mut self,
        section: Section,
        setting: &Setting,
        value: &str,
    ) -> Result<(), Error> {
        if value == self.default(section, setting) {
            self.values_mut(section).remove(setting.key);
            return Ok(());
        }
        self.values_mut(section).set(setting, value)
    }

    pub(super) fn is_saved(&self) -> bool {
        differences(&self.stored, &self.with_whole_paths()).is_empty()
    }

    /// Writes what has changed. Returns the idle time, if the user's own file has a new one.
    pub(super) fn save(&mut self) -> Result<Option<f32>, Error> {
        self.load_error.clone().map_or(Ok(()), Err)?;
        let chosen = self.with_whole_paths();
        // One from a command line has not been checked yet.
        for (scene, setting, path) in paths_in(&chosen) {
            if self.stored.values(scene).get(setting.key) != Some(&path)
                && !Path::new(&path).exists()
            {
                return Err(Error::input(format!("there is no {path}")).at(scene.title));
            }
        }
        settings_file::save(&self.path.clone()?, &self.stored, &chosen)?;
        let before = std::mem::replace(&mut self.stored, chosen).general().idle_after;
        let is_own = self.path.clone().ok() == host::paths::settings_file();
        Ok(self.stored.general().idle_after.filter(|&minutes| is_own && Some(minutes) != before))
    }

    /// The settings, so that they mean the same from any folder.
    pub(super) fn with_whole_paths(&self) -> Preferences {
        let mut preferences = self.chosen.clone();
        for (scene, setting, path) in paths_in(&self.chosen) {
            if let Ok(whole) = std::path::absolute(&path)
                && Path::new(&path).is_relative()
            {
                let _ = preferences.values_mut(scene).set(&setting, &whole.to_string_lossy());
            }
        }
        preferences
    }

    /// The settings less every file that they name, so that any scene can start from them.
    pub(crate) fn without_paths(&self) -> Preferences {
        let mut preferences = self.chosen.clone();
        for (scene, setting, _) in paths_in(&self.chosen) {
            preferences.values_mut(scene).remove(setting.key);
        }
        preferences
    }
}

fn paths_in(preferences: &Preferences) -> Vec<(&'static SceneInfo, Setting, String)> {
    let of_scene = |&scene: &&'static SceneInfo| {
        let values = preferences.values(scene);
        scene.settings().into_iter().filter_map(move |setting| {
            let path = values.get(setting.key).filter(|value| is_path(&setting, value))?.to_owned();
            Some((scene, setting, path))
        })
    };
    SCENES.iter().flat_map(of_scene).collect()
}
