//! Internal to idlewild, with no promise of stability: the outside world that frontends share.
//!
//! Arguments, the settings file, pictures, figures, models, music and recordings all come in
//! here. A frontend that shows scenes to a person needs only [`Launch`] and [`Session`].

#![forbid(unsafe_code)]

pub mod atomic;
pub mod command_line;
mod devices;
mod edited_file;
mod file_kind;
pub mod files;
mod launch;
mod machine;
pub mod manual;
mod options;
mod outputs;
pub mod paths;
pub mod pictures;
pub mod program;
mod recording_file;
mod session;
pub mod settings_file;
mod unsaved_work;

pub use file_kind::FileKind;
pub use launch::Launch;
pub use machine::Machine;
pub use options::SceneOptions;
pub use outputs::Outputs;
pub use recording_file::RecordingFile;
pub use session::Session;
pub use stage::Error;
