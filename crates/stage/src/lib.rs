//! Internal to idlewild, with no promise of stability: scenes, and the player that runs them.
//!
//! A [`Scene`] is a core, its painter and its key bindings. A [`Run`] is one scene from its first
//! tick on, and a [`Recording`] repeats one. The [`Player`] shows one run after another to a
//! person. Nothing here touches a file, a clock or a device: whatever a scene needs from there, it
//! asks of [`outside::Outside`].

#![forbid(unsafe_code)]

mod error;
mod event;
mod log;
pub mod outside;
mod player;
mod preferences;
mod recording;
mod run;
mod scene;
mod scene_info;
mod scenes;
mod stepper;
mod values;

pub use error::{Error, nearest};
pub use event::{Cue, Event, Key};
pub use log::{Log, Stored};
pub use player::{Clock, Player, Request, Role, Show, draw_notice};
pub use preferences::{General, Monitors, Preferences};
pub use recording::{Course, MOST_TICKS, NeededFile, Recording};
pub use run::Run;
pub use scene::{Json, Keys, Scene};
pub use scene_info::{Content, SceneInfo, Start};
pub use scenes::{SCENES, find_scene};
pub use sim_kit::TICKS_PER_SECOND;
pub use sim_kit::settings::support::in_words;
pub use sim_kit::settings::{Edition, Kind, Setting, Settings};
pub use values::Values;
