//! Internal to idlewild, with no promise of stability: scenes, and the player that runs them.
//!
//! A [`Scene`] is a core, its painter and its key bindings. A [`Run`] is one scene from its first
//! tick on. The [`Player`] shows one run after another to a person. Nothing here touches a file,
//! a clock or a device: whatever a scene needs from there, it asks of [`outside::Outside`].

#![forbid(unsafe_code)]

mod error;
mod event;
pub mod outside;
mod player;
mod preferences;
mod run;
mod scene;
mod scenes;
mod values;

pub use error::{Error, nearest};
pub use event::{Event, Key};
pub use player::{Player, Request, Show};
pub use preferences::{General, Monitors, Preferences};
pub use run::{Cue, Run};
pub use scene::{Content, Json, Scene, SceneInfo, Start};
pub use scenes::{SCENES, find_scene};
pub use sim_kit::TICKS_PER_SECOND;
pub use sim_kit::settings::{Kind, Setting, Settings};
pub use values::Values;
