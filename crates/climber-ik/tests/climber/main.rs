//! The climber, seen only through its public interface.

mod odds;
mod original;
mod referee;
mod rules;
mod stance;
