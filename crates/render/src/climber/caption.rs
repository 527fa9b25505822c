//! Says where the climber got stuck on a user's route.

use climber_ik::{CENTIMETRE, State};
use glam::Vec2;
use raster::colour::{Weight, from_tone, hex};
use raster::two_d::{Coat, Ring};
use raster::{Canvas, Rect};

use super::camera::Lens;
use super::site::is_own_route;
use crate::daylight::LAMPLIGHT;

#[derive(Default)]
pub(super) struct Caption(Option<(Vec2, String)>);

impl Caption {
    pub(super) fn follow(&mut self, state: &State<'_>) {
        let place = state.stuck_at.filter(|_| is_own_route(state.holds)).map(Vec2::from);
        if place != self.0.as_ref().map(|shown| shown.0) {
            self.0 = place.map(|at| {
                let [x, y] = (at / CENTIMETRE).round().to_array().map(|it| it as i32);
                (
                    at,
                    if y == 0 {
                        "Stuck on the ground".into()
                    } else {
                        format!("Stuck at x {x}, y {y} cm")
                    },
                )
            });
        }
    }

    /// A ring round the hold, and the words at the bottom of the frame.
    pub(super) fn draw(&self, lens: Lens, top_row: i32, canvas: &mut Canvas<'_>) {
        let Some((at, line)) = &self.0 else { return };
        let (colour, view) = (from_tone(LAMPLIGHT), lens.view);
        let ring = Ring {
            centre: lens.project(*at, top_row),
            radius: 19.0 * lens.scale,
            width: lens.scale.max(1.0),
        };
        canvas.draw(ring, Coat::paint(colour, 0.8));
        let size = (view.width.min(view.height) as f32 / 36.0).round().max(10.0);
        let [wide, high] = view.character(size);
        let width = wide * line.len() as f32;
        let [left, top] =
            [(view.width as f32 - width) / 2.0, view.height as f32 - 2.2 * high].map(f32::round);
        let plate =
            Rect::around(left - wide, top - 0.3 * high, left + width + wide, top + 1.3 * high);
        canvas.tint(plate, hex(0x10141f), Weight::new(170));
        canvas.text([left, top], size, colour, line);
    }
}
