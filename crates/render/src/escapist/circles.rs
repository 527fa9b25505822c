//! The original look: plain circles on a plain ground.

use chase_boids::{Role, State};
use raster::colour::{Colour, hex, hsv};
use raster::two_d::{Coat, Disc};
use raster::{Canvas, View};
use sim_kit::Rng;

use super::geometry::{place, scale};

const ESCAPIST: Colour = hex(0xff_c820);

/// The colours of one start.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Circles {
    /// The middle of the runners' hues, in turns. The escapist is yellow, far from any of them.
    hue: f32,
}

impl Circles {
    pub(super) fn new(rng: &mut Rng) -> Self {
        // From teal to purple: all are darker than yellow, which helps where colour is lost.
        Self { hue: rng.between(0.48, 0.8) }
    }

    /// It is dark, since it never changes.
    pub(super) fn ground(self) -> Colour {
        hsv(self.hue, 0.65, 0.17)
    }

    pub(super) fn draw(self, state: &State<'_>, view: View, canvas: &mut Canvas<'_>) {
        let scale = scale(state, view);
        // Where a true size would be a pixel or less, all grow alike.
        let growth = (1.3 / (state.start_radius * scale.min_element())).clamp(1.0, 2.5);
        for role in [Role::Runner, Role::Escapist] {
            for (index, runner) in state.runners.iter().enumerate().filter(|it| it.1.role == role) {
                let colour = match role {
                    Role::Escapist => ESCAPIST,
                    // Steps of the golden ratio spread any number of runners evenly.
                    _ => hsv(
                        self.hue + 0.16 * ((index as f32 * 0.618_034).fract() - 0.5),
                        0.58,
                        0.95,
                    ),
                };
                let radius = runner.radius * scale.min_element() * growth;
                canvas
                    .draw(Disc { centre: place(runner) * scale, radius }, Coat::paint(colour, 1.0));
            }
        }
    }
}
