//! Sky, hills, rock and holds, each in a few flat colours.

use climber_ik::{Hold, HoldKind};
use glam::Vec2;
use raster::colour::{self, BLACK, Colour, WHITE, hex, hexes};
use raster::two_d::{Coat, Disc, Limb, Shape, Streak, Triangle};
use raster::{Canvas, Image, Rect};
use sim_kit::math::{floor, lerp};

use super::super::camera::Lens;
use super::super::looks::Looks;
use super::super::site::Site;

/// Both come in turn, so that no pixel keeps its colour from one crag to the next.
const ROCKS: [Colour; 5] = hexes([0x90_9090, 0xb0_9060, 0x78_8088, 0x98_7050, 0xa8_a090]);
const SKIES: [Colour; 4] = hexes([0x70_b0f0, 0x30_5890, 0x98_d0e8, 0x88_80c0]);
const GRASS: Colour = hex(0x30_8030);
/// The rock's face is a lattice of corners, in rows this far apart.
const COURSE: f32 = 62.0;
const COLUMNS: i32 = 7;
/// Bare rock to each side of the holds.
const MARGIN: f32 = 75.0;

// The kinds of decoration, each with dice of its own.
const CORNERS: u8 = 200;
const FACETS: u8 = 201;
const CLOUDS: u8 = 202;
const PEAKS: u8 = 203;

pub(super) struct Backdrop<'a> {
    site: &'a Site,
    lens: Lens,
    top_row: i32,
    rock: Colour,
    sky: Colour,
    holds: Colour,
}

fn solid(canvas: &mut Canvas<'_>, shape: impl Shape, colour: Colour) {
    canvas.draw(shape, Coat::paint(colour, 1.0));
}

impl<'a> Backdrop<'a> {
    /// `turn` goes up by one with each crag.
    pub(super) fn new(looks: &Looks, site: &'a Site, turn: u64, lens: Lens, top_row: i32) -> Self {
        let in_turn = |colours: &[Colour]| colours[(turn % colours.len() as u64) as usize];
        let rock = looks.rock.map_or(in_turn(&ROCKS), Colour::from);
        let sky = looks.sky.map_or(in_turn(&SKIES), Colour::from);
        let holds = looks.holds.map_or(colour::mix(rock, BLACK, 0.55), Colour::from);
        Self { site, lens, top_row, rock, sky, holds }
    }

    pub(super) fn draw(&self, image: &mut Image) {
        let all = image.bounds();
        let canvas = &mut Canvas::new(image).with_hard_edges(true);
        canvas.fill(all, self.sky);
        self.clouds(canvas);
        self.peaks(canvas);
        let row_of = |y: f32| self.pixel(Vec2::Y * y).y as i32;
        canvas.fill(Rect { top: row_of(8.0), ..all }, GRASS);
        let (low, high) = (self.lens.y(self.top_row + all.bottom), self.lens.y(self.top_row));
        let courses = floor(self.site.height / COURSE) as i32;
        for course in ((low / COURSE) as i32 - 2).max(0)..((high / COURSE) as i32 + 2).min(courses)
        {
            self.course(canvas, course);
        }
        canvas.fill(Rect { top: row_of(-2.0), ..all }, GRASS);
        let is_shown = |hold: &&Hold| hold.to[1] > low - 10.0 && hold.from[1] < high + 10.0;
        self.site.holds.iter().filter(is_shown).for_each(|hold| self.hold(canvas, hold));
    }

    fn pixel(&self, point: Vec2) -> Vec2 {
        self.lens.project(point, self.top_row)
    }

    /// The same for something far off, which moves by only a share of what the camera does.
    fn distant_pixel(&self, point: Vec2, share: f32) -> Vec2 {
        let climbed = (self.lens.first_top_row() - self.top_row) as f32;
        self.pixel(point) - Vec2::Y * floor(climbed * (1.0 - share))
    }

    /// The numbers of the stretches, each so wide, that the frame shows part of.
    fn stretches(&self, width: f32) -> std::ops::RangeInclusive<i32> {
        let [left, right] = [0, self.lens.view.width as usize].map(|x| self.lens.x(x) / width);
        floor(left) as i32 - 1..=floor(right) as i32 + 1
    }

    fn clouds(&self, canvas: &mut Canvas<'_>) {
        let white = colour::mix(self.sky, WHITE, 0.75);
        let layers = (self.site.height / 800.0) as i32 + 4;
        for (stretch, layer) in self.stretches(300.0).flat_map(|x| (0..layers).map(move |y| (x, y)))
        {
            let dice = &mut self.site.dice(CLOUDS, stretch, layer);
            let base = Vec2::new(
                (stretch as f32 + dice.unit()) * 300.0,
                (layer as f32 + 0.6 * dice.unit()) * 200.0 + 270.0,
            );
            let (base, size) =
                (self.distant_pixel(base, 0.25), dice.between(14.0, 24.0) * self.lens.scale);
            let sky_above = Rect { bottom: base.y as i32, ..canvas.clip() };
            let above = &mut canvas.reborrow().within(sky_above);
            for [across, radius] in [[-1.7, 0.6], [-0.8, 1.0], [0.4, 1.25], [1.5, 0.75]] {
                let centre = base + Vec2::new(across, -0.3 * radius) * size;
                solid(above, Disc { centre, radius: radius * size }, white);
            }
        }
    }

    fn peaks(&self, canvas: &mut Canvas<'_>) {
        let ranges = [(0.08, hex(0x50_5890), 0.4, 230.0), (0.16, hex(0x20_6040), 0.75, 120.0)];
        for (range, (share, tint, nearness, tallest)) in (0..).zip(ranges) {
            let colour = colour::mix(self.sky, tint, nearness);
            for stretch in self.stretches(190.0) {
                let dice = &mut self.site.dice(PEAKS, stretch, range);
                let top = Vec2::new(
                    (stretch as f32 + 0.7 * dice.unit()) * 190.0,
                    dice.between(0.55, 1.0) * tallest,
                );
                let corners = [top, Vec2::new(top.x - 210.0, -1.0), Vec2::new(top.x + 210.0, -1.0)];
                solid(
                    canvas,
                    Triangle::new(corners.map(|at| self.distant_pixel(at, share)), 0.0),
                    colour,
                );
            }
            let foot = self.distant_pixel(Vec2::ZERO, share).y as i32;
            canvas.fill(Rect { top: foot, ..canvas.clip() }, colour);
        }
    }

    /// A corner of the lattice. The lowest row lies on the ground, and the highest on the top.
    fn corner(&self, column: i32, course: i32) -> Vec2 {
        let (site, dice) = (self.site, &mut self.site.dice(CORNERS, column, course));
        let is_top = course == floor(site.height / COURSE) as i32;
        let y = match course {
            0 => -4.0,
            _ if is_top => site.height,
            _ => (course as f32 + dice.between(-0.35, 0.35)) * COURSE,
        };
        let margin = MARGIN * lerp(1.7, 0.4, y / site.height);
        let x =
            lerp(site.route[0] - margin, site.route[1] + margin, column as f32 / COLUMNS as f32);
        self.pixel(Vec2::new(x + dice.between(-22.0, 22.0), y))
    }

    /// One row of facets. The face is darker towards its right.
    fn course(&self, canvas: &mut Canvas<'_>, course: i32) {
        for column in 0..COLUMNS {
            let [a, b, c, d] =
                [[0, 0], [1, 0], [1, 1], [0, 1]].map(|[x, y]| self.corner(column + x, course + y));
            let dice = &mut self.site.dice(FACETS, column, course);
            let halves =
                if dice.chance(0.5) { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] };
            for corners in halves {
                let shade = floor(dice.between(0.0, 1.7) + 1.6 * column as f32 / COLUMNS as f32);
                let colour = colour::mix(self.rock, BLACK, 0.07 * shade);
                solid(canvas, Triangle::new(corners, 0.0), colour);
                // A pixel whose centre is on an edge may belong to neither facet.
                for side in 0..3 {
                    solid(
                        canvas,
                        Streak::even(corners[side], corners[(side + 1) % 3], 0.55),
                        colour,
                    );
                }
            }
        }
    }

    fn hold(&self, canvas: &mut Canvas<'_>, hold: &Hold) {
        let ends = [hold.from, hold.to].map(|end| self.pixel(end.into()));
        let size = |units: f32| (units * self.lens.scale).max(0.6);
        let lit = colour::mix(self.rock, WHITE, 0.45);
        let (limb, has_lit_top) = match hold.kind {
            HoldKind::Crack => {
                (Limb::new(ends, [1.4, 2.6, 1.7, 2.4, 1.4].map(size), [size(1.5); 2], 1.0), false)
            }
            HoldKind::Ledge => {
                (Limb::new(ends, [1.6, 2.4, 2.6, 2.2, 1.6].map(size), [size(2.0); 2], 1.0), true)
            }
            _ => (
                Limb::new(
                    ends,
                    [size(3.0 + 3.6 * hold.size); 5],
                    [size(2.0 + 1.8 * hold.size); 2],
                    1.0,
                ),
                true,
            ),
        };
        // Among a terminal's few pixels, a hold for each would be all that there is to see.
        let is_speck = hold.kind == HoldKind::Hold && !self.lens.is_fine();
        solid(
            canvas,
            limb,
            if is_speck { colour::mix(self.rock, self.holds, 0.55) } else { self.holds },
        );
        if has_lit_top && self.lens.is_fine() {
            let upper = Rect { bottom: (ends[0].y - size(0.5)) as i32, ..canvas.clip() };
            solid(&mut canvas.reborrow().within(upper), limb, lit);
        }
    }
}
