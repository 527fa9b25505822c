//! The rules of the cave, through the public API.

mod autopilot;
mod camera;
mod game;
mod geometry;
mod mashing;
mod models;
mod original;
mod support;
