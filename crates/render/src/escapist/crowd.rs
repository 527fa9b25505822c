//! Too many runners to draw in detail. Each is one stroke of light, coloured by where it heads,
//! so that streams and their folds stand out.

use chase_boids::{Mood, State};
use glam::Vec2;
use raster::Frame;
use raster::two_d::{Bands, Coat, Disc, Streak};

use super::geometry::scale;
use super::painting::Painting;

pub(super) const MOST_IN_DETAIL: usize = 300;
/// A stroke's length at top speed, in radii.
const LENGTH: f32 = 11.0;

pub(super) fn is_crowd(state: &State<'_>) -> bool {
    state.runners.len() > MOST_IN_DETAIL
}

/// Draws the whole frame: the painting, and the crowd over it.
pub(super) fn draw(
    state: &State<'_>,
    painting: &Painting,
    frame: &mut Frame,
    bands: &mut Bands<Streak>,
) {
    let (scale, palette) = (scale(state, frame.view()), painting.palette());
    let usual_radius = state.start_radius * scale.min_element();
    let radius = (0.8 * usual_radius).max(0.6);
    let reach = scale * (LENGTH * radius / (state.max_speed * scale.x)).min(8.0);
    // The more that strokes overlap, the fainter each is.
    let cover = state.runners.len() as f32 * radius * radius / frame.image.pixels().len() as f32;
    let strength = (0.008 / cover).clamp(0.07, 0.9) * if painting.is_on() { 0.2 } else { 1.0 };
    let per_speed = 1.0 / state.max_speed;

    let strokes = state.runners.iter().map(|runner| {
        let (place, motion) = (Vec2::from(runner.position), Vec2::from(runner.velocity));
        let head = Disc { centre: place * scale, radius };
        let tail = Disc { centre: head.centre - motion * reach, radius: 0.15 * radius };
        let heading = motion * per_speed;
        let alarm = if runner.mood == Mood::Avoid { 0.12 } else { 0.0 };
        let shade = 0.3 + 0.22 * heading.x + 0.12 * heading.y + 0.25 * heading.length_squared();
        (Streak::new(tail, head), Coat::light(palette.at(shade + alarm), strength))
    });
    let picture = painting.picture();
    let all = frame.image.bounds();
    frame.canvas().edit(all, |image, _| {
        bands.draw(image, |image, area| picture.show(image, area), strokes);
    });
}
