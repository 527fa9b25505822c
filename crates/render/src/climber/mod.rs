//! The painter of the climber.
//!
//! The original look is all in `original`. In the modern one, scenery is painted once into layers.
//! Everything else is a list of strokes, made anew for each frame and compared with the last: only
//! where they differ is anything repainted.

mod block;
mod camera;
mod caption;
mod clouds;
mod dress;
mod figure;
mod flora;
mod gauges;
mod grid;
mod hills;
mod holds;
mod item;
mod lamp;
mod layer;
mod looks;
mod moment;
mod motions;
mod noise;
mod original;
mod painter;
mod relief;
mod rock;
mod rope;
mod scenery;
mod site;
mod sketch;
mod sky;
mod still;
mod wildlife;

pub use looks::Looks;
#[doc(hidden)]
pub use painter::ClimberPainter;
