use render::{Frame, View};
use serde::Serialize;
use sim_kit::settings::Setting;

use crate::outside::Outside;
use crate::{Error, Event, Values};

/// Part of a report.
pub type Json = serde_json::Value;

/// A core, its painter and its key bindings.
///
/// A tick is: [`Scene::handle`] for each event, [`Scene::step`], then [`Scene::advance`] if anyone
/// will want a picture. Nothing in the painter may change the hash.
pub trait Scene {
    /// Takes in an event, which has its effect in the next step. A new size is already valid.
    fn handle(&mut self, event: &Event, outside: &mut dyn Outside);

    /// Steps the core.
    fn step(&mut self, outside: &mut dyn Outside);

    /// Lets the painter take note of the step.
    fn advance(&mut self);

    /// Brings a frame up to date. Its size is that of the start or the last resize.
    fn draw(&self, frame: &mut Frame);

    /// The state, for a report. `brief` leaves out long lists.
    fn state(&self, brief: bool) -> Json;

    /// The events of the last step, or of the start, each an object with a `kind`.
    fn events(&self, brief: bool) -> Vec<Json>;

    /// A hash of the whole simulation.
    fn hash(&self) -> u64;

    /// Whether the scene uses this key, so that the player must not.
    fn claims(&self, _key: &str) -> bool {
        false
    }

    /// Whether someone is working or playing in it, so that a playlist must not move on.
    fn is_attended(&self) -> bool {
        false
    }

    /// Whether it follows the pointer, which a terminal must then be asked to report.
    fn uses_pointer(&self) -> bool {
        false
    }

    /// Whether one of its own keys has asked to end the program.
    fn wants_quit(&self) -> bool {
        false
    }

    /// Called once when the scene is left, to keep any unsaved work.
    fn finish(&mut self, _outside: &mut dyn Outside) -> Result<(), Error> {
        Ok(())
    }

    /// Has its 3D model written to a file.
    fn write_model(&self, _path: &str, _outside: &mut dyn Outside) -> Result<(), Error> {
        Err(Error::input("this scene has no 3D model to write"))
    }
}

/// What a scene starts from.
#[derive(Clone, Debug)]
pub struct Start {
    /// Decides everything random.
    pub seed: u64,
    /// What it is shown on.
    pub view: View,
    /// The scene's settings, as far as the user chose them.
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
}

type Starter = fn(&Start, &mut dyn Outside) -> Result<Box<dyn Scene>, Error>;

/// A scene's entry in the list.
#[derive(Debug)]
pub struct SceneInfo {
    /// Its name on command lines and in files.
    pub name: &'static str,
    /// Its name in menus.
    pub title: &'static str,
    /// One sentence on what happens in it.
    pub about: &'static str,
    /// The revision of its core's rules.
    pub rules: u32,
    /// Its own keys, each with what it does.
    pub keys: &'static [(&'static str, &'static str)],
    /// The kinds of file that it opens, each with the setting that takes the path.
    pub opens: &'static [(Content, &'static str)],
    /// For the scene that edits figures, the setting and value that open its editor.
    pub editor: Option<(&'static str, &'static str)>,
    /// Lists its settings.
    pub settings: fn() -> Vec<Setting>,
    /// Starts it.
    pub start: Starter,
}

/// A state or an event as JSON.
pub(crate) fn json(value: impl Serialize) -> Json {
    serde_json::to_value(value).expect("states and events have only string keys")
}
