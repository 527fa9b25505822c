//! The textures of the original look, and of a tube that is written as a model.

use glam::Vec2;
use raster::Image;
use raster::colour::{Tone, from_tone, tone};
use raster::noise::{Cells, Field};
use sim_kit::{Rng, math};

use super::material::Material;

fn paint(side: usize, shade: impl Fn(usize, usize) -> Tone) -> Image {
    Image::from_fn(side as u32, side as u32, |x, y| from_tone(shade(x as usize, y as usize)))
}

/// The first four materials of a generated cave, in the order of their numbers.
pub(super) fn textured_materials() -> Vec<Material> {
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
