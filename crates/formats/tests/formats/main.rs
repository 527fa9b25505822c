//! The formats, with no files.

mod animations;
mod figures;
mod fuzz;
mod recordings;
mod routes;
mod typed;
