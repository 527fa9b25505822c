//! Lays out a pond: stones in the shallows, beds of lilies, and plants that lean in from the bank.

mod bank;
mod layout;
mod lilies;
mod planner;
mod stones;

pub(super) use layout::Plan;
pub(in crate::escapist) use lilies::loose_pad;
