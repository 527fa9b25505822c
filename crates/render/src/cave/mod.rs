//! The picture of the cave: a tunnel by lamplight, and those who are in it.

mod assets;
mod ends;
mod faces;
mod gems;
mod growths;
mod lanterns;
mod looks;
mod material;
mod overlay;
mod painter;
mod people;
mod person;
mod piece;
mod pose;
mod scenery;
mod shapes;
mod space;
mod spider;
mod station;
#[cfg(test)]
mod tests;
mod textures;
mod walls;

pub use looks::Looks;
#[doc(hidden)]
pub use material::Material;
#[doc(hidden)]
pub use painter::CavePainter;
