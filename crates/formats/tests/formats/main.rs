//! The formats, with no files.

mod figures;
mod fuzz;
mod recordings;
mod routes;
mod typed;
