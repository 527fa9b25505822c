use std::collections::BTreeMap;

use sim_kit::settings::{Edition, Field, Setting, Settings};

use crate::{Error, nearest};

/// The key of the setting that chooses a set of defaults.
pub(crate) const EDITION: &str = "edition";

/// The settings that a user has chosen, checked and in their standard spelling.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Values(BTreeMap<&'static str, String>);

impl Values {
    /// The setting that a typed key means, or an error that names the nearest one.
    pub fn find<'a>(settings: &'a [Setting], key: &str) -> Result<&'a Setting, Error> {
        let standard = key.trim().to_lowercase().replace('-', "_");
        settings.iter().find(|setting| setting.key == standard).ok_or_else(|| {
            let near = nearest(key, settings.iter().map(|setting| setting.key));
            Error::input(format!("there is no setting {key:?}; did you mean {near:?}?"))
        })
    }

    /// Sets a value from text as it was typed.
    pub fn set(&mut self, setting: &Setting, text: &str) -> Result<(), Error> {
        self.0.insert(setting.key, setting.normalize(text)?);
        Ok(())
    }

    /// The value chosen for a key, if any.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    /// Takes back the choice for a key.
    pub fn remove(&mut self, key: &str) {
        self.0.remove(key);
    }

    /// The edition that is named here, which `auto` is not.
    pub(crate) fn named_edition(&self) -> Option<Edition> {
        Edition::from_text(self.get(EDITION)?)
    }

    /// The edition whose defaults fill in for what is not chosen.
    pub fn edition(&self) -> Edition {
        self.named_edition().unwrap_or(Edition::Standard)
    }

    /// Names an edition.
    pub fn set_edition(&mut self, edition: Edition) {
        self.0.insert(EDITION, edition.to_text());
    }

    /// Gives each setting that has no value its default in an edition, and names that edition if
    /// none is named.
    pub fn fill(&mut self, settings: &[Setting], edition: Edition) {
        self.set_edition(self.named_edition().unwrap_or(edition));
        for setting in settings {
            self.0.entry(setting.key).or_insert_with(|| setting.default_in(edition).into());
        }
    }

    /// Each key with its value, in alphabetical order.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.0.iter().map(|(&key, value)| (key, value.as_str()))
    }

    /// Puts the chosen values into the fields of those names. A field that cannot hold `auto` is
    /// left as it is, for the scene to choose.
    pub fn apply<S: Settings>(&self, target: &mut S) -> Result<(), Error> {
        for setting in S::describe() {
            let fits = |&text: &&str| text != "auto" || setting.normalize(text).is_ok();
            if let Some(text) = self.get(setting.key).filter(fits) {
                target.set(setting.key, text)?;
            }
        }
        Ok(())
    }

    /// The edition's defaults, with the chosen values put in.
    pub fn read<S: Settings>(&self) -> Result<S, Error> {
        let mut settings = S::of_edition(self.edition());
        self.apply(&mut settings)?;
        Ok(settings)
    }
}

/// Makes `auto` the default of these keys, for the scene to pick their values, except in an edition
/// that declares its own.
pub(crate) fn chosen_by_scene(mut settings: Vec<Setting>, keys: &[&str]) -> Vec<Setting> {
    for setting in settings.iter_mut().filter(|setting| keys.contains(&setting.key)) {
        (setting.auto, setting.default) = (true, "auto".into());
    }
    settings
}
