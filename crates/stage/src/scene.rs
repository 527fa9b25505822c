use raster::{Frame, View};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::outside::Outside;
use crate::{Error, Event, Setting, Stored, Values};

/// Part of a report.
pub type Json = serde_json::Value;

/// Keys, each with what it does.
pub type Keys = &'static [(&'static str, &'static str)];

/// A core, its painter and its key bindings.
///
/// A tick is: [`Scene::handle`] for each event, a step, then [`Scene::advance`] if anyone will
/// want a picture. Nothing in the painter may change the hash.
pub trait Scene {
    /// Takes in an event. It may reach the core only as input for the next step, since a replay
    /// has that input and no events. A resize comes here after [`Scene::resize`].
    fn handle(&mut self, _event: &Event) {}

    /// Says what later frames are drawn for. A replay repeats each change of size.
    fn resize(&mut self, view: View, outside: &mut dyn Outside);

    /// The same for the picture alone, so that no hash changes. The shape stays about the same.
    fn rescale(&mut self, view: View, outside: &mut dyn Outside) {
        self.resize(view, outside);
    }

    /// Whether what happens in it depends on the frame's size, even with no input.
    fn is_shaped_by_frame(&self) -> bool {
        false
    }

    /// Lets the painter take note of the step.
    fn advance(&mut self);

    /// Brings a frame up to date. Its view is that of the start or the last resize.
    fn draw(&self, frame: &mut Frame);

    /// The settings that [`Scene::restyle`] can change while it runs. None may change the hash.
    fn looks(&self) -> Vec<Setting> {
        Vec::new()
    }

    /// Takes its looks afresh from these values.
    fn restyle(&mut self, _values: &Values, _seed: u64, _view: View) -> Result<(), Error> {
        Ok(())
    }

    /// The ticks that a saver lets pass between two pictures, if its frame rate is automatic.
    fn ticks_per_saver_picture(&self) -> u64 {
        0
    }

    /// The state, for a report. `brief` leaves out long lists.
    fn state(&self, brief: bool) -> Json;

    /// The events of the last step, or of the start, each an object with a `kind`.
    fn events(&self, brief: bool) -> Vec<Json>;

    /// A hash of the whole simulation.
    fn hash(&self) -> u64;

    /// The automatic settings that answer to other settings or to the run itself, and so can hide
    /// an experiment's result. Each has the number that it came to, or none if that keeps changing.
    fn steering(&self) -> &[(&'static str, Option<u32>)] {
        &[]
    }

    /// Whether the scene uses this key, so that the player must not.
    fn claims(&self, _key: &str) -> bool {
        false
    }

    /// Whether its keys are chosen for where they are, as W, A, S and D are, and not for their names.
    fn has_keys_by_place(&self) -> bool {
        false
    }

    /// Whether it is an editor, which may hold work that has not been saved.
    fn is_editor(&self) -> bool {
        false
    }

    /// Those of its listed keys that do anything in this run.
    fn working_keys(&self, listed: Keys) -> Keys {
        listed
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

    /// What events have left outside the core, such as keys that are held, for a recording.
    fn controls(&self) -> Option<Stored> {
        None
    }

    /// Takes those back at the end of a replay, so that the run goes on as if it had never stopped.
    fn restore(&mut self, _controls: &Stored) -> Result<(), Error> {
        Ok(())
    }
}

/// The part of a scene that knows its core's input.
pub(crate) trait Steps: Scene + Send {
    type Input: Default + PartialEq + Send + Serialize + DeserializeOwned;

    /// What the events and the sound since the last step ask of the core.
    fn take_input(&mut self) -> Self::Input {
        Self::Input::default()
    }

    /// Steps the core.
    fn step(&mut self, input: &Self::Input, outside: &mut dyn Outside);
}

/// A state or an event as JSON.
pub(crate) fn json(value: impl Serialize) -> Json {
    crate::log::not_in_a_browser();
    serde_json::to_value(value).expect("states and events have only string keys")
}
