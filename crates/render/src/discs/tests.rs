//! The rasterizer against slow, obvious models.

use glam::Vec2;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::colour::{WHITE, channels, rgb};

fn backdrop([width, height]: [u32; 2]) -> Image {
    Image::from_fn(width, height, |x, y| rgb([x * 5, y * 7, x + y].map(|value| value as u8)))
}

/// Draws a shape at each level, and compares every pixel with the coverage that `model` gives.
fn check(size: [u32; 2], shape: impl Shape, coat: Coat, model: impl Fn(Vec2) -> f32) {
    let (before, mut image, mut touched) = (backdrop(size), backdrop(size), Vec::new());
    draw(&mut image, shape, coat, |area| touched.push(area));
    let mut plain = before.clone();
    draw_at(Level::baseline(), &mut plain, shape, coat);
    assert!(image == plain, "the instruction set changed a pixel");

    for (index, (&old, &new)) in (0..).zip(before.pixels().iter().zip(image.pixels())) {
        let (x, y) = (index % size[0], index / size[0]);
        let share = model(Vec2::new(x as f32, y as f32) + 0.5).clamp(0.0, 1.0) * coat.opacity;
        for channel in 0..3 {
            let [old, new, colour] =
                [old, new, coat.colour].map(|c| f32::from(channels(c)[channel]));
            let hidden = if coat.adds { 0.0 } else { old };
            let expected = (old + (colour - hidden) * share).min(255.0);
            assert!((new - expected).abs() < 1.1, "({x}, {y}) is {new}, not {expected}");
        }
        assert_eq!(new & OPAQUE, OPAQUE);
        assert!(old == new || touched.iter().any(|area| area.contains(x as i32, y as i32)));
    }
}

fn place() -> impl Strategy<Value = Vec2> {
    [-15.0..75.0_f32, -15.0..55.0_f32].prop_map(Vec2::from)
}

fn coat() -> impl Strategy<Value = Coat> {
    (any::<u32>(), prop_oneof![Just(1.0), 0.0..1.0_f32], any::<bool>())
        .prop_map(|(colour, opacity, adds)| Coat { adds, ..Coat::paint(colour, opacity) })
}

/// The length that a pixel around `at` shares with the stretch from `low` to `high`.
fn overlap(at: f32, low: f32, high: f32) -> f32 {
    ((at + 0.5).min(high) - (at - 0.5).max(low)).max(0.0)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150, rng_seed: RngSeed::Fixed(10), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn round_shapes_match_their_models(
        size in [1..60_u32, 1..40_u32], centre in place(), radius in 0.1..30.0_f32,
        width in 0.2..6.0_f32, coat in coat(),
    ) {
        let disc = Disc { centre, radius };
        check(size, disc, coat, |at| radius + 0.5 - at.distance(centre));
        check(size, Glow(disc), coat, |at| {
            let inside = 1.0 - at.distance_squared(centre) / (radius * radius);
            inside * inside * inside
        });
        check(size, Ring { centre, radius, width }, coat, |at| {
            overlap(at.distance(centre), radius - width / 2.0, radius + width / 2.0)
        });
    }

    #[test]
    fn straight_shapes_match_their_models(
        size in [1..60_u32, 1..40_u32], [from, to, third] in [place(), place(), place()],
        [thin, thick] in [0.2..3.0_f32, 0.2..9.0_f32], coat in coat(),
    ) {
        let (axis, length) = ((to - from).normalize(), from.distance(to));
        check(size, Thread::new(from, to, thick), coat, |at| {
            overlap(axis.dot(at - from), 0.0, length)
                * overlap(axis.perp_dot(at - from), -thick / 2.0, thick / 2.0)
        });
        let ends = (Disc { centre: from, radius: thin }, Disc { centre: to, radius: thick });
        check(size, Streak::new(ends.0, ends.1), coat, |at| {
            let t = (axis.dot(at - from) / length).clamp(0.0, 1.0);
            thin + (thick - thin) * t + 0.5 - at.distance(from.lerp(to, t))
        });
        check(size, Triangle::new([from, to, third], thin + 0.5), coat, |at| {
            let depth = |a: Vec2, b: Vec2, opposite: Vec2| {
                let side = (b - a).normalize();
                side.perp_dot(at - a) * side.perp_dot(opposite - a).signum()
            };
            depth(from, to, third).min(depth(to, third, from)).min(depth(third, from, to)) - thin
        });
    }

    #[test]
    fn drawing_by_bands_equals_drawing_one_by_one(
        size in [1..60_u32, 1..100_u32],
        shapes in prop::collection::vec((place(), 0.1..25.0_f32, coat()), 0..220),
    ) {
        let disc = |(at, radius, coat): (Vec2, _, _)| (Disc { centre: at * 2.0, radius }, coat);
        let (before, shapes) = (backdrop(size), shapes.into_iter().map(disc));
        let (mut expected, mut image) = (before.clone(), Image::new(size[0], size[1]));
        shapes.clone().for_each(|(disc, coat)| draw(&mut expected, disc, coat, |_| ()));
        Bands::default().draw(&mut image, |image, area| image.copy_from(&before, area), shapes);
        prop_assert_eq!(image, expected);
    }

    #[test]
    fn a_disc_covers_what_counting_samples_finds(
        centre in [14.0..16.0_f32, 14.0..16.0_f32], radius in 2.0..12.0_f32,
    ) {
        let (centre, mut image) = (Vec2::from(centre), Image::new(30, 30));
        draw(&mut image, Disc { centre, radius }, Coat::paint(WHITE, 1.0), |_| ());
        for (index, &pixel) in image.pixels().iter().enumerate() {
            let sample = |n: usize| [index % 30 * 16 + n % 16, index / 30 * 16 + n / 16];
            let places = (0..256).map(|n| (Vec2::from(sample(n).map(|s| s as f32)) + 0.5) / 16.0);
            let inside = places.filter(|at| at.distance(centre) <= radius).count();
            prop_assert!(inside.abs_diff(channels(pixel)[0].into()) <= 20);
        }
    }
}

#[test]
fn shapes_that_are_far_off_or_not_numbers_draw_nothing() {
    let (mut image, coat) = (Image::new(20, 20), Coat::paint(WHITE, 1.0));
    for value in [f32::NAN, f32::INFINITY, -1e30, 1e30] {
        let centre = Vec2::new(value, 5.0);
        draw(&mut image, Disc { centre, radius: 3.0 }, coat, |_| ());
        draw(&mut image, Streak::even(centre, centre, 3.0), coat, |_| ());
    }
    assert_eq!(image, Image::new(20, 20));
}
