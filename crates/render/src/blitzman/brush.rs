//! Round-ended strokes, of which dancers are wholly made.
//!
//! They are redrawn in every frame, so they skip tiny-skia's general paths to save power.
//! A stroke is convex, so each of its rows is a soft edge, a plain fill and another soft edge.

use glam::Vec2;

use crate::{Damage, Image, Rect, colour};

/// All points near a line, whose thickness may change along it.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pub(super) ends: [Vec2; 2],
    pub(super) radii: [f32; 2],
}

impl Stroke {
    pub(super) fn line(from: Vec2, to: Vec2, radius: f32) -> Self {
        Self { ends: [from, to], radii: [radius; 2] }
    }

    pub(super) fn disc(centre: Vec2, radius: f32) -> Self {
        Self::line(centre, centre, radius)
    }

    pub(super) fn grown(self, by: f32) -> Self {
        Self { radii: self.radii.map(|radius| radius + by), ..self }
    }
}

/// Paints within a rectangle, and notes what it touches.
pub(super) struct Brush<'a> {
    image: &'a mut Image,
    touched: &'a mut Damage,
    clip: Rect,
    /// Whether a pixel is wholly in a stroke or wholly out of it.
    pub(super) hard_edges: bool,
}

impl<'a> Brush<'a> {
    pub(super) fn new(image: &'a mut Image, touched: &'a mut Damage, clip: Rect) -> Self {
        Self { clip: clip.intersect(image.bounds()), image, touched, hard_edges: false }
    }

    pub(super) fn paint(&mut self, stroke: Stroke, colour: u32) {
        self.wash(stroke, colour, 1.0);
    }

    pub(super) fn wash(&mut self, stroke: Stroke, colour: u32, opacity: f32) {
        // With hard edges, a stroke thinner than a pixel would fall between them.
        let (soft, thinnest) = if self.hard_edges { (0.0, 0.6) } else { (0.5, f32::MIN) };
        let shape = Shape::new(Stroke { radii: stroke.radii.map(|r| r.max(thinnest)), ..stroke });
        let (outer, inner) = (shape.outline(soft), shape.outline(-soft));
        let full = colour::weight(opacity);
        let [top, bottom] = outer.heights().map(|y| first_from(y, self.clip.top, self.clip.bottom));
        let mut band = Rect { left: i32::MAX, ..Rect::default() };
        for y in top..bottom {
            let middle = y as f32 + 0.5;
            let [left, right] = outer.span(middle, self.clip.left, self.clip.right);
            let [solid, solid_end] = inner.span(middle, left, right);
            let row = self.image.row_mut(y as usize);
            for edge in [left..solid, solid_end..right] {
                for x in edge {
                    let cover = shape.cover(Vec2::new(x as f32 + 0.5, middle));
                    let pixel = &mut row[x as usize];
                    *pixel = colour::blend(*pixel, colour, (cover * full as f32) as i32 as u32);
                }
            }
            let span = &mut row[solid as usize..solid_end as usize];
            if full == 256 {
                span.fill(colour::OPAQUE | colour);
            } else {
                span.iter_mut().for_each(|pixel| *pixel = colour::blend(*pixel, colour, full));
            }
            if left < right {
                (band.left, band.right) = (band.left.min(left), band.right.max(right));
            }
            if (y + 1) % Damage::TILE as i32 == 0 || y + 1 == bottom {
                self.touched.add(Rect { top: y, bottom: y + 1, ..band });
                (band.left, band.right) = (i32::MAX, 0);
            }
        }
    }
}

/// The first pixel whose centre is past an edge, kept from `least` to `most`.
#[inline]
fn first_from(edge: f32, least: i32, most: i32) -> i32 {
    ((edge + 0.5) as i32).max(least).min(most)
}

/// A stroke as two circles and the two lines that touch both.
struct Shape {
    stroke: Stroke,
    along: Vec2,
    per_length: f32,
    /// The sine and cosine of the angle between a side and the axis.
    taper: (f32, f32),
    tangent: f32,
}

impl Shape {
    fn new(mut stroke: Stroke) -> Self {
        let Stroke { ends: [from, to], radii: [near, far] } = stroke;
        let length = from.distance(to);
        if length <= 1.01 * (near - far).abs() + 1e-3 {
            stroke = if near > far { Stroke::disc(from, near) } else { Stroke::disc(to, far) };
            return Self {
                stroke,
                along: Vec2::X,
                per_length: 0.0,
                taper: (0.0, 1.0),
                tangent: 0.0,
            };
        }
        let sine = (near - far) / length;
        let taper = (sine, (1.0 - sine * sine).sqrt());
        Self {
            stroke,
            along: (to - from) / length,
            per_length: 1.0 / length,
            taper,
            tangent: sine / taper.1,
        }
    }

    /// How much of the pixel at a point is inside, from 0 to 1.
    #[inline]
    fn cover(&self, point: Vec2) -> f32 {
        let Stroke { ends: [from, to], radii: [near, far] } = self.stroke;
        let point = point - from;
        let ahead = point.dot(self.along) - point.perp_dot(self.along).abs() * self.tangent;
        let t = (ahead * self.per_length).clamp(0.0, 1.0);
        let distance = (point - t * (to - from)).length_squared().sqrt();
        (near + t * (far - near) + 0.5 - distance).clamp(0.0, 1.0)
    }

    fn outline(&self, growth: f32) -> Outline {
        let Stroke { ends, radii } = self.stroke.grown(growth);
        let side = |way: f32| {
            let normal = self.taper.0 * self.along + way * self.taper.1 * self.along.perp();
            let [a, b] = [0, 1].map(|end| ends[end] + radii[end] * normal);
            let (top, bottom) = if a.y < b.y { (a, b) } else { (b, a) };
            // A stroke thinner than a pixel has no solid part.
            let last = if radii[0].min(radii[1]) < 0.0 { top.y } else { bottom.y };
            (top, last, (bottom.x - top.x) / (bottom.y - top.y))
        };
        Outline { ends, radii: radii.map(|radius| radius.max(0.0)), sides: [side(1.0), side(-1.0)] }
    }
}

struct Outline {
    ends: [Vec2; 2],
    radii: [f32; 2],
    /// Each side's upper end, the y of its lower end, and how far it goes right in a row.
    sides: [(Vec2, f32, f32); 2],
}

impl Outline {
    fn heights(&self) -> [f32; 2] {
        let Self { ends: [a, b], radii: [near, far], .. } = self;
        [(a.y - near).min(b.y - far), (a.y + near).max(b.y + far)]
    }

    /// The columns inside at a height, within limits. An empty span lies at `most`.
    #[inline(always)]
    fn span(&self, y: f32, least: i32, most: i32) -> [i32; 2] {
        let (mut left, mut right) = (f32::MAX, f32::MIN);
        let mut include = |from: f32, to: f32| {
            left = if from < left { from } else { left };
            right = if to > right { to } else { right };
        };
        for (end, radius) in self.ends.iter().zip(self.radii) {
            let square = radius * radius - (y - end.y) * (y - end.y);
            if square > 0.0 {
                include(end.x - square.sqrt(), end.x + square.sqrt());
            }
        }
        for &(top, last, slope) in &self.sides {
            if top.y <= y && y < last {
                let x = top.x + (y - top.y) * slope;
                include(x, x);
            }
        }
        let left = first_from(left, least, most);
        [left, first_from(right, left, most)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stroke_covers_its_true_area_and_reports_every_pixel() {
        for (to, radius) in [([80.0, 20.0], 9.0), ([71.5, 83.0], 6.5), ([20.0, 20.0], 15.0)] {
            let (from, to) = (Vec2::splat(20.0), Vec2::from(to));
            let (mut image, mut touched) = (Image::new(100, 100), Damage::new(100, 100));
            let whole = image.bounds();
            Brush::new(&mut image, &mut touched, whole).paint(Stroke::line(from, to, radius), 0xff);
            let ink: f32 = image.pixels().iter().map(|pixel| (pixel & 0xff) as f32 / 255.0).sum();
            let area = radius * (std::f32::consts::PI * radius + 2.0 * from.distance(to));
            assert!((ink / area - 1.0).abs() < 0.01, "{ink} for {area}");
            touched.rects().for_each(|area| image.fill(area, 0));
            assert_eq!(image, Image::new(100, 100));
        }
    }
}
