//! Files in, files out, and the golden runs.

mod atomic;
mod command_line;
mod golden;
mod models;
mod music;
mod photos;
mod pictures;
mod reference;
mod session;
mod settings_file;
