//! The climber, seen only through its public interface.

mod odds;
mod referee;
mod rules;
mod stance;
