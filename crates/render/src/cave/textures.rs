//! Every texture of the cave, painted from noise and a few shapes.

use glam::{Vec2, Vec3};
use raster::colour::{self, BLACK, Colour, Tone, WHITE, from_tone, hex, tone};
use raster::noise::{Cells, Field};
use raster::{Image, Ink};
use sim_kit::{Rng, math};

use super::material::Material;

fn paint(side: usize, shade: impl Fn(usize, usize) -> Tone) -> Image {
    Image::from_fn(side as u32, side as u32, |x, y| from_tone(shade(x as usize, y as usize)))
}

/// The materials of a generated cave, in the order of their numbers.
pub(super) fn cave_materials() -> Vec<Material> {
    let named = |(name, image): (&str, Image)| Material {
        name: name.into(),
        colour: [1.0; 3],
        image: Some(image),
    };
    [("wall", wall()), ("floor", floor()), ("dripstone", dripstone()), ("timber", timber())]
        .map(named)
        .into()
}

/// Broken strata.
pub(super) fn wall() -> Image {
    const SIDE: usize = 512;
    let rng = &mut Rng::new(1, 0);
    let warp = Field::clouds(SIDE, [8, 8], 5, 0.5, rng);
    let grain = Field::clouds(SIDE, [16, 16], 5, 0.66, rng);
    let stains = Field::clouds(SIDE, [4, 8], 4, 0.6, rng);
    let slabs = Cells::new([4, 8], rng);
    let height = Field::from_fn(SIDE, |x, y| {
        let bent = Vec2::new(warp.at(x, y), 0.6 * warp.at(y + 170, x + 90)) * 0.028;
        let slab = slabs.at(Vec2::new(x as f32, y as f32) / SIDE as f32 + bent);
        let openness = math::ease(0.4 + 1.3 * stains.at(y, x));
        let crack = 1.0 - openness * (1.0 - math::ease(slab.margin * 11.0));
        let tilt = slab.luck * (0.35 + slab.offset.y + 0.6 * slab.offset.x);
        let layers = stains.at(x, 3 * y) * 2.5;
        let terraces = (layers + 8.0) as i32 as f32 - 8.0 - 0.6 * layers;
        (0.7 + 0.5 * tilt) * crack + 0.15 * grain.at(x, y) + 0.11 * terraces
    });
    paint(SIDE, |x, y| {
        let stone = tone(0x9a948f).lerp(tone(0xb39b80), 0.5 + 0.5 * stains.at(x, y));
        let relief = (height.relief(x, y) * 1.5).clamp(-0.38, 0.3);
        stone * (0.58 + 0.45 * height.at(x, y)) * (1.0 + relief)
    })
}

/// Trodden earth with pebbles in it.
fn floor() -> Image {
    const SIDE: usize = 512;
    let rng = &mut Rng::new(2, 0);
    let earth = Field::clouds(SIDE, [8, 8], 7, 0.66, rng);
    let patches = Field::clouds(SIDE, [4, 4], 3, 0.6, rng);
    let pebbles = Cells::new([32, 32], rng);
    let stones = Field::from_fn(SIDE, |x, y| {
        let bent = Vec2::new(earth.at(x, y), earth.at(y, x)) * 0.006;
        let pebble = pebbles.at(Vec2::new(x as f32, y as f32) / SIDE as f32 + bent);
        let radius = (0.08 + 0.36 * pebble.luck + 0.3 * patches.at(x, y)).max(0.0);
        let dome = (radius * radius - pebble.offset.length_squared()).max(0.0).sqrt();
        dome.min(pebble.margin * 1.5)
    });
    paint(SIDE, |x, y| {
        let soil = tone(0x8a7660).lerp(tone(0x77706a), 0.5 + 0.5 * patches.at(y, x));
        let ground = soil.lerp(tone(0x9d968c), (stones.at(x, y) * 7.0).min(1.0));
        let relief = stones.relief(x, y) * 0.9 + earth.relief(x, y) * 0.3;
        let shade = (stones.at(x.wrapping_sub(1), y.wrapping_sub(2)) - stones.at(x, y)).max(0.0);
        ground * (0.95 + 0.11 * earth.at(x, y) + relief - 0.7 * shade)
    })
}

fn dripstone() -> Image {
    let rng = &mut Rng::new(3, 0);
    let runs = Field::clouds(128, [16, 2], 4, 0.6, rng);
    let rings = Field::clouds(128, [4, 8], 4, 0.6, rng);
    paint(128, |x, y| {
        let sag = y + (runs.at(x, y) * 5.0 + 16.0) as usize;
        let stone = tone(0xb5a48c).lerp(tone(0x928572), 0.5 + 0.5 * rings.at(x, sag));
        stone * (0.88 + 0.14 * runs.at(x, y) + 0.22 * rings.relief(x, sag))
    })
}

fn timber() -> Image {
    let fibres = Field::clouds(128, [16, 2], 4, 0.75, &mut Rng::new(4, 0));
    paint(128, |x, y| tone(0x8c6540) * (0.62 + 0.6 * fibres.at(x, y).abs().min(0.9)))
}

/// A pale weave with folds, to be tinted.
pub(super) fn cloth() -> Image {
    let rng = &mut Rng::new(5, 0);
    let (folds, fluff) =
        (Field::clouds(64, [4, 8], 2, 0.5, rng), Field::clouds(64, [32, 32], 2, 1.0, rng));
    paint(64, |x, y| Vec3::splat(0.88 + 0.075 * folds.at(x + y / 2, y) + 0.035 * fluff.at(x, y)))
}

/// The hero's lumberjack shirt.
pub(super) fn plaid() -> Image {
    paint(64, |x, y| {
        let dark = [x * 2, y].iter().filter(|&&at| at % 16 < 6).count();
        [tone(0xe8503c), tone(0xb02f2a), tone(0x6a1c22)][dark]
            * if (x + y) % 2 == 0 { 1.0 } else { 0.93 }
    })
}

/// Pale strands, to be tinted.
pub(super) fn hair() -> Image {
    let strands = Field::clouds(64, [16, 1], 3, 0.8, &mut Rng::new(6, 0));
    paint(64, |x, y| Vec3::splat(0.84 + 0.11 * strands.at(x, y)))
}

/// A monster's bristles and warning bands.
pub(super) fn hide() -> Image {
    let bristles = Field::clouds(128, [32, 8], 3, 0.9, &mut Rng::new(7, 0));
    paint(128, |x, y| {
        let zigzag = (x as f32 % 32.0 - 16.0).abs() * 0.7;
        let band = ((y as f32 + zigzag + 2.0 * bristles.at(x, y)) % 42.0 - 21.0).abs();
        let fur = tone(0x5d4482).lerp(tone(0xff9a30), math::ease((5.0 - band) / 2.5));
        fur * (0.86 + 0.16 * bristles.at(x, y))
    })
}

/// A head, unrolled, with the face in the middle.
pub(super) fn face(hair: Colour, iris: Colour, lips: Colour, bearded: bool) -> Image {
    let mut image = Image::from_fn(256, 128, |_, _| hex(0xf2bf9c));
    let mut pen = image.pen();
    for side in [-1.0, 1.0] {
        let x = |across: f32| 128.0 + side * across;
        let nape =
            [[128.0, 0.0], [0.0, 0.0], [0.0, 26.0], [30.0, 30.0], [46.0, 52.0], [50.0, 74.0]];
        let back = [[58.0, 60.0], [72.0, 66.0], [84.0, 98.0], [128.0, 104.0]];
        let outline: Vec<_> = nape.iter().chain(&back).map(|&[across, y]| [x(across), y]).collect();
        pen.polygon(&outline, hair);
        pen.oval([x(25.0), 80.0], [10.0, 8.0], Ink::faint(hex(0xe87868), 0.3));
        pen.oval([x(16.0), 60.0], [8.5, 6.5], hex(0x3a2418));
        pen.oval([x(16.0), 61.0], [7.5, 5.5], WHITE);
        pen.oval([x(15.0), 60.5], [4.4, 5.6], iris);
        pen.oval([x(15.0), 60.5], [2.3, 3.0], hex(0x100c0c));
        pen.line(
            &[[x(8.0), 48.5], [x(16.0), 46.0], [x(25.0), 49.0]],
            3.0,
            colour::mix(hair, BLACK, 0.25),
        );
    }
    if bearded {
        pen.oval([128.0, 114.0], [50.0, 32.0], Ink::faint(hair, 0.45));
    }
    pen.line(&[[116.0, 93.0], [123.0, 97.0], [133.0, 97.0], [140.0, 93.0]], 3.2, lips);
    image
}

/// The world outside: sky, hills and a meadow, with the horizon two thirds of the way down.
pub(super) fn daylight() -> Image {
    let rng = &mut Rng::new(8, 0);
    let clouds = Field::clouds(256, [4, 16], 4, 0.5, rng);
    let ridges = Field::clouds(256, [8, 8], 5, 0.45, rng);
    paint(256, |x, y| {
        let down = y as f32 / 256.0;
        let sky = tone(0x4f9cf0).lerp(tone(0xf4f0d8), math::ease(down * 2.4 - 0.55));
        let mut shade = sky.lerp(Vec3::ONE, math::ease(clouds.at(x, y) * 1.3));
        for (line, top, tall, land) in [
            (0, 0.57, 0.045, tone(0x9fbfd0)),
            (80, 0.63, 0.025, tone(0x6aa868)),
            (160, 0.69, 0.01, tone(0x93c84c)),
        ] {
            let land = land * (1.0 + 0.07 * ridges.at(3 * x, 6 * y));
            shade = shade.lerp(land, math::ease((down - top - tall * ridges.at(x, line)) * 200.0));
        }
        shade
    })
}
