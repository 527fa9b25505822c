//! The rasterizer against slow, obvious models.

use fearless_simd::Level;
use glam::Vec2;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sim_kit::math::lerp;

use super::*;
use crate::colour::{BLACK, WHITE, channels, hex, rgb};
use crate::{Canvas, Damage, Image, Rect};

fn backdrop([width, height]: [u32; 2]) -> Image {
    Image::from_fn(width, height, |x, y| rgb([x * 5, y * 7, x + y].map(|value| value as u8)))
}

/// Draws a shape over the backdrop, and checks that the instruction set and the clip play no part.
fn drawn(size: [u32; 2], shape: impl Shape, coat: Coat, edges: Edges) -> Image {
    let hard = edges == Edges::Hard;
    let (before, mut image, mut touched) =
        (backdrop(size), backdrop(size), Damage::with_tile(size[0], size[1], 1));
    Canvas::new(&mut image).with_hard_edges(hard).noting(&mut touched).draw(shape, coat);
    let mut plain = before.clone();
    draw(Level::baseline(), &mut plain, image.bounds(), shape, coat, edges, &mut |_| ());
    assert!(image == plain, "the instruction set changed a pixel");

    let clip = Rect::new(size[1] as i32 / 3, size[0] as i32 / 5, size[0] / 2, 99);
    let (mut clipped, mut expected) = (before.clone(), before.clone());
    Canvas::new(&mut clipped).with_hard_edges(hard).within(clip).draw(shape, coat);
    expected.copy_from(&image, clip);
    assert!(clipped == expected, "the clip changed a pixel");

    touched.rects().for_each(|area| plain.copy_from(&before, area));
    assert!(plain == before, "a pixel was changed but not reported");
    image
}

/// Compares every pixel with the coverage that `model` gives.
fn check(size: [u32; 2], shape: impl Shape, coat: Coat, model: impl Fn(Vec2) -> f32) {
    compare(&drawn(size, shape, coat, Edges::Smooth), coat, model);
}

fn compare(image: &Image, coat: Coat, model: impl Fn(Vec2) -> f32) {
    let (size, before) = (image.size(), backdrop(image.size()));
    for (index, (&old, &new)) in (0..).zip(before.pixels().iter().zip(image.pixels())) {
        let (x, y) = (index % size[0], index / size[0]);
        let share = model(Vec2::new(x as f32, y as f32) + 0.5).clamp(0.0, 1.0) * coat.opacity;
        for channel in 0..3 {
            let [old, new, colour] =
                [old, new, coat.colour].map(|c| f32::from(channels(c)[channel]));
            let hidden = if coat.adds { 0.0 } else { old };
            let expected = (old + (colour - hidden) * share).min(255.0);
            // A weight is within half a 256th, and the result is then rounded.
            assert!((-1.1..1.1).contains(&(new - expected)), "({x}, {y}) is {new}, not {expected}");
        }
        assert!(new.is_opaque());
    }
}

fn place() -> impl Strategy<Value = Vec2> {
    [-15.0..75.0_f32, -15.0..55.0_f32].prop_map(Vec2::from)
}

fn coat() -> impl Strategy<Value = Coat> {
    (any::<u32>(), prop_oneof![Just(1.0), 0.0..1.0_f32], any::<bool>())
        .prop_map(|(colour, opacity, adds)| Coat { adds, ..Coat::paint(hex(colour), opacity) })
}

/// The length that a pixel around `at` shares with the stretch from `low` to `high`.
fn overlap(at: f32, low: f32, high: f32) -> f32 {
    ((at + 0.5).min(high) - (at - 0.5).max(low)).max(0.0)
}

/// The greatest value from 0 to 1 of a function with one hump.
fn peak(value: impl Fn(f32) -> f32) -> f32 {
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..32 {
        let [early, late] = [0.4, 0.6].map(|share| lerp(low, high, share));
        if value(early) < value(late) { low = early } else { high = late }
    }
    value(low)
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
        [inset, thick] in [0.2..3.0_f32, 0.2..9.0_f32], coat in coat(),
    ) {
        let (axis, length) = ((to - from).normalize(), from.distance(to));
        check(size, Thread::new(from, to, thick), coat, |at| {
            overlap(axis.dot(at - from), 0.0, length)
                * overlap(axis.perp_dot(at - from), -thick / 2.0, thick / 2.0)
        });
        check(size, Triangle::new([from, to, third], inset + 0.5), coat, |at| {
            let depth = |a: Vec2, b: Vec2, opposite: Vec2| {
                let side = (b - a).normalize();
                side.perp_dot(at - a) * side.perp_dot(opposite - a).signum()
            };
            depth(from, to, third).min(depth(to, third, from)).min(depth(third, from, to)) - inset
        });
    }

    #[test]
    fn a_streak_is_all_the_discs_between_its_ends(
        size in [1..60_u32, 1..40_u32], [from, to] in [place(), place()],
        radii in [0.2..25.0_f32, 0.2..25.0_f32], coat in coat(),
    ) {
        let disc = |t: f32| Disc { centre: from.lerp(to, t), radius: lerp(radii[0], radii[1], t) };
        let streak = Streak::new(disc(0.0), disc(1.0));
        let depth = |at: Vec2| peak(|t| disc(t).radius - at.distance(disc(t).centre));
        check(size, streak, coat, |at| depth(at) + 0.5);
        compare(&drawn(size, streak, coat, Edges::Hard), coat, |at| f32::from(depth(at) > 0.0));
    }

    #[test]
    fn an_even_limb_matches_its_model_at_any_blur(
        size in [1..60_u32, 1..40_u32], [from, to] in [place(), place()],
        radius in 0.4..15.0_f32, blur in 1.0..20.0_f32, coat in coat(),
    ) {
        let limb = Limb::new([from, to], [radius; 5], [radius; 2], blur);
        let share = |at: Vec2| peak(|t| radius - at.distance(from.lerp(to, t))) / blur + 0.5;
        check(size, limb, coat, share);
        check(size, Haze(limb), coat, |at| share(at).max(0.0) * share(at));
    }

    #[test]
    fn any_limb_covers_the_pixels_inside_its_outline_and_no_others(
        [from, to] in [place(), place()], girth in 2.0..12.0_f32,
        swell in prop::array::uniform5(0.8..1.2_f32), caps in [1.0..12.0_f32, 1.0..12.0_f32],
    ) {
        prop_assume!(from.distance(to) > 2.0 * girth);
        let (radii, length) = (swell.map(|swell| swell * girth), from.distance(to));
        let is_inside = |at: Vec2| {
            let axis = (to - from) / length;
            let (along, across) = (axis.dot(at - from), axis.perp_dot(at - from));
            let quarters = (4.0 * along / length).clamp(0.0, 3.9999);
            let step = quarters as usize;
            let radius = lerp(radii[step], radii[step + 1], quarters.fract());
            let beyond = (-along / caps[0]).max((along - length) / caps[1]).max(0.0);
            Vec2::new(across / radius, beyond).length() <= 1.0
        };
        let (limb, coat) = (Limb::new([from, to], radii, caps, 1.0), Coat::paint(WHITE, 1.0));
        drawn([60, 40], Lit::new(limb, Vec2::X, BLACK), coat, Edges::Smooth);
        let (before, image) = (backdrop([60, 40]), drawn([60, 40], limb, coat, Edges::Smooth));
        for (index, (&old, &new)) in before.pixels().iter().zip(image.pixels()).enumerate() {
            let at = Vec2::new((index % 60) as f32, (index / 60) as f32) + 0.5;
            let around = (0..49).map(|n| at + Vec2::new((n % 7 - 3) as f32, (n / 7 - 3) as f32) * 0.4);
            match around.filter(|&near| is_inside(near)).count() {
                0 => prop_assert_eq!(new, old, "at {}", at),
                49 => prop_assert_eq!(new, WHITE, "at {}", at),
                _ => {}
            }
        }
    }

    #[test]
    fn drawing_by_bands_equals_drawing_one_by_one(
        size in [1..60_u32, 1..100_u32],
        shapes in prop::collection::vec((place(), 0.1..25.0_f32, coat()), 0..220),
    ) {
        let disc = |(at, radius, coat): (Vec2, _, _)| (Disc { centre: at * 2.0, radius }, coat);
        let (before, shapes) = (backdrop(size), shapes.into_iter().map(disc));
        let (mut expected, mut image) = (before.clone(), Image::new(size[0], size[1]));
        shapes.clone().for_each(|(disc, coat)| Canvas::new(&mut expected).draw(disc, coat));
        Bands::default().draw(&mut image, |image, area| image.copy_from(&before, area), shapes);
        prop_assert_eq!(image, expected);
    }

    #[test]
    fn a_disc_covers_what_counting_samples_finds(
        centre in [14.0..16.0_f32, 14.0..16.0_f32], radius in 2.0..12.0_f32,
    ) {
        let (centre, mut image) = (Vec2::from(centre), Image::new(30, 30));
        Canvas::new(&mut image).draw(Disc { centre, radius }, Coat::paint(WHITE, 1.0));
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
        Canvas::new(&mut image).draw(Disc { centre, radius: 3.0 }, coat);
        Canvas::new(&mut image).draw(Streak::even(centre, centre, 3.0), coat);
    }
    assert_eq!(image, Image::new(20, 20));
}

#[test]
fn a_lit_limb_is_lighter_on_the_side_of_the_light_whichever_way_it_runs() {
    let ends = [Vec2::new(15.0, 5.0), Vec2::new(15.0, 25.0)];
    for ends in [ends, [ends[1], ends[0]]] {
        let limb = Lit::new(Limb::new(ends, [10.0; 5], [3.0; 2], 1.0), Vec2::X, BLACK);
        let image = drawn([30, 30], limb, Coat::paint(WHITE, 1.0), Edges::Smooth);
        for x in 6..24 {
            let across = (x as f32 + 0.5 - 15.0) / 10.0;
            let lightness = 0.74 + 0.75 * across - 0.4 * across * across * across * across;
            let red = f32::from(channels(image.row(15)[x])[0]);
            assert!((red - 255.0 * lightness.clamp(0.0, 1.0)).abs() < 1.6, "{x}: {red}");
        }
    }
}
