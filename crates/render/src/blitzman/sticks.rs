//! An animation's figures as their maker drew them: lines with round ends, and circles.

use std::borrow::Borrow;

use glam::Vec2;
use raster::colour::{self, hex};
use raster::two_d::{Coat, Ring, Streak};
use raster::{Canvas, Colour};
use skeleton_tree::{Actor, Pose, Stroke};

use super::camera::Camera;

#[derive(Clone, Copy)]
enum Form {
    /// A disc is a line of no length.
    Line([Vec2; 2]),
    /// The centre, and the radius of the middle of the line.
    Ring(Vec2, f32),
}

#[derive(Clone, Copy)]
struct Piece {
    form: Form,
    half_width: f32,
    colour: Colour,
}

/// Posed figures, from the back to the front.
pub struct Sticks {
    pieces: Vec<Piece>,
}

impl Sticks {
    /// The colour of a stroke that has none. It shows on white and on black.
    pub const INK: Colour = hex(0xf2_9a3c);

    /// Each actor in its pose.
    pub fn new(actors: &[Actor], poses: &[impl Borrow<Pose>]) -> Self {
        let mut pieces = Vec::new();
        for (actor, pose) in actors.iter().zip(poses.iter().map(Borrow::borrow)) {
            let (joints, usual) = (actor.joints(pose), actor.usual_thickness());
            let mut order: Vec<usize> = (0..joints.len()).collect();
            order.sort_by_key(|&index| actor.strokes[index].layer);
            for index in order {
                let (segment, stroke) = (&actor.segments[index], actor.strokes[index]);
                let start = segment.parent.map_or(pose.shift, |parent| joints[parent]);
                let (end, radius) = (Vec2::from(joints[index]), -segment.length);
                let half = stroke.thickness.unwrap_or(usual) / 2.0;
                let (form, half_width) = if radius <= 0.0 {
                    (Form::Line([start.into(), end]), half)
                } else if Self::is_solid(&stroke, half, radius) {
                    (Form::Line([end; 2]), radius)
                } else {
                    (Form::Ring(end, radius - half), half)
                };
                if half_width > 0.0 {
                    let colour = stroke.colour.map_or(Self::INK, colour::rgb);
                    pieces.push(Piece { form, half_width, colour });
                }
            }
        }
        Self { pieces }
    }

    /// Whether a circle is filled, or its line so thick that only a pinhole would be left.
    pub(super) fn is_solid(stroke: &Stroke, half_width: f32, radius: f32) -> bool {
        stroke.filled || 2.4 * half_width >= radius
    }

    /// The left, top, right and bottom of all that is drawn, if anything is.
    pub fn bounds(&self) -> Option<[f32; 4]> {
        let each = self.pieces.iter().map(|&Piece { form, half_width, .. }| match form {
            Form::Line([a, b]) => (a.min(b) - half_width, a.max(b) + half_width),
            Form::Ring(at, radius) => (at - (radius + half_width), at + (radius + half_width)),
        });
        let (low, high) = each.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        Some([low.x, low.y, high.x, high.y])
    }

    /// Draws them in their own colours, or all in one.
    pub fn draw(&self, camera: Camera, colour: Option<Colour>, canvas: &mut Canvas<'_>) {
        // A stroke thinner than a pixel would fade away, or with hard edges fall between two.
        let least = if canvas.has_hard_edges() { 0.55 } else { 0.42 };
        let pixel = |point: Vec2| camera.origin + camera.scale * point;
        for piece in &self.pieces {
            let coat = Coat::paint(colour.unwrap_or(piece.colour), 1.0);
            let half = (piece.half_width * camera.scale).max(least);
            match piece.form {
                Form::Line([a, b]) => canvas.draw(Streak::even(pixel(a), pixel(b), half), coat),
                Form::Ring(centre, radius) => {
                    let (centre, radius) = (pixel(centre), radius * camera.scale);
                    canvas.draw(Ring { centre, radius, width: 2.0 * half }, coat);
                }
            }
        }
    }
}
