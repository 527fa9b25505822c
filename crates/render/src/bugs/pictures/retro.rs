//! A desktop of 1992: overlapping windows, bevelled buttons and sixteen colours.

use std::f32::consts::TAU;

use raster::colour::{self, Colour, WHITE, Weight, hex, hexes};
use raster::{Canvas, Image, Rect, text};
use sim_kit::{Rng, math};

use super::pick::pick;

const INK: Colour = hex(0x10_1018);
const SILVER: Colour = hex(0xc0_c0c0);
const GREY: Colour = hex(0x80_8080);
const BRIGHT: [Colour; 8] =
    hexes([0xe02020, 0xf09020, 0xf0d820, 0x20b030, 0x20c0c8, 0x2050e0, 0x9030c0, 0xf060b0]);
/// A desktop's colour, and its title bars'.
const SCHEMES: [[Colour; 2]; 4] = [
    hexes([0x108484, 0x101088]),
    hexes([0x4878b0, 0x781830]),
    hexes([0x688858, 0x184860]),
    hexes([0x8868a0, 0x204080]),
];
const PROGRAMS: [&str; 10] =
    ["Files", "Paint", "Notes", "Mail", "Games", "Tunes", "Clock", "Chart", "Cards", "Setup"];
const NOTES: [&str; 7] = [
    "TO DO, MONDAY",
    "1. Buy more floppy disks",
    "2. Back up the 40 MB drive",
    "3. Return the modem",
    "4. Find what has been",
    "   nibbling the icons",
    "5. Save the screen",
];

type Contents = fn(&mut Desk<'_>, Rect);

struct Desk<'a> {
    image: Image,
    rng: &'a mut Rng,
    /// One pixel of the old screen, in ours.
    dot: f32,
    /// Whether there is room for text and fine lines.
    fine: bool,
    title_bar: Colour,
}

pub(super) fn draw(size: [u32; 2], coarse: bool, rng: &mut Rng) -> Image {
    let [wall, title_bar] = pick(&SCHEMES, rng);
    let [width, height] = size.map(|side| side as f32);
    let dot = (width / 860.0).min(height / 520.0);
    let weave = (dot * 8.0).max(2.0) as u32;
    let shades = [wall, colour::mix(wall, INK, 0.08)];
    let image =
        Image::from_fn(size[0], size[1], |x, y| shades[((x / weave + y / weave) % 2) as usize]);
    let mut desk = Desk { image, rng, dot, fine: dot >= 0.55 && !coarse, title_bar };

    let windows: [(&str, Contents, [f32; 4]); 6] = [
        ("Cards", cards, [0.60, 0.53, 0.36, 0.41]),
        ("Notes - TODO.TXT", notes, [0.05, 0.55, 0.27, 0.37]),
        ("Programs", programs, [0.03, 0.05, 0.40, 0.42]),
        ("Chart - SALES", chart, [0.66, 0.06, 0.30, 0.38]),
        ("Clock", clock, [0.47, 0.03, 0.16, 0.29]),
        ("Paint - SUNNY.PIC", paint, [0.30, 0.36, 0.36, 0.50]),
    ];
    let mirrored = desk.rng.chance(0.5);
    for (index, (title, contents, [x, y, w, h])) in windows.into_iter().enumerate() {
        let [x, y] = [x, y].map(|share| share + desk.rng.between(-0.02, 0.02));
        let x = if mirrored { 1.0 - x - w } else { x };
        let area = Rect::new(
            (x * width) as i32,
            (y * height) as i32,
            (w * width) as u32,
            (h * height) as u32,
        );
        let inside = desk.window(area, title, index + 1 == windows.len());
        contents(&mut desk, inside);
    }
    desk.image
}

/// A part of an area, given as shares of its left, top, width and height.
fn part(area: Rect, [x, y, w, h]: [f32; 4]) -> Rect {
    let ([left, top], [right, bottom]) = (point(area, [x, y]), point(area, [x + w, y + h]));
    Rect { left: left as i32, top: top as i32, right: right as i32, bottom: bottom as i32 }
}

fn point(area: Rect, [x, y]: [f32; 2]) -> [f32; 2] {
    [area.left as f32 + x * area.width() as f32, area.top as f32 + y * area.height() as f32]
}

impl Desk<'_> {
    fn dots(&self, count: f32) -> i32 {
        (count * self.dot).round().max(1.0) as i32
    }

    /// What a plate's dark edge leaves of it.
    fn within_edge(&self, area: Rect) -> Rect {
        let edge = if self.fine { self.dots(0.8) } else { 0 };
        area.inset(edge, edge)
    }

    /// A filled rectangle, with a dark edge if there is room.
    fn plate(&mut self, area: Rect, fill: Colour) {
        self.image.fill(area, INK);
        self.image.fill(self.within_edge(area), fill);
    }

    fn button(&mut self, area: Rect) {
        let edge = self.dots(0.8);
        self.plate(area, GREY);
        let face = area.inset(edge, edge);
        let lit = Rect { right: face.right - edge, bottom: face.bottom - edge, ..face };
        self.image.fill(lit, WHITE);
        self.image.fill(face.inset(edge, edge), SILVER);
    }

    /// Text with its middle, or with `align` 0 its left end, at a point.
    fn write(&mut self, [x, y]: [f32; 2], align: f32, colour: Colour, text: &str) {
        let size = 12.5 * self.dot;
        let length = text.len() as f32 * size * text::ADVANCE;
        if self.fine {
            Canvas::new(&mut self.image).text(
                [x - length * align, y - size / 2.0],
                size,
                colour,
                text,
            );
        }
    }

    /// Draws a window's frame, and returns what is inside it.
    fn window(&mut self, area: Rect, title: &str, active: bool) -> Rect {
        let drop = self.dots(5.0);
        self.image.tint(
            Rect::new(area.left + drop, area.top + drop, area.width(), area.height()),
            INK,
            Weight::new(90),
        );
        self.plate(area, SILVER);
        let border = self.dots(3.5);
        let inside = area.inset(border, border);
        let bar = self.dots(19.0).max(2);
        let heading = Rect { bottom: inside.top + bar, ..inside };
        self.plate(
            heading,
            if active { self.title_bar } else { colour::mix(self.title_bar, SILVER, 0.4) },
        );
        self.write(point(heading, [0.5, 0.5]), 0.5, WHITE, title);
        let mut body = Rect { top: heading.bottom, ..inside };
        if self.fine {
            let shapes = [
                (heading.left, vec![[0.2, 0.44], [0.8, 0.44], [0.8, 0.56], [0.2, 0.56]]),
                (heading.right - 2 * bar, vec![[0.28, 0.38], [0.72, 0.38], [0.5, 0.64]]),
                (heading.right - bar, vec![[0.28, 0.6], [0.72, 0.6], [0.5, 0.34]]),
            ];
            for (left, shape) in shapes {
                let square = Rect::new(left, heading.top, bar as u32, bar as u32);
                self.button(square);
                let corners: Vec<_> = shape.into_iter().map(|at| point(square, at)).collect();
                self.image.pen().polygon(&corners, INK);
            }
            let menu = Rect { bottom: body.top + bar, ..body };
            self.image.fill(menu, WHITE);
            self.write(point(menu, [0.03, 0.5]), 0.0, INK, "File  Edit  Help");
            body.top = menu.bottom;
        }
        self.plate(body, WHITE);
        self.within_edge(body)
    }
}

fn programs(desk: &mut Desk<'_>, area: Rect) {
    let side = (area.width() / 9).min(area.height() / 4).max(1);
    for (index, name) in PROGRAMS.iter().enumerate() {
        let [x, y] =
            point(area, [0.12 + 0.19 * (index % 5) as f32, 0.1 + 0.46 * (index / 5) as f32]);
        let icon = Rect::new(x as i32 - side as i32 / 2, y as i32, side, side);
        desk.write([x, icon.bottom as f32 + 10.0 * desk.dot], 0.5, INK, name);
        let [main, other] = [(); 2].map(|()| pick(&BRIGHT, desk.rng));
        let parts: &[([f32; 4], Colour)] = match index % 5 {
            0 => &[([0.0, 0.1, 0.45, 0.3], BRIGHT[1]), ([0.0, 0.25, 1.0, 0.7], BRIGHT[2])],
            1 => &[
                ([0.0, 0.0, 1.0, 0.75], SILVER),
                ([0.12, 0.12, 0.76, 0.5], main),
                ([0.2, 0.8, 0.6, 0.2], GREY),
            ],
            2 => &[([0.1, 0.0, 0.8, 1.0], main), ([0.28, 0.2, 0.5, 0.25], WHITE)],
            3 => &[
                ([0.0, 0.0, 1.0, 1.0], main),
                ([0.25, 0.0, 0.5, 0.35], SILVER),
                ([0.15, 0.5, 0.7, 0.5], WHITE),
            ],
            _ => &[([0.0, 0.0, 0.65, 0.65], main), ([0.35, 0.35, 0.65, 0.65], other)],
        };
        for &(shares, fill) in parts {
            desk.plate(part(icon, shares), fill);
        }
    }
}

fn notes(desk: &mut Desk<'_>, area: Rect) {
    desk.image.fill(area, hex(0xfff8c8));
    for (line, text) in NOTES.iter().enumerate() {
        let y = 0.1 + 0.13 * line as f32;
        desk.write(point(area, [0.05, y]), 0.0, INK, text);
        if !desk.fine && line % 2 == 0 {
            let words = part(area, [0.08, y, text.len() as f32 / 32.0, 0.0]);
            desk.image.fill(Rect { bottom: words.top + 1, ..words }, GREY);
        }
    }
}

fn chart(desk: &mut Desk<'_>, area: Rect) {
    for line in 0..5 * i32::from(desk.fine) {
        let rule = part(area, [0.05, 0.12 + 0.2 * line as f32, 0.9, 0.0]);
        desk.image.fill(Rect { bottom: rule.top + desk.dots(0.8), ..rule }, SILVER);
    }
    for (index, fill) in BRIGHT.into_iter().enumerate() {
        let tall = 0.15 + 0.06 * index as f32 + desk.rng.between(0.0, 0.25);
        desk.plate(part(area, [0.07 + 0.11 * index as f32, 0.92 - tall, 0.09, tall]), fill);
    }
}

fn clock(desk: &mut Desk<'_>, area: Rect) {
    desk.image.fill(area, SILVER);
    let [x, y] = point(area, [0.5, 0.5]);
    let radius = area.width().min(area.height()) as f32 * 0.45;
    let at = |turns: f32, share: f32| {
        let (sin, cos) = math::sin_cos(turns * TAU);
        [x + sin * radius * share, y - cos * radius * share]
    };
    let hours = desk.rng.between(0.0, 12.0);
    let mut pen = desk.image.pen();
    pen.disc([x, y], radius, WHITE);
    (0..12).for_each(|hour| pen.disc(at(hour as f32 / 12.0, 0.86), radius * 0.05, SCHEMES[0][0]));
    pen.line(
        &[at(hours / 12.0, 0.48), [x, y], at(hours, 0.72)],
        (radius * 0.08).max(0.8),
        desk.title_bar,
    );
}

fn cards(desk: &mut Desk<'_>, area: Rect) {
    desk.image.fill(area, hex(0x108830));
    for pile in 0..6 {
        for depth in 0..=pile {
            let card =
                part(area, [0.035 + 0.158 * pile as f32, 0.07 + 0.09 * depth as f32, 0.135, 0.4]);
            desk.plate(card, WHITE);
            if depth < pile {
                let margin = desk.dots(3.0);
                desk.image.fill(card.inset(margin, margin), BRIGHT[5]);
                continue;
            }
            let suit = pick(&[BRIGHT[0], INK], desk.rng);
            let rank = pick(&["A", "K", "Q", "J", "9", "7", "3"], desk.rng);
            desk.write(point(card, [0.2, 0.15]), 0.5, suit, rank);
            let diamond = [[0.5, 0.3], [0.78, 0.56], [0.5, 0.82], [0.22, 0.56]];
            desk.image.pen().polygon(&diamond.map(|at| point(card, at)), suit);
        }
    }
}

fn paint(desk: &mut Desk<'_>, area: Rect) {
    desk.image.fill(area, SILVER);
    for (index, fill) in BRIGHT.into_iter().enumerate() {
        desk.plate(part(area, [0.02 + 0.12 * index as f32, 0.88, 0.12, 0.1]), fill);
    }
    let sheet = part(area, [0.02, 0.02, 0.96, 0.83]);
    // On a sheet of its own, so that the rainbow stops at the edges.
    let mut art = Image::from_fn(sheet.width(), sheet.height(), |_, _| hex(0x90d8f8));
    let (all, tall) = (art.bounds(), art.height() as f32);
    let mut pen = art.pen();
    for (band, fill) in BRIGHT[..7].iter().chain(&[hex(0x90d8f8)]).enumerate() {
        pen.disc(point(all, [0.4, 0.85]), tall * (0.72 - 0.04 * band as f32), *fill);
    }
    pen.disc(point(all, [0.88, 0.18]), tall * 0.12, BRIGHT[2]);
    pen.oval(point(all, [0.15, 1.0]), point(all, [0.55, 0.28]), hex(0x189028));
    pen.oval(point(all, [0.8, 1.0]), point(all, [0.6, 0.22]), BRIGHT[3]);
    let house = |corners: &[[f32; 2]]| corners.iter().map(|&at| point(all, at)).collect::<Vec<_>>();
    pen.polygon(&house(&[[0.64, 0.66], [0.84, 0.66], [0.84, 0.88], [0.64, 0.88]]), WHITE);
    pen.polygon(&house(&[[0.61, 0.67], [0.74, 0.49], [0.87, 0.67]]), BRIGHT[0]);
    pen.polygon(&house(&[[0.71, 0.74], [0.77, 0.74], [0.77, 0.88], [0.71, 0.88]]), BRIGHT[5]);
    let shown = sheet.intersect(desk.image.bounds());
    for y in shown.rows() {
        let source =
            &art.row((y as i32 - sheet.top) as usize)[(shown.left - sheet.left) as usize..];
        desk.image.row_mut(y)[shown.columns()].copy_from_slice(&source[..shown.width() as usize]);
    }
}
