//! How people are drawn: faceless, tapered and rim-lit, and told apart by clothes and hats.
//!
//! All is in three dimensions, with y up and z to the viewer, and in heights of the person.

mod cloth;
mod outfit;
mod person;
mod silhouette;

pub(crate) use cloth::Cloth;
pub(crate) use outfit::{Dyes, Outfit};
#[cfg(feature = "blitzman")]
pub(crate) use person::Limb;
pub(crate) use person::Trunk;
pub(crate) use silhouette::Silhouette;
