//! The rules of the cave, through the public API.

mod assisted;
mod autopilot;
mod calm;
mod camera;
mod caverns;
mod game;
mod geometry;
mod mashing;
mod models;
mod original;
mod support;
