//! Stick figures that can be posed, edited and played, and that make up dances to a beat.
//!
//! A [`Figure`] is a tree of segments with up to sixteen poses. A [`Troupe`] puts it on stage:
//!
//! ```
//! use skeleton_tree::{Config, Figure, Input, Troupe};
//!
//! let mut config = Config::default();
//! config.figure = Figure::built_in("horse").unwrap();
//! let mut troupe = Troupe::new(&config, 7)?;
//!
//! let mut input = Input::default();
//! input.loudness = 0.8;
//! for tick in 0..600 {
//!     input.beat = tick % 40 == 0;
//!     troupe.step(&input);
//! }
//! assert_eq!(troupe.state().bpm, 90.0);
//! assert_eq!(troupe.state().joints.len(), 12);
//! # Ok::<(), skeleton_tree::ConfigError>(())
//! ```
//!
//! Angles are in 256ths of a turn, and relative to the parent segment. The y axis points down,
//! so 0 points right and 64 down.
//!
//! An [`Animation`] has up to eight figures, with colours, holds and easings, and gives the pose at
//! any time.
//!
//! With [`Config::modern`], the dancers share a floor in three dimensions: see [`Dancer::on_floor`].
//!
//! The same config, seed and inputs give the same run on every platform.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod anatomy;
mod angle;
mod animation;
mod boogie;
mod built_in;
mod clock;
mod command;
mod config;
mod dancer;
mod editor;
mod ensemble;
mod figure;
mod state;
mod troupe;

pub use anatomy::Part;
pub use animation::{Actor, Animation, Easing, Keyframe, Spin, Stroke};
pub use command::{Command, Editing, Scope, Studio};
pub use config::{Config, Dance, EditorKind, Input, Mode};
pub use dancer::Dancer;
pub use ensemble::{OnFloor, Passage, Phrase, Style};
pub use figure::{Figure, FigureError, Pose, Segment};
pub use sim_kit::{ConfigError, Simulation};
pub use state::{Event, State};
pub use troupe::Troupe;
