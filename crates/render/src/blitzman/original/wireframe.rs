//! A figure as lines and circles, one pixel thick.

use glam::Vec2;
use raster::{Canvas, Colour, Rect, View};
use sim_kit::math;
use skeleton_tree::Dancer;

use super::super::camera::Camera;
use crate::period_screen::period_pixel;

/// An Amiga's screen has so many lines.
const LINES: u32 = 256;

/// Draws figures in the large pixels of an Amiga.
#[derive(Clone, Copy)]
pub struct Wireframe {
    /// The side of one, in the canvas's own pixels.
    pub pixel: u32,
    /// The colour of the lines.
    pub colour: Colour,
}

impl Wireframe {
    /// The side of an Amiga's pixel in a view.
    pub fn pixel_in(view: View) -> u32 {
        period_pixel(view, LINES)
    }

    /// Draws a whole figure.
    pub fn draw(self, dancer: &Dancer<'_>, camera: Camera, canvas: &mut Canvas<'_>) {
        (0..dancer.joints.len()).for_each(|index| self.draw_segment(dancer, index, camera, canvas));
    }

    /// Draws one of its segments.
    pub fn draw_segment(
        self,
        dancer: &Dancer<'_>,
        index: usize,
        camera: Camera,
        canvas: &mut Canvas<'_>,
    ) {
        let place = |joint: [f32; 2]| {
            let in_figure = Vec2::from(joint) + Vec2::from(dancer.shift);
            Vec2::from(camera.pixel(in_figure.into())) / self.pixel as f32
        };
        let (segment, end) = (&dancer.figure.segments()[index], place(dancer.joints[index]));
        if segment.length < 0.0 {
            self.circle(end, -segment.length * camera.scale / self.pixel as f32, canvas);
        } else {
            self.line(place(segment.parent.map_or([0.0; 2], |it| dancer.joints[it])), end, canvas);
        }
    }

    fn plot(self, place: Vec2, canvas: &mut Canvas<'_>) {
        let [left, top] = place.to_array().map(|at| (at as i32).saturating_mul(self.pixel as i32));
        canvas.fill(Rect::new(left, top, self.pixel, self.pixel), self.colour);
    }

    /// The large pixels that a canvas has along an axis. However long a shape, only these are tried.
    fn span(self, axis: usize, canvas: &Canvas<'_>) -> [i32; 2] {
        let Rect { left, top, right, bottom } = canvas.clip();
        [[left, right], [top, bottom]][axis].map(|edge| edge / self.pixel as i32)
    }

    /// A pixel for each step along the longer axis.
    fn line(self, from: Vec2, to: Vec2, canvas: &mut Canvas<'_>) {
        let [from, to] = [from, to].map(Vec2::floor);
        let axis = (to - from).abs().max_position();
        let [least, most] = self.span(axis, canvas);
        let (first, last) = (from[axis].min(to[axis]) as i32, from[axis].max(to[axis]) as i32);
        for step in first.max(least)..=last.min(most) {
            let share = if first == last {
                0.0
            } else {
                (step as f32 - from[axis]) / (to[axis] - from[axis])
            };
            self.plot((from + (to - from) * share + 0.5).floor(), canvas);
        }
    }

    /// Its top and bottom get a pixel for each column, and its sides one for each row.
    fn circle(self, centre: Vec2, radius: f32, canvas: &mut Canvas<'_>) {
        let (centre, radius) = (centre.floor(), math::round(radius));
        let reach = math::round(radius * std::f32::consts::FRAC_1_SQRT_2);
        for axis in 0..2 {
            let [least, most] = self.span(axis, canvas);
            let (first, last) = ((centre[axis] - reach) as i32, (centre[axis] + reach) as i32);
            for step in first.max(least)..=last.min(most) {
                let along = step as f32 - centre[axis];
                let aside = math::round(math::sqrt((radius * radius - along * along).max(0.0)));
                for side in [-aside, aside] {
                    let offset =
                        if axis == 0 { Vec2::new(along, side) } else { Vec2::new(side, along) };
                    self.plot(centre + offset, canvas);
                }
            }
        }
    }
}
