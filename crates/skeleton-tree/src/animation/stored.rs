//! An animation through serde.

use alloc::format;
use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::whole::Animation;

/// Borrowed on the way out, and owned on the way in.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Animation", deny_unknown_fields)]
struct Stored<Actors, Frame> {
    actors: Actors,
    frames: Vec<Frame>,
    tempo: f32,
    floor: Option<f32>,
}

impl Serialize for Animation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (actors, frames) = (self.actors(), self.frames().collect());
        Stored { actors, frames, tempo: self.tempo, floor: Some(self.floor) }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Animation {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { actors, frames, tempo, floor } = Stored::deserialize(deserializer)?;
        Self::new(actors, frames, tempo, floor)
            .map_err(|error| de::Error::custom(format!("animation: {}{error}", error.place())))
    }
}
