use raster::View;
use sim_kit::settings::{Edition, Setting, Settings};

use crate::outside::Outside;
use crate::stepper::Stepper;
use crate::values::chosen_by_scene;
use crate::{Error, Keys, Values};

/// What a scene starts from.
#[derive(Clone, Debug)]
pub struct Start {
    /// Decides everything random.
    pub seed: u64,
    /// What it is shown on.
    pub view: View,
    /// The scene's settings. With no edition among them, the rest are `standard`'s.
    pub values: Values,
}

/// A kind of file that people can drop on the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// A picture, or a folder of them.
    Picture,
    /// A figure or a classic table.
    Figure,
    /// Music.
    Tune,
    /// A 3D model.
    Model,
    /// The holds of a climbing wall.
    Route,
}

type Starter = fn(&Start, &mut dyn Outside) -> Result<Box<dyn Stepper>, Error>;

/// A scene's entry in the list.
#[derive(Debug)]
pub struct SceneInfo {
    /// Its name on command lines and in files.
    pub name: &'static str,
    /// Its name in menus.
    pub title: &'static str,
    /// One sentence on what happens in it.
    pub about: &'static str,
    /// The seed and the tick of its picture in menus.
    pub poster: (u64, u32),
    /// The revision of its core's rules.
    pub rules: u32,
    /// Its own keys.
    pub keys: Keys,
    /// The kinds of file that it opens, each with the setting that takes the path.
    pub opens: &'static [(Content, &'static str)],
    /// For the scene that edits figures, the setting and value that open its editor.
    pub editor: Option<(&'static str, &'static str)>,
    /// The presets that its core knows nothing of, each with the values that it stands for.
    pub(crate) presets: &'static [(&'static str, &'static [(&'static str, &'static str)])],
    /// Lists its settings, but for the edition.
    pub(crate) own_settings: fn() -> Vec<Setting>,
    /// Starts it.
    pub(crate) start: Starter,
}

sim_kit::settings! {
    /// What every scene has.
    struct Common {
        /// The set of defaults for this scene; auto is the general setting's.
        #[label("Edition of this scene")]
        edition: Option<Edition> = None;
    }
}

impl SceneInfo {
    /// Gives each setting that has no value that of the preset, or else of the edition.
    pub fn fill(&self, values: &mut Values) {
        let mut settings = self.settings();
        let preset = self.presets.iter().find(|preset| Some(preset.0) == values.get("preset"));
        for &(key, text) in preset.map_or(&[][..], |preset| preset.1) {
            for setting in settings.iter_mut().filter(|setting| setting.key == key) {
                (setting.default, setting.editions) = (text.into(), Vec::new());
            }
        }
        values.fill(&settings, values.edition());
    }

    /// Its settings, with the edition and the look first.
    pub fn settings(&self) -> Vec<Setting> {
        let mut own = chosen_by_scene((self.own_settings)(), &["look"]);
        // An automatic look is the edition's, so no edition needs to name one.
        own.iter_mut()
            .filter(|setting| setting.key == "look")
            .for_each(|look| look.editions.clear());
        own.sort_by_key(|setting| setting.key != "look");
        [Common::describe(), own].concat()
    }
}
