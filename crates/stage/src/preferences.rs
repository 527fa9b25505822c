use std::collections::BTreeMap;

use sim_kit::settings::{Edition, Setting, Settings};

use crate::values::EDITION;
use crate::{Error, SCENES, SceneInfo, Values, find_scene};

sim_kit::choices! {
    /// What a saver shows on several monitors.
    pub enum Monitors {
        /// A run of its own on each.
        Each = "each",
        /// The same run on all.
        Mirror = "mirror",
        /// A run on the primary one, and black on the others.
        Primary = "primary",
    }
}

sim_kit::settings! {
    /// The settings that belong to no scene.
    pub struct General {
        /// The set of defaults for every scene: as first described, as first released, or our best; auto is modern, or standard in the harness.
        #[label("Edition", first)]
        edition: Option<Edition> = None;
        /// Minutes a scene, in a playlist; 0 stays on the first.
        #[label("Time for each scene" in "min", first)]
        cycle: f32 = 5.0, 0.0..=1440.0;
        /// Frames a second; automatic is 60 in a window, 30 in a saver or a terminal, and less on battery.
        #[label("Frame rate" in "a second")]
        fps: Option<u32> = None, 1..=240;
        /// What a saver shows on several monitors.
        #[label("Several monitors", first)]
        monitors: Monitors = Monitors::Each;
        /// Minutes without input until the saver starts by itself; auto is 5, or 60% of the desktop's own time to blank or lock if that is less.
        #[label("Start after" in "min", first)]
        idle_after: Option<f32> = None, 0.01..=1440.0;
        /// Minutes until a saver goes black and rests; 0 is never.
        #[label("Go black after" in "min")]
        blank_after: f32 = 0.0, 0.0..=1440.0;
        /// Whether a saver may show the desktop, for bugs to eat.
        #[label("Bugs may eat the desktop")]
        capture_desktop: bool = true;
    }
}

/// Everything that a user has chosen, from the settings file and the command line.
#[derive(Clone, Debug, Default)]
pub struct Preferences {
    /// The scenes to show, in order. Empty means all of them, in random order.
    pub playlist: Vec<&'static SceneInfo>,
    /// The values of [`General`].
    pub general: Values,
    /// What was typed that may not mean what was meant, for warnings.
    pub doubts: Vec<Error>,
    scenes: BTreeMap<&'static str, Values>,
}

impl Preferences {
    /// Sets the playlist from scene names, or `random`.
    pub fn set_playlist<'a>(
        &mut self,
        names: impl IntoIterator<Item = &'a str>,
    ) -> Result<(), Error> {
        let names = names.into_iter().flat_map(|name| name.split(',')).map(str::trim);
        let names: Vec<_> = names.filter(|name| !name.is_empty()).collect();
        self.playlist = match names[..] {
            [only] if only.eq_ignore_ascii_case("random") => Vec::new(),
            _ => names.into_iter().map(find_scene).collect::<Result<_, _>>()?,
        };
        Ok(())
    }

    /// The one scene to show, if there is just one.
    pub fn only_scene(&self) -> Option<&'static SceneInfo> {
        if let [only] = self.playlist[..] { Some(only) } else { None }
    }

    /// The general settings in force.
    pub fn general(&self) -> General {
        self.general.read().unwrap_or_default()
    }

    /// What was chosen for a scene.
    pub fn values(&self, scene: &SceneInfo) -> Values {
        self.scenes.get(scene.name).cloned().unwrap_or_default()
    }

    /// What was chosen for a scene.
    pub fn values_mut(&mut self, scene: &SceneInfo) -> &mut Values {
        self.scenes.entry(scene.name).or_default()
    }

    /// A scene's edition: its own, else the general one, else the program's `usual` one.
    pub fn edition(&self, scene: &SceneInfo, usual: Edition) -> Edition {
        let own = self.scenes.get(scene.name).and_then(Values::named_edition);
        own.or(self.general.named_edition()).unwrap_or(usual)
    }

    /// What was chosen for a scene, with its edition named: what a run of it starts from.
    pub fn values_in_edition(&self, scene: &SceneInfo, usual: Edition) -> Values {
        let mut values = self.values(scene);
        values.set_edition(self.edition(scene, usual));
        values
    }

    /// What a scene's setting would be if it were not chosen: the preset's, else the edition's.
    pub fn default_in_force(&self, scene: &SceneInfo, key: &str, usual: Edition) -> String {
        if key == EDITION {
            return "auto".into();
        }
        let mut values = self.values_in_edition(scene, usual);
        values.remove(key);
        scene.fill(&mut values);
        values.get(key).unwrap_or_default().into()
    }

    /// Takes back each scene's own edition, so that the general one holds for all.
    pub fn forget_scene_editions(&mut self) {
        self.scenes.values_mut().for_each(|values| values.remove(EDITION));
    }

    /// The setting that a key on a command line means, and the values that it belongs to.
    ///
    /// The key is a general one, `scene.key`, or a bare key of the only scene to show.
    pub fn resolve(&mut self, key: &str) -> Result<(Setting, &mut Values), Error> {
        let general = General::describe();
        let (scene, key) = match (key.split_once('.'), Values::find(&general, key)) {
            (Some((scene, key)), _) => (find_scene(scene)?, key),
            (None, Ok(setting)) => return Ok((setting.clone(), &mut self.general)),
            (None, Err(_)) => (self.only_scene().ok_or_else(|| needs_a_scene(key))?, key),
        };
        let setting = Values::find(&scene.settings(), key).map_err(|e| e.at(scene.name))?.clone();
        Ok((setting, self.values_mut(scene)))
    }
}

fn needs_a_scene(key: &str) -> Error {
    let general = General::describe().into_iter().map(|setting| (None, setting.key));
    let of_scene = |scene: &&'static SceneInfo| {
        let name = Some(scene.name);
        scene.settings().into_iter().map(move |setting| (name, setting.key))
    };
    let known: Vec<_> =
        general.chain([(None, "scene")]).chain(SCENES.iter().flat_map(of_scene)).collect();
    let near = crate::nearest(key, known.iter().map(|&(_, key)| key));
    let owner = known.iter().find(|&&(_, key)| key == near).and_then(|&(scene, _)| scene);
    let full = owner.map_or(near.into(), |scene| format!("{scene}.{near}"));
    Error::input(format!("there is no general setting {key:?}; did you mean {full:?}?"))
}
