//! What scenes need from the world beyond them. `host` provides the real thing.
//!
//! Every method has a default that has nothing to give, which is all that [`Nowhere`] is.

mod figures;
mod models;
mod nowhere;
mod pictures;
mod routes;
mod sound;

pub use figures::*;
pub use models::*;
pub use nowhere::Nowhere;
pub use pictures::*;
pub use routes::*;
pub use sound::*;

use crate::Error;

/// The world beyond a scene.
pub trait Outside: Pictures + Figures + Sound + Models + Routes {
    /// Tells the user of something that went wrong without stopping the scene.
    fn warn(&mut self, _warning: Error) {}

    /// Called before a scene starts: what the last one opened is put aside.
    fn begin_run(&mut self) {}

    /// Called after that. If the scene could not start, the last one goes on, with all that it had.
    fn settle_run(&mut self, _started: bool) {}

    /// Puts aside what this scene's run has opened, and stops listening for it.
    fn leave_run(&mut self, _scene: &'static str) {}

    /// Takes that up again, since the run goes on.
    fn resume_run(&mut self, _scene: &'static str) {}

    /// Whether the program is ending, so that a replay or a frame should take no more ticks.
    fn is_ending(&self) -> bool {
        false
    }
}

impl Outside for Nowhere {}
