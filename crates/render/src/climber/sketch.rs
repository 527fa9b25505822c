//! Collects strokes given in world units, in groups that change together.

use std::ops::Range;

use glam::Vec2;

use super::camera::Lens;
use super::light::Light;
use super::site::Site;
use super::stroke::{Finish, Shadow, Stroke};
use crate::colour::{Tone, from_tone, tone};
use crate::raster2d::Limb;
use crate::{Image, Rect};

/// More strokes than a frame usually shows, so that their list does not have to grow.
const ROOM: usize = 1024;

/// Strokes that are repainted together when any of them changes.
struct Group {
    strokes: Range<usize>,
    is_shadow: bool,
    bounds: Rect,
}

pub(super) struct Sketch {
    strokes: Vec<Stroke>,
    groups: Vec<Group>,
    lens: Lens,
    top_row: i32,
    light: Light,
    to_light: Vec2,
}

impl Sketch {
    pub(super) fn new(lens: Lens, site: &Site) -> Self {
        let (strokes, to_light) = (Vec::with_capacity(ROOM), Vec2::new(0.8 * site.open_side, -0.6));
        Self { strokes, groups: Vec::new(), lens, top_row: 0, light: site.light, to_light }
    }

    /// Starts afresh, for a frame that has this row at its top.
    pub(super) fn clear(&mut self, top_row: i32) {
        self.strokes.clear();
        self.groups.clear();
        self.top_row = top_row;
    }

    /// The areas in which it differs from an earlier sketch of the same groups.
    pub(super) fn changes<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = Rect> + 'a {
        let pairs = self.groups.iter().zip(&earlier.groups);
        let changed = pairs.filter(|(new, old)| self.strokes_of(new) != earlier.strokes_of(old));
        changed.map(|(new, old)| new.bounds.union(old.bounds))
    }

    fn strokes_of(&self, group: &Group) -> &[Stroke] {
        &self.strokes[group.strokes.clone()]
    }

    pub(super) fn paint(&self, image: &mut Image, clip: Rect) {
        for group in self.groups.iter().filter(|group| group.bounds.overlaps(clip)) {
            let strokes = self.strokes_of(group);
            if group.is_shadow {
                Shadow(strokes).paint(image, clip);
            } else {
                strokes.iter().for_each(|stroke| stroke.paint(image, clip));
            }
        }
    }

    /// Whether small things are worth drawing.
    pub(super) fn is_fine(&self) -> bool {
        self.lens.is_fine()
    }

    pub(super) fn begin_group(&mut self) {
        self.begin(false);
    }

    pub(super) fn begin_shadow(&mut self) {
        self.begin(true);
    }

    fn begin(&mut self, is_shadow: bool) {
        let next = self.strokes.len();
        self.groups.push(Group { strokes: next..next, is_shadow, bounds: Rect::default() });
    }

    /// Adds a stroke that is already in pixels.
    pub(super) fn push(&mut self, stroke: Stroke) {
        let frame = Rect::new(0, 0, self.lens.view.width, self.lens.view.height);
        let bounds = stroke.limb.bounds().intersect(frame);
        let is_seen = !bounds.is_empty() && stroke.opacity > 0.0;
        if let Some(group) = self.groups.last_mut().filter(|_| is_seen) {
            group.bounds = group.bounds.union(bounds);
            group.strokes.end += 1;
            self.strokes.push(stroke);
        }
    }

    /// In a terminal, points snap to half pixels, so that slow motion changes few cells.
    fn place(&self, point: Vec2) -> Vec2 {
        let exact = self.lens.project(point, self.top_row);
        if self.lens.view.coarse { (exact * 2.0).round() / 2.0 } else { exact }
    }

    /// `blur` is in pixels.
    fn outline(&self, [from, to]: [Vec2; 2], radii: [f32; 5], caps: [f32; 2], blur: f32) -> Limb {
        // In a small frame limbs thicken, and nothing is thinner than a pixel.
        let boldness = if self.is_fine() { 1.0 } else { 1.15 };
        let pixels = |size: f32| (size * self.lens.scale * boldness).max(0.45);
        Limb::new([self.place(from), self.place(to)], radii.map(pixels), caps.map(pixels), blur)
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
        // People are lit more kindly than rock, so that their colours carry at any hour.
        let under =
            |light: Tone, white: f32| from_tone(tone(colour) * light.lerp(Tone::ONE, white));
        let Light { ambient, sun, .. } = self.light;
        self.push(Stroke {
            limb: self.outline([from, to], radii, caps, 1.0),
            colour: under(ambient + sun * 0.95, 0.42),
            opacity: 1.0,
            finish: Finish::Lit { to_light: self.to_light, shade: under(ambient, 0.2) },
        });
    }

    pub(super) fn limb(&mut self, from: Vec2, to: Vec2, radii: [f32; 5], colour: u32) {
        self.shape(from, to, radii, [radii[0], radii[4]], colour);
    }

    /// A dark edge, to go behind a limb of these radii.
    pub(super) fn edge(&mut self, from: Vec2, to: Vec2, radii: [f32; 5]) {
        let width = (0.55 / self.lens.scale).clamp(0.5, 3.0);
        let radii = radii.map(|radius| radius + width);
        let limb = self.outline([from, to], radii, [radii[0], radii[4]], 1.0);
        self.push(Stroke { limb, colour: 0x301810, opacity: 0.5, finish: Finish::Flat });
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
        ends: [Vec2; 2],
        radius: f32,
        blur: f32,
        colour: u32,
        opacity: f32,
    ) {
        let blur = (blur * self.lens.scale).max(1.0);
        let limb = self.outline(ends, [radius; 5], [radius; 2], blur);
        let finish = if blur > 1.0 { Finish::Hazy } else { Finish::Flat };
        self.push(Stroke { limb, colour, opacity, finish });
    }
}
