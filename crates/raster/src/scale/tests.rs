use sim_kit::Rng;

use super::*;
use crate::colour::hex;

#[test]
fn a_flat_colour_stays_exact_at_any_scale() {
    let flat = |width, height| Image::from_fn(width, height, |_, _| hex(0x01_80ff));
    for (width, height) in [(1, 1), (7, 300), (500, 3), (36, 22), (111, 69)] {
        for scaler in [Scaler::covering, Scaler::stretching, Scaler::bilinear] {
            assert_eq!(
                scaler([37, 23], [width, height]).scaled(&flat(37, 23)),
                flat(width, height)
            );
        }
    }
}

#[test]
fn a_narrower_frame_takes_the_middle_pixel_for_pixel() {
    let wide = Image::from_fn(11, 4, |x, y| hex(x * 20 + y));
    assert_eq!(wide.cover(4, 4), Image::from_fn(4, 4, |x, y| hex((x + 3) * 20 + y)));
    assert_eq!(wide.cover(10, 4), Image::from_fn(10, 4, |x, y| hex(x * 20 + y)));
    assert_eq!(wide.cover(11, 4), wide);
}

#[test]
fn shrinking_averages_fine_detail() {
    let checks = Image::from_fn(64, 64, |x, y| hex((x + y) % 2 * 200));
    assert_eq!(checks.cover(8, 8).row(4)[4], hex(100));
}

#[test]
fn the_quick_way_is_bilinear_and_equals_the_slow_one() {
    let mut rng = Rng::new(4, 0);
    let source = Image::from_fn(12, 6, |_, _| hex(rng.next_u32()));
    for size in [[12, 6], [24, 12], [37, 11], [6, 3], [1, 1]] {
        let found = Scaler::bilinear([12, 6], size).scaled(&source);
        assert_eq!(
            found,
            Scaler { pairs: None, ..Scaler::bilinear([12, 6], size) }.scaled(&source)
        );
        for (index, &pixel) in (0..).zip(found.pixels()) {
            let place = |at: u32, of: u32, side: f32| {
                ((at as f32 + 0.5) / of as f32 * side - 0.5).clamp(0.0, side - 1.0)
            };
            let (x, y) =
                (place(index % size[0], size[0], 12.0), place(index / size[0], size[1], 6.0));
            let tent = |at: u32, centre: f32| (1.0 - (at as f32 - centre).abs()).max(0.0);
            let parts = (0..)
                .zip(source.pixels())
                .map(|(at, it)| it.tone() * tent(at % 12, x) * tent(at / 12, y));
            assert!(pixel.tone().abs_diff_eq(parts.sum(), 2.0 / 255.0), "{size:?}");
            assert!(pixel.is_opaque());
        }
    }
}

#[test]
fn doubling_equals_the_general_way() {
    let mut rng = Rng::new(5, 0);
    for [width, height] in [[1, 1], [2, 3], [77, 9]] {
        let source = Image::from_fn(width, height, |_, _| hex(rng.next_u32()));
        let scaler = || Scaler::bilinear([width, height], [2 * width, 2 * height]);
        let mut doubled = Image::new(2 * width, 2 * height);
        scaler().scale(&source, &mut doubled);
        assert_eq!(doubled, scaler().scaled(&source));
    }
}
