//! The pictures of idlewild's five scenes, as RGBA bytes for any program to show.
//!
//! Turn on a core's feature, here `climber`, and put a [`Renderer`] beside the core:
//!
//! ```
//! # #[cfg(feature = "climber")] {
//! use climber_ik::{Climber, Config, Input};
//! use idlewild_render::{Renderer, climber::Looks};
//!
//! let mut climber = Climber::new(&Config::modern(), 7)?;
//! let mut renderer = Renderer::new(&Looks::modern(), &climber, 7, [640, 360])?;
//! for _ in 0..60 {
//!     climber.step(&Input::default());
//!     renderer.advance(&climber);
//!     let picture = renderer.draw(&climber);
//!     assert_eq!(picture.rgba.len(), 640 * 360 * 4);
//!     println!("{} rectangles changed", picture.changed.len());
//! }
//! # }
//! # Ok::<(), idlewild_render::ConfigError>(())
//! ```
//!
//! | feature | core | looks |
//! | --- | --- | --- |
//! | `bugs` | `pixel_bugs::Colony` | `bugs::Looks` |
//! | `climber` | `climber_ik::Climber` | `climber::Looks` |
//! | `escapist` | `chase_boids::Chase` | `escapist::Looks` |
//! | `blitzman` | `skeleton_tree::Troupe` | `blitzman::Looks` |
//! | `cave` | `cave_walk::Cave` | `cave::Looks` |
//!
//! The feature `threads` shares large pictures out on rayon's current pool, and changes no pixel.
//! The crate opens no window and reads no file, and it builds for `wasm32-unknown-unknown`.
//!
//! Within a release, the same run gives the same pixels on any machine. A later release may draw
//! a scene better.

#![forbid(unsafe_code)]

#[cfg(any(feature = "blitzman", feature = "cave", feature = "climber", feature = "escapist"))]
mod cycle;
#[cfg(any(
    feature = "blitzman",
    feature = "bugs",
    feature = "cave",
    feature = "climber",
    feature = "escapist"
))]
#[cfg_attr(not(all(feature = "blitzman", feature = "climber")), allow(dead_code))]
mod daylight;
#[cfg_attr(not(any(feature = "blitzman", feature = "escapist")), allow(dead_code))]
mod dissolve;
#[cfg(any(feature = "blitzman", feature = "bugs"))]
#[cfg_attr(not(feature = "blitzman"), allow(dead_code))]
mod landscape;
mod look;
mod painter;
#[cfg(any(feature = "blitzman", feature = "climber"))]
#[cfg_attr(not(all(feature = "blitzman", feature = "climber")), allow(dead_code))]
mod people;
#[cfg(any(feature = "blitzman", feature = "cave", feature = "climber"))]
mod period_screen;
mod renderer;

#[cfg(feature = "blitzman")]
pub mod blitzman;
#[cfg(feature = "bugs")]
pub mod bugs;
#[cfg(feature = "cave")]
pub mod cave;
#[cfg(feature = "climber")]
pub mod climber;
#[cfg(feature = "escapist")]
pub mod escapist;

#[doc(hidden)]
pub use dissolve::Departure;
pub use look::Look;
pub use painter::Drawable;
#[doc(hidden)]
pub use painter::Painter;
pub use renderer::{Area, Picture, Renderer};
pub use sim_kit::ConfigError;
pub use sim_kit::settings::Colour;
