//! What shows only while someone plays: their food, and the time that they have survived.

use chase_boids::State;
use glam::Vec2;
use raster::colour::{WHITE, from_tone};
use raster::two_d::{Coat, Disc, Glow, Streak};
use raster::{Canvas, View};
use sim_kit::TICKS_PER_SECOND;

use super::geometry::{scale, true_unit, unit};
use crate::daylight::{ACCENT, DAY, LAMPLIGHT};

pub(super) fn draw(state: &State<'_>, view: View, canvas: &mut Canvas<'_>) {
    for &crumb in state.food {
        let centre = Vec2::from(crumb) * scale(state, view);
        let disc = |radius: f32| Disc { centre, radius: radius * unit(view) };
        canvas.draw(Glow(disc(8.0)), Coat::light(from_tone(ACCENT), 0.4));
        canvas.draw(disc(2.3), Coat::paint(from_tone(LAMPLIGHT), 1.0));
    }
    let Some(play) = state.play else { return };
    let tenths = play.ticks / (TICKS_PER_SECOND / 10);
    let line = format!("{}.{} s", tenths / 10, tenths % 10);
    let size = (true_unit(view) * if play.is_over { 44.0 } else { 30.0 }).max(10.0);
    let [width, height] = view.character(size);
    let half = Vec2::new(width * line.len() as f32, height) / 2.0;
    let middle = Vec2::new(view.width as f32 / 2.0, 0.07 * view.height as f32 + half.y);
    // So that it can be read over a lily, or on paper.
    let backing = Streak::even(middle - half.with_y(0.0), middle + half.with_y(0.0), 0.75 * height);
    canvas.draw(backing, Coat::paint(from_tone(DAY[5].zenith), 0.7));
    let colour = if play.is_over { from_tone(LAMPLIGHT) } else { WHITE };
    canvas.text((middle - half).into(), size, colour, &line);
}
