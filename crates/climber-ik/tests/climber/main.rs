//! The climber, seen only through its public interface.

mod anatomy;
mod odds;
mod original;
mod referee;
mod routes;
mod rules;
mod stance;
mod technique;
