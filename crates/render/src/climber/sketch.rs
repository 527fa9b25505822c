//! Collects strokes given in world units, in groups that change together.

use glam::Vec2;

use super::camera::Lens;
use super::light::{Light, Tone, pixel, tone};
use super::stroke::{self, Stroke};
use crate::{Image, Rect};

/// Strokes that are repainted together when any of them changes.
#[derive(Default, PartialEq)]
pub(super) struct Group {
    strokes: Vec<Stroke>,
    is_shadow: bool,
    pub bounds: Rect,
}

impl Group {
    pub(super) fn paint(&self, image: &mut Image, clip: Rect, mask: &mut Vec<u32>) {
        let clip = clip.intersect(self.bounds);
        if self.is_shadow {
            stroke::paint_shadow(&self.strokes, clip, image, mask);
        } else if !clip.is_empty() {
            stroke::paint(&self.strokes, clip, image);
        }
    }
}

pub(super) struct Sketch {
    pub groups: Vec<Group>,
    lens: Lens,
    top_row: i32,
    light: Light,
    to_light: Vec2,
}

impl Sketch {
    pub(super) fn new(lens: Lens, top_row: i32, light: Light, sun_side: f32) -> Self {
        Self { groups: Vec::new(), lens, top_row, light, to_light: Vec2::new(0.8 * sun_side, -0.6) }
    }

    /// Whether small things are worth drawing.
    pub(super) fn is_fine(&self) -> bool {
        self.lens.is_fine()
    }

    pub(super) fn begin_group(&mut self) {
        self.groups.push(Group::default());
    }

    pub(super) fn begin_shadow(&mut self) {
        self.groups.push(Group { is_shadow: true, ..Group::default() });
    }

    /// Adds a stroke that is already in pixels.
    pub(super) fn push(&mut self, stroke: Stroke) {
        let frame = Rect::new(0, 0, self.lens.view.width, self.lens.view.height);
        let bounds = stroke.bounds().intersect(frame);
        if let (Some(group), false) = (self.groups.last_mut(), bounds.is_empty()) {
            group.bounds = group.bounds.union(bounds);
            group.strokes.push(stroke);
        }
    }

    /// In a terminal, points snap to half pixels, so that slow motion changes few cells.
    fn place(&self, point: Vec2) -> Vec2 {
        let exact = self.lens.project(point, self.top_row);
        if self.lens.view.coarse { (exact * 2.0).round() / 2.0 } else { exact }
    }

    fn stroke(&self, from: Vec2, to: Vec2, radii: [f32; 5], caps: [f32; 2], colour: u32) -> Stroke {
        // In a small frame limbs thicken, and nothing is thinner than a pixel.
        let boldness = if self.is_fine() { 1.0 } else { 1.15 };
        let pixels = |size: f32| (size * self.lens.scale * boldness).max(0.45);
        // People are lit more kindly than rock, so that their colours carry at any hour.
        let kind = |light: Tone, white: f32| pixel(tone(colour) * light.lerp(Tone::ONE, white));
        Stroke {
            from: self.place(from),
            to: self.place(to),
            radii: radii.map(pixels),
            caps: caps.map(pixels),
            colours: [
                kind(self.light.ambient, 0.2),
                kind(self.light.ambient + self.light.sun * 0.95, 0.42),
            ],
            light: self.to_light,
            opacity: 1.0,
            blur: 1.0,
        }
    }

    /// A shape with ends as flat or as round as `caps` says.
    pub(super) fn shape(
        &mut self,
        from: Vec2,
        to: Vec2,
        radii: [f32; 5],
        caps: [f32; 2],
        colour: u32,
    ) {
        self.push(self.stroke(from, to, radii, caps, colour));
    }

    pub(super) fn limb(&mut self, from: Vec2, to: Vec2, radii: [f32; 5], colour: u32) {
        self.shape(from, to, radii, [radii[0], radii[4]], colour);
    }

    /// A dark edge, to go behind a limb of these radii.
    pub(super) fn edge(&mut self, from: Vec2, to: Vec2, radii: [f32; 5]) {
        let width = (0.55 / self.lens.scale).clamp(0.5, 3.0);
        let radii = radii.map(|radius| radius + width);
        let stroke = self.stroke(from, to, radii, [radii[0], radii[4]], 0);
        self.push(Stroke { colours: [0x301810; 2], opacity: 0.5, ..stroke });
    }

    pub(super) fn line(&mut self, from: Vec2, to: Vec2, radius: f32, colour: u32) {
        self.limb(from, to, [radius; 5], colour);
    }

    pub(super) fn ball(&mut self, centre: Vec2, [wide, high]: [f32; 2], colour: u32) {
        self.shape(centre, centre, [wide; 5], [high; 2], colour);
    }

    /// A see-through line of one colour, with an edge `blur` units wide.
    pub(super) fn haze(
        &mut self,
        [from, to]: [Vec2; 2],
        radius: f32,
        blur: f32,
        colour: u32,
        opacity: f32,
    ) {
        let sharp = self.stroke(from, to, [radius; 5], [radius; 2], colour);
        let blur = (blur * self.lens.scale).max(1.0);
        self.push(Stroke { colours: [colour; 2], opacity, blur, ..sharp });
    }
}
