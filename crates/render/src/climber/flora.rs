//! What grows on and around the crag, and the ground that it stands on.

use glam::Vec2;
use raster::colour::{Colour, Ramp, from_tone, hex, mix};
use raster::two_d::{Coat, Disc};
use raster::{Canvas, Image, Ink, Pen};
use sim_kit::Rng;
use sim_kit::math::{ease, floor};
use tiny_skia::{PathBuilder, Transform};

use super::camera::Lens;
use super::site::Site;

const NEEDLES: Colour = hex(0x2c5258);
const GRASS: Colour = hex(0x66856a);
const EARTH: Colour = hex(0x7c8484);

/// The part of the world that one band shows.
struct Flora<'a> {
    image: &'a mut Image,
    lens: &'a Lens,
    top_row: i32,
    site: &'a Site,
    /// The lower left and upper right corners.
    low: Vec2,
    high: Vec2,
}

pub(super) fn paint(site: &Site, lens: &Lens, image: &mut Image, top_row: i32) {
    let low = Vec2::new(lens.x(0), lens.y(top_row + image.height() as i32));
    let high = Vec2::new(lens.x(image.width() as usize), lens.y(top_row - 1));
    let mut flora = Flora { image, lens, top_row, site, low, high };
    flora.wall();
    flora.summit();
    flora.wood();
    flora.ground();
}

impl<'a> Flora<'a> {
    /// A pen in world units.
    fn pen(&mut self) -> Pen<'_> {
        let (Lens { scale, origin, .. }, mut pen) = (*self.lens, self.image.pen());
        pen.transform = Transform::from_row(scale, 0.0, 0.0, -scale, origin, -self.top_row as f32);
        pen
    }

    fn sees(&self, bottom: f32, top: f32) -> bool {
        bottom < self.high.y && top > self.low.y
    }

    /// One x in each stretch of `spacing` across the band, with a generator for what is there.
    fn spots(
        &self,
        kind: u8,
        row: i32,
        spacing: f32,
    ) -> impl Iterator<Item = (f32, Rng)> + use<'a> {
        let (site, index) = (self.site, |x: f32| floor(x / spacing) as i32);
        (index(self.low.x - 150.0)..=index(self.high.x + 150.0)).map(move |column| {
            let mut dice = site.dice(kind, column, row);
            ((column as f32 + dice.unit()) * spacing, dice)
        })
    }

    /// A colour in this light, drawn towards that of the hills so that it belongs with them.
    fn in_air(&self, colour: Colour, direct: f32) -> Colour {
        mix(self.site.light.on(colour, direct), from_tone(self.site.light.hills), 0.45)
    }

    fn is_off_route(&self, x: f32, margin: f32) -> bool {
        !(self.site.route[0] - margin..self.site.route[1] + margin).contains(&x)
    }

    /// Tufts that cling to the rock, clear of the route.
    fn wall(&mut self) {
        const CELL: f32 = 110.0;
        for row in floor(self.low.y / CELL) as i32 - 1..=floor(self.high.y / CELL) as i32 + 1 {
            for (x, mut dice) in self.spots(20, row, CELL) {
                let y = (row as f32 + dice.unit()) * CELL;
                let [left, right] = self.site.edges(y);
                let is_on_rock =
                    (left..right).contains(&x) && (30.0..self.site.skyline(x)).contains(&y);
                if is_on_rock && self.is_off_route(x, -5.0) && dice.chance(0.08) {
                    self.tuft(Vec2::new(x, y), dice.between(8.0, 14.0), &mut dice);
                }
            }
        }
    }

    fn summit(&mut self) {
        let site = self.site;
        if !self.sees(site.lowest_skyline([self.low.x, self.high.x]), site.height + 120.0) {
            return;
        }
        let [left, right] = site.summit();
        for (x, mut dice) in self.spots(21, 0, 24.0) {
            let foot = Vec2::new(x, site.skyline(x) - 2.0);
            let [first, last] = site.edges(foot.y);
            if !(first + 10.0..last - 10.0).contains(&x) {
                continue;
            }
            if !(left - 25.0..right + 25.0).contains(&x) && dice.chance(0.1) {
                self.shrub(foot, dice.between(9.0, 16.0), &mut dice);
            } else if dice.chance(0.5) {
                self.tuft(foot, dice.between(6.0, 13.0), &mut dice);
            }
        }
        let mut dice = site.dice(22, 0, 0);
        let x = if site.open_side < 0.0 { right + 22.0 } else { left - 22.0 };
        let mut foot = Vec2::new(x, site.skyline(x) - 5.0);
        for size in [15.0, 12.0, 9.0, 6.0] {
            self.boulder(foot, Vec2::new(size, size * 0.8), &mut dice);
            foot += Vec2::new(dice.between(-1.5, 1.5), size * 0.66);
        }
    }

    /// Tall pines at the foot of the crag.
    fn wood(&mut self) {
        if !self.sees(-20.0, 720.0) {
            return;
        }
        for (x, mut dice) in self.spots(23, 0, 120.0) {
            if self.is_off_route(x, 270.0) && dice.chance(0.5) {
                self.pine(Vec2::new(x, -4.0), dice.between(330.0, 540.0), &mut dice);
            }
        }
    }

    fn ground(&mut self) {
        if self.low.y > 60.0 {
            return;
        }
        let site = self.site;
        let (left, right) = (self.low.x - 20.0, self.high.x + 20.0);
        let crest = |level: f32, swell: f32, x: f32| {
            let away = 0.25 + ease(((x - site.start).abs() - 150.0) / 200.0);
            level + swell * away * site.noise.along(x / 170.0 + level)
        };
        // Each bank goes down only as far as the next can dip.
        let bank = |level: f32, swell: f32, bottom: f32| {
            let steps = (floor(left / 12.0) as i32..=(right / 12.0) as i32 + 1)
                .map(|step| step as f32 * 12.0);
            let line = steps.map(|x| [x, crest(level, swell, x)]);
            line.chain([[right, bottom], [left, bottom]]).collect::<Vec<_>>()
        };
        let fade = |top: f32, colours: [Colour; 2]| {
            Ink::gradient([0.0, top], [0.0, top - 50.0], Ramp(&colours))
        };
        let earth = [0.45, 0.0].map(|direct| self.in_air(EARTH, direct));
        self.pen().polygon(&bank(9.0, 16.0, -46.0), fade(10.0, earth));
        for (x, mut dice) in self.spots(24, 0, 46.0) {
            let size = dice.between(5.0, 12.0)
                * if self.is_off_route(x, 20.0) { dice.between(1.0, 3.4) } else { 0.6 };
            let foot = Vec2::new(x, dice.between(-12.0, 2.0));
            if dice.chance(0.4) {
                self.boulder(foot, Vec2::new(size, size * dice.between(0.7, 1.1)), &mut dice);
            } else if self.is_off_route(x, 0.0) && dice.chance(0.4) {
                self.shrub(foot + Vec2::Y * 4.0, size, &mut dice);
            }
        }
        let lowest = self.low.y.min(-200.0) - 20.0;
        // Two banks of grass, each darker than the one behind.
        for (row, level, bottom, shade) in [(0, -24.0, -72.0, 0.72), (1, -46.0, lowest, 0.45)] {
            let colour = from_tone(site.light.hills * shade);
            self.pen().polygon(&bank(level, 14.0, bottom), colour);
            for (x, mut dice) in self.spots(25, row, 7.0) {
                let lushness = 0.4 + ease(0.5 + 1.4 * site.noise.along(x / 190.0 + level));
                let foot = Vec2::new(x, crest(level, 14.0, x) - 2.0);
                self.blades(foot, dice.between(7.0, 16.0) * lushness, colour, &mut dice);
            }
        }
    }

    fn boulder(&mut self, foot: Vec2, size: Vec2, dice: &mut Rng) {
        let sunward = Vec2::new(self.site.open_side, 1.0);
        let mut corner = |x: f32, y: f32| {
            let stray = Vec2::new(dice.between(-0.14, 0.14), y * dice.between(-0.16, 0.16));
            (foot + (Vec2::new(x, y) + stray) * size * sunward).to_array()
        };
        let outline =
            [(-0.9, 0.0), (-1.0, 0.45), (-0.5, 0.95), (0.35, 1.0), (0.95, 0.55), (1.0, 0.0)];
        let outline = outline.map(|(x, y)| corner(x, y));
        let (middle, base) = (corner(0.0, 0.55), corner(0.25, 0.0));
        let stone = from_tone(self.site.stone.dark.lerp(self.site.stone.pale, 0.4));
        let [shade, side, top] = [-0.12, 0.05, 0.35].map(|direct| self.in_air(stone, direct));
        self.pen().polygon(&outline, shade);
        self.pen().polygon(&[middle, outline[3], outline[4], outline[5], base], side);
        self.pen().polygon(&[outline[1], outline[2], outline[3], outline[4], middle], top);
    }

    fn tuft(&mut self, foot: Vec2, height: f32, dice: &mut Rng) {
        let colour =
            self.in_air(mix(GRASS, NEEDLES, dice.between(0.0, 0.5)), dice.between(0.1, 0.5));
        self.blades(foot, height, colour, dice);
    }

    fn blades(&mut self, foot: Vec2, height: f32, colour: Colour, dice: &mut Rng) {
        if !self.lens.is_fine() || !self.sees(foot.y, foot.y + height) {
            return;
        }
        let mut blades = PathBuilder::new();
        for blade in -3..=3 {
            let root = foot.x + blade as f32 * 0.9;
            let tip =
                Vec2::new(blade as f32 * 0.17 + dice.between(-0.15, 0.15), dice.between(0.5, 1.0))
                    * height;
            blades.move_to(root - 0.7, foot.y);
            blades.quad_to(root - 0.5, foot.y + tip.y * 0.7, root + tip.x, foot.y + tip.y);
            blades.quad_to(root + 0.5, foot.y + tip.y * 0.6, root + 0.7, foot.y);
        }
        if let Some(path) = blades.finish() {
            self.pen().fill(&path, colour);
        }
    }

    /// A shadow, then leaves in three passes, each lighter and farther towards the sun.
    fn shrub(&mut self, foot: Vec2, size: f32, dice: &mut Rng) {
        if !self.sees(foot.y - size - 8.0, foot.y + 2.0 * size) {
            return;
        }
        let sunward = Vec2::new(self.site.open_side, 1.0) * size;
        let leaf = |colour, direct: f32| Coat::paint(self.in_air(colour, 0.4 * direct), 1.0);
        let passes = [
            (Coat::paint(hex(0x0c1020), 0.17), -0.3, 1.0),
            (leaf(NEEDLES, 0.05), 0.0, 1.0),
            (leaf(mix(NEEDLES, GRASS, 0.5), 0.5), 0.13, 0.8),
            (leaf(GRASS, 0.85), 0.26, 0.5),
        ];
        for (coat, shift, spread) in passes {
            for _ in 0..(size * 7.0 * spread) as u32 {
                let scatter = Vec2::new(dice.between(-1.0, 1.0), dice.between(-1.0, 1.0))
                    .clamp_length_max(dice.between(0.6, 1.15));
                let at = foot
                    + (scatter * Vec2::new(1.0, 0.55) * spread + Vec2::Y * 0.35) * size
                    + sunward * shift;
                let radius = dice.between(0.6, 1.3) * (0.2 + spread * 0.8 + size * 0.04);
                let centre = self.lens.project(at, self.top_row);
                let disc = Disc { centre, radius: radius * self.lens.scale };
                Canvas::new(self.image).draw(disc, coat);
            }
        }
    }

    /// A spire of drooping boughs, each with a ragged underside. Those towards the sun are paler.
    fn pine(&mut self, foot: Vec2, height: f32, dice: &mut Rng) {
        if !self.sees(foot.y, foot.y + height * 1.1) {
            return;
        }
        let (light, sun) = (&self.site.light, self.site.open_side);
        let at = |x: f32, y: f32| (foot + Vec2::new(x * sun, y) * height).to_array();
        let dark = from_tone(light.hills * dice.between(0.5, 0.75));
        let colours = [dark, mix(dark, from_tone(light.hills), 0.22)];
        self.pen().polygon(&[at(-0.011, 0.0), at(0.0, 1.0), at(0.011, 0.0)], dark);
        let tiers = (height / 13.0) as u32;
        for (tier, side) in (0..tiers).flat_map(|tier| [(tier, 0), (tier, 1)]) {
            let up = (tier as f32 + dice.between(0.0, 0.8)) / tiers as f32;
            let (root, reach) =
                (0.17 + 0.81 * up, (0.17 * (1.0 - up) + 0.008) * dice.between(0.62, 1.1));
            let (outward, droop) = ([-reach, reach][side], 0.42 * reach);
            let spine = |t: f32| root - droop * t * (1.7 - 0.9 * t);
            let mut bough = vec![at(0.0, root + 0.016)];
            bough.extend([0.3, 0.6, 1.0].map(|t| at(outward * t, spine(t) + 0.01 * (1.0 - t))));
            for point in (0..12).rev() {
                let t = point as f32 / 12.0;
                let hang = (0.012 + 0.26 * reach)
                    * (1.0 - t * t)
                    * if point % 2 == 0 { dice.between(0.7, 1.1) } else { 0.55 };
                bough.push(at(outward * t, spine(t) - hang));
            }
            if self.sees(foot.y + (root - 0.12) * height, foot.y + (root + 0.02) * height) {
                self.pen().polygon(&bough, colours[side]);
            }
        }
    }
}
