//! Internal to idlewild, with no promise of stability: the outside world that frontends share.
//!
//! Arguments, the settings file, pictures, figures, models, music and recordings all come in
//! here. A frontend that shows scenes to a person needs only [`Launch`] and [`Session`].

#![forbid(unsafe_code)]

pub mod atomic;
pub mod command_line;
mod figures;
pub mod inputs;
mod launch;
mod machine;
pub mod manual;
mod models;
pub mod notation;
mod options;
pub mod paths;
pub mod pictures;
pub mod program;
mod recording;
mod session;
pub mod settings_edit;
pub mod settings_file;
mod sound;
pub mod text;

pub use launch::Launch;
pub use machine::Machine;
pub use options::{SceneOptions, check_size, parse_size};
pub use recording::Recording;
pub use session::Session;
pub use stage::Error;
