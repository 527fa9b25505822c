//! Collects strokes given in world units, in groups that change together.

use glam::{Vec2, Vec3};
use raster::colour::{Colour, Tone, from_tone};
use raster::two_d::Limb;
use raster::{Canvas, Damage, DisplayList, Rect};

use super::camera::Lens;
use super::item::{self, Finish, Item, Stroke, Text};
use super::lamp::Lamp;
use super::site::Site;
use crate::daylight::Daylight;
use crate::people::Silhouette;

/// More strokes than a frame usually shows, so that their list does not have to grow.
const ROOM: usize = 1024;

pub(super) struct Sketch {
    list: DisplayList<Item>,
    lens: Lens,
    top_row: i32,
    light: Daylight,
    to_light: Vec2,
}

impl Sketch {
    pub(super) fn new(lens: Lens, site: &Site) -> Self {
        let (list, to_light) =
            (DisplayList::with_room_for(ROOM), Vec2::new(0.86 * site.open_side, -0.5));
        Self { list, lens, top_row: 0, light: site.light, to_light }
    }

    /// Starts afresh, for a frame that has this row at its top.
    pub(super) fn begin(&mut self, top_row: i32) {
        self.list.begin();
        self.top_row = top_row;
    }

    /// Notes where it differs from the last frame's.
    pub(super) fn changes(&self, changed: &mut Damage) {
        self.list.changes(changed);
    }

    pub(super) fn paint(&self, canvas: &mut Canvas<'_>) {
        self.list.groups_in(canvas.clip()).for_each(|group| item::paint(group, canvas));
    }

    /// Whether anything between two heights can show.
    pub(super) fn sees(&self, bottom: f32, top: f32) -> bool {
        // In pixels, for lines that are snapped, thickened and smoothed.
        const MARGIN: i32 = 4;
        let last_row = self.top_row + self.lens.view.height as i32;
        bottom < self.lens.y(self.top_row - MARGIN) && top > self.lens.y(last_row + MARGIN)
    }

    /// Whether small things are worth drawing.
    pub(super) fn is_fine(&self) -> bool {
        self.lens.is_fine()
    }

    pub(super) fn begin_group(&mut self) {
        self.list.begin_group();
    }

    /// Adds a stroke that is already in pixels.
    pub(super) fn push(&mut self, stroke: Stroke) {
        if stroke.opacity > 0.0 {
            self.add(Item::Stroke(stroke));
        }
    }

    pub(super) fn write(&mut self, text: Text) {
        self.add(Item::Text(text));
    }

    fn add(&mut self, item: Item) {
        let frame = Rect::new(0, 0, self.lens.view.width, self.lens.view.height);
        let bounds = item.bounds().intersect(frame);
        if !bounds.is_empty() {
            self.list.push(item, bounds);
        }
    }

    /// In a terminal, points snap to half pixels, so that slow motion changes few cells.
    fn place(&self, point: Vec2) -> Vec2 {
        let exact = self.lens.project(point, self.top_row);
        if self.lens.view.is_coarse() { (exact * 2.0).round() / 2.0 } else { exact }
    }

    /// `blur` is in pixels.
    fn outline(&self, [from, to]: [Vec2; 2], radii: [f32; 5], caps: [f32; 2], blur: f32) -> Limb {
        // In a small frame limbs thicken, and nothing is thinner than a pixel.
        let boldness = if self.is_fine() { 1.0 } else { 1.15 };
        let pixels = |size: f32| (size * self.lens.scale * boldness).max(0.45);
        Limb::new([self.place(from), self.place(to)], radii.map(pixels), caps.map(pixels), blur)
    }

    /// People and their gear take the colour of the hour, but are lit a little more kindly than rock.
    pub(super) fn dye(&self, colour: Colour) -> Colour {
        let lamp = if self.light.is_night { Tone::new(0.2, 0.08, 0.0) } else { Tone::ZERO };
        let light =
            lamp + self.light.ambient * 0.95 + self.light.sun * 0.36 + Tone::new(0.16, 0.11, 0.0);
        from_tone(colour.tone() * light.min(Tone::ONE))
    }

    /// A shape with ends as flat or as round as `caps` says.
    pub(super) fn shape(
        &mut self,
        from: Vec2,
        to: Vec2,
        radii: [f32; 5],
        caps: [f32; 2],
        colour: Colour,
    ) {
        let lit = self.dye(colour);
        self.push(Stroke {
            limb: self.outline([from, to], radii, caps, 1.0),
            colour: lit,
            opacity: 1.0,
            finish: Finish::Lit { to_light: self.to_light, shade: from_tone(lit.tone() * 0.65) },
        });
    }

    pub(super) fn limb(&mut self, from: Vec2, to: Vec2, radii: [f32; 5], colour: Colour) {
        self.shape(from, to, radii, [radii[0], radii[4]], colour);
    }

    /// A person, whose sizes are in `height`s: one shape in shade, whose rim the sun or the moon catches.
    pub(super) fn person(&mut self, silhouette: &Silhouette, height: f32) {
        let (scale, is_fine) = (height * self.lens.scale, self.is_fine());
        let (boldness, rim) = if is_fine { (1.0, (0.009 * scale).max(0.8)) } else { (1.25, 0.0) };
        let (to_light, sun) = (self.to_light, self.light.sun.lerp(self.light.glow, 0.35));
        let mut add =
            |([from, to], radii): ([Vec3; 2], [f32; 2]), colour, shift: f32, inset: f32| {
                let disc = |at: Vec3, radius: f32| {
                    let centre = self.place(at.truncate() * height) + to_light * shift;
                    (centre, (radius * scale * boldness - inset).max(0.5))
                };
                self.add(Item::Taper([disc(from, radii[0]), disc(to, radii[1])], colour));
            };
        for (colour, strokes) in silhouette.parts().filter(|_| is_fine) {
            let lit = from_tone((colour.tone() * 0.85 + sun * 0.62).min(Tone::ONE));
            // It is a little thinner, so that none of it shows on the shaded side.
            strokes.for_each(|stroke| add(stroke, lit, rim + 0.4, 0.5));
        }
        for (colour, strokes) in silhouette.parts() {
            strokes.for_each(|stroke| add(stroke, colour, 0.0, 0.0));
        }
    }

    /// A pool of warm light. It moves in steps, which cannot be seen in something so soft.
    pub(super) fn lamp(&mut self, centre: Vec2, radius: f32, strength: f32) {
        let centre = (self.place(centre) / 4.0).round() * 4.0;
        self.add(Item::Lamp(Lamp { centre, radius: radius * self.lens.scale, strength }));
    }

    pub(super) fn line(&mut self, from: Vec2, to: Vec2, radius: f32, colour: Colour) {
        self.limb(from, to, [radius; 5], colour);
    }

    pub(super) fn ball(&mut self, centre: Vec2, [wide, high]: [f32; 2], colour: Colour) {
        self.shape(centre, centre, [wide; 5], [high; 2], colour);
    }

    /// A see-through line of one colour, with an edge `blur` units wide.
    pub(super) fn haze(
        &mut self,
        ends: [Vec2; 2],
        radius: f32,
        blur: f32,
        colour: Colour,
        opacity: f32,
    ) {
        let blur = (blur * self.lens.scale).max(1.0);
        let limb = self.outline(ends, [radius; 5], [radius; 2], blur);
        let finish = if blur > 1.0 { Finish::Hazy } else { Finish::Flat };
        self.push(Stroke { limb, colour, opacity, finish });
    }

    /// A part of a shadow, with an edge `blur` units wide. A shadow has its group to itself.
    pub(super) fn shadow(
        &mut self,
        ends: [Vec2; 2],
        radius: f32,
        blur: f32,
        colour: Colour,
        opacity: f32,
    ) {
        let limb = self.outline(ends, [radius; 5], [radius; 2], (blur * self.lens.scale).max(1.0));
        self.add(Item::Shadow(Stroke { limb, colour, opacity, finish: Finish::Flat }));
    }
}
