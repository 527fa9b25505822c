use super::Nowhere;

/// Where 3D models come from, and where generated ones go.
pub trait Models {}

impl Models for Nowhere {}
