//! Internal to idlewild, with no promise of stability: the outside world that frontends share.
//!
//! Arguments, the settings file, pictures, figures, models, music and recordings all come in
//! here. A frontend that shows scenes to a person needs only [`Launch`] and [`Session`].

mod album;
pub mod atomic;
mod clip;
mod collection;
pub mod command_line;
mod devices;
mod edited_file;
mod file_kind;
pub mod files;
mod folders;
mod gallery;
mod gif;
mod launch;
mod machine;
pub mod manual;
mod needed_files;
mod opening;
mod options;
mod outputs;
pub mod paths;
pub mod pictures;
pub mod program;
pub mod progress;
mod recording_file;
mod session;
pub mod settings_file;
mod showing;
mod taken;
mod unsaved_work;
mod worker;

pub use clip::{CLIP_SECONDS, Filming};
pub use file_kind::FileKind;
pub use gif::Gif;
pub use launch::Launch;
pub use machine::Machine;
pub use opening::check_files;
pub use options::SceneOptions;
pub use outputs::Outputs;
pub use recording_file::RecordingFile;
pub use session::Session;
pub use showing::{Command, News, OnShow};
pub use stage::Error;
