//! Lists of `(tick, event)`, in input files and in recordings of version 1.

use serde::Deserialize;
use sim_kit::StateHasher;
use stage::outside::Pulse;
use stage::{Cue, Error, Event, Key};

use crate::notation::{Document, Node};
use crate::size;
use crate::text::MIB;

/// The longest that an input file may be.
pub const LIMIT: u64 = 64 * MIB;

/// Numbers are read as fractions, so that `640` and `640.0` both do.
#[derive(Deserialize)]
#[serde(rename = "Event")]
enum Stored {
    KeyDown(String),
    KeyUp(String),
    PointerMove(f32, f32),
    PointerDown,
    PointerUp,
    Resize(f64, f64),
    Heard(bool, f32),
}

/// Reads an input file.
pub fn parse(document: &Document) -> Result<Vec<Cue>, Error> {
    document.root().map_or(Ok(Vec::new()), |root| parse_list(&root))
}

/// Reads a list, and puts it in order of tick. Events of one tick keep their order.
pub(crate) fn parse_list(list: &Node<'_>) -> Result<Vec<Cue>, Error> {
    let cue = |node: &Node<'_>| {
        let (tick, stored) = node.parse()?;
        let checked = || Ok((whole(tick, "a tick")?, event(stored)?));
        checked().map_err(|error| node.blame(error))
    };
    let mut cues = list.items()?.iter().map(cue).collect::<Result<Vec<Cue>, _>>()?;
    cues.sort_by_key(|cue| cue.0);
    Ok(cues)
}

pub(crate) fn whole(number: f64, what: &str) -> Result<u64, Error> {
    if number >= 0.0 && number.fract() == 0.0 {
        Ok(number as u64)
    } else {
        Err(Error::input(format!("{what} must be a whole number from 0 up, but it is {number}")))
    }
}

fn event(stored: Stored) -> Result<Event, Error> {
    Ok(match stored {
        Stored::KeyDown(name) => Event::KeyDown(Key::new(&name)?),
        Stored::KeyUp(name) => Event::KeyUp(Key::new(&name)?),
        Stored::PointerMove(x, y) if x.abs() <= 1e6 && y.abs() <= 1e6 => Event::PointerMove(x, y),
        Stored::PointerMove(..) => {
            return Err(Error::input("a pointer's place must be from -1000000 to 1000000"));
        }
        Stored::PointerDown => Event::PointerDown,
        Stored::PointerUp => Event::PointerUp,
        Stored::Resize(width, height) => {
            // A window can shrink to nothing, which a scene takes as one pixel.
            let [width, height] = [whole(width, "a width")?, whole(height, "a height")?];
            let [width, height] = size::check(width.max(1), height.max(1))?;
            Event::Resize(width, height)
        }
        Stored::Heard(beat, loudness) if (0.0..=1.0).contains(&loudness) => {
            Event::Heard(Pulse { beat, loudness, in_bar: 0 })
        }
        Stored::Heard(..) => return Err(Error::input("a loudness must be from 0 to 1")),
    })
}

/// A number that tells one cue from another. Recordings store it, so it never changes.
pub fn fingerprint((tick, event): &Cue) -> u32 {
    let (kind, numbers, key) = match *event {
        Event::KeyDown(ref key) => (0_u8, [0.0; 2], key.name()),
        Event::KeyUp(ref key) => (1, [0.0; 2], key.name()),
        Event::PointerMove(x, y) => (2, [x, y], ""),
        Event::PointerDown => (3, [0.0; 2], ""),
        Event::PointerUp => (4, [0.0; 2], ""),
        Event::Resize(width, height) => (5, [width as f32, height as f32], ""),
        Event::Heard(Pulse { beat, loudness, .. }) => (6, [beat.into(), loudness], ""),
    };
    let mut hasher = StateHasher::new();
    hasher.unsigned(*tick);
    hasher.unsigned(kind);
    hasher.floats(&numbers);
    hasher.bytes(key.as_bytes());
    hasher.finish() as u32
}
