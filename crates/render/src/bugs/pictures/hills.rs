//! Ranges of hills over a lake, with the sun low behind them.

use raster::colour::{self, Colour, Ramp, WHITE, Weight, hex, hexes};
use raster::{Image, Ink};
use sim_kit::{Rng, math};

use super::pick::pick;

#[derive(Clone, Copy)]
struct Palette {
    /// From the top of the sky to the horizon.
    sky: [Colour; 4],
    far: Colour,
    near: Colour,
}

const PALETTES: [Palette; 3] = [
    Palette {
        sky: hexes([0x3b3a8c, 0xb0569c, 0xf98a6c, 0xffd98a]),
        far: hex(0xd9798c),
        near: hex(0x2c2458),
    },
    Palette {
        sky: hexes([0x2f7fc8, 0x6cb8e0, 0xc4e6e4, 0xfff0c0]),
        far: hex(0x8fbcc8),
        near: hex(0x14503f),
    },
    Palette {
        sky: hexes([0x24506e, 0x4f9a98, 0xe8c27a, 0xffa25a]),
        far: hex(0xd58a62),
        near: hex(0x3c2238),
    },
];

/// A skyline from 0 to 1, with peaks: waves of several lengths, folded at their crests.
struct Ridge([f32; 6]);

impl Ridge {
    fn new(rng: &mut Rng) -> Self {
        Self(std::array::from_fn(|_| rng.between(0.0, 100.0)))
    }

    fn height(&self, x: f32) -> f32 {
        let (mut frequency, mut weight, mut sum) = (1.0, 0.56, 0.0);
        for phase in self.0 {
            sum += weight * (1.0 - math::sin(x * frequency + phase).abs());
            (frequency, weight) = (frequency * 2.13, weight * 0.45);
        }
        sum
    }
}

pub(super) fn draw(size: [u32; 2], rng: &mut Rng) -> Image {
    let [width, height] = size.map(|side| side as f32);
    let palette = pick(&PALETTES, rng);
    let shore = (height * 0.7).ceil();
    let sun = [width * rng.between(0.2, 0.8), height * rng.between(0.2, 0.28)];
    let mut image = sky(size, palette, shore, sun);

    let mut pen = image.pen();
    pen.disc(sun, height * 0.065, colour::mix(palette.sky[3], WHITE, 0.75));
    for _ in 0..7 {
        let [x, y] = [width * rng.unit(), height * rng.between(0.05, 0.3)];
        for _ in 0..4 {
            let [length, thickness] =
                [rng.between(0.15, 0.4), rng.between(0.012, 0.024)].map(|n| n * height);
            let [left, top] =
                [x + height * rng.between(-0.2, 0.0), y + height * rng.between(-0.02, 0.02)];
            pen.rounded(
                [left, top, length, thickness],
                thickness,
                Ink::faint(palette.sky[3], 0.22),
            );
        }
    }
    for range in 0..5 {
        let nearness = range as f32 / 4.0;
        let ridge = Ridge::new(rng);
        let foot = math::lerp(0.5 * height, shore, nearness);
        let rise = height * math::lerp(0.3, 0.08, math::sqrt(nearness));
        let skyline = |x: f32| foot - rise * ridge.height(x / height * (2.6 + nearness));
        let crest = (0..=400).map(|step| width * step as f32 / 400.0).map(|x| [x, skyline(x)]);
        let outline: Vec<_> = crest.chain([[width, shore], [0.0, shore]]).collect();
        let rock = colour::mix(palette.far, palette.near, 0.08 + 0.92 * nearness);
        let misty = colour::mix(rock, palette.sky[2], 0.55 * (1.0 - nearness));
        let mist_line = foot + 0.05 * height;
        pen.polygon(
            &outline,
            Ink::gradient([0.0, foot - rise * 0.7], [0.0, mist_line], Ramp(&[rock, misty])),
        );
        for _ in 0..[0, 0, 0, 150, 110][range] {
            let x = width * rng.unit();
            let tall = height * rng.between(0.03, 0.075) * nearness * nearness * nearness;
            let root = skyline(x) + tall * 0.25;
            for tier in [0.0, 0.25, 0.5] {
                let (base, spread) = (root - tall * tier, tall * 0.26 * (1.0 - tier));
                pen.polygon(
                    &[[x - spread, base], [x, base - tall * 0.55], [x + spread, base]],
                    rock,
                );
            }
        }
    }
    reflect(&mut image, shore as usize, palette);
    image
}

fn sky([width, height]: [u32; 2], palette: Palette, shore: f32, sun: [f32; 2]) -> Image {
    let mut image = Image::new(width, height);
    let glow_radius = height as f32 * 0.22;
    for y in 0..shore as usize {
        let place = (y as f32 / (shore * 0.72) * 3.0).min(2.999);
        let band = Ramp(&palette.sky).at_step(place);
        for (x, pixel) in image.row_mut(y).iter_mut().enumerate() {
            let [dx, dy] = [(x as f32 - sun[0]) / glow_radius, (y as f32 - sun[1]) / glow_radius];
            *pixel = colour::mix(band, palette.sky[3], 0.85 / (1.0 + 2.0 * (dx * dx + dy * dy)));
        }
    }
    image
}

/// Fills the rows below the shore with the rows above it, rippled and tinted.
fn reflect(image: &mut Image, shore: usize, palette: Palette) {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let (land, lake) = image.pixels_mut().split_at_mut(shore * width);
    for (below, row) in lake.chunks_mut(width).enumerate() {
        let depth = below as f32 / height as f32;
        let phase = 7.0 / (depth + 0.06) + depth * 190.0;
        let wave = math::sin(phase) + 0.5 * math::sin(phase * 2.7);
        let mirrored = (below as f32 * 1.9 + wave * depth * height as f32 * 0.03) as usize;
        let source = &land[(shore - 1).saturating_sub(mirrored) * width..][..width];
        let sway = (wave * depth * height as f32 * 0.035) as isize;
        let weight = Weight::of(0.2 + depth * 0.7);
        for (x, pixel) in row.iter_mut().enumerate() {
            *pixel = colour::blend(
                source[x.saturating_add_signed(sway).min(width - 1)],
                palette.sky[0],
                weight,
            );
        }
    }
}
