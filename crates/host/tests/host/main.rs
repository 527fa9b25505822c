//! Files in, files out, and the golden runs.

mod atomic;
mod fuzz;
mod golden;
mod layers;
mod models;
mod music;
mod pictures;
mod settings_edit;
mod typed;
