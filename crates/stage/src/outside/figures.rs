use super::Nowhere;

/// Where figures come from, and where edited ones go.
pub trait Figures {}

impl Figures for Nowhere {}
