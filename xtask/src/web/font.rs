//! Blanks the parts of the module's font that a page has no use for. Zeros cost nothing gzipped.

use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};

use anyhow::{Context, Result};
use epaint_default_fonts::HACK_REGULAR;
use ttf_parser::{Face, Tag};

/// Rare letters, and signs for mathematics and terminals. Only a name in the editor could hold one.
/// Latin, Greek and Cyrillic stay, with the accents that their letters are put together from.
const UNUSED: [RangeInclusive<char>; 4] = [
    '\u{460}'..='\u{48f}',
    '\u{492}'..='\u{1dff}',
    '\u{2070}'..='\u{20ab}',
    '\u{20ad}'..='\u{ffff}',
];

pub(super) fn thin_out(module: &mut [u8]) -> Result<()> {
    let start = module.windows(HACK_REGULAR.len()).position(|bytes| bytes == HACK_REGULAR);
    let font = &mut module[start.context("the module does not hold the built-in font")?..];
    unused_parts()
        .context("the built-in font has changed")?
        .into_iter()
        .for_each(|it| font[it].fill(0));
    Ok(())
}

fn unused_parts() -> Option<Vec<Range<usize>>> {
    let face = Face::parse(HACK_REGULAR, 0).ok()?;
    let table = |name: &[u8; 4]| {
        let mut records = face.raw_face().table_records.into_iter();
        let record = records.find(|record| record.tag == Tag::from_bytes(name))?;
        Some(record.offset as usize..(record.offset + record.length) as usize)
    };
    let characters = UNUSED.into_iter().flatten();
    let unused: BTreeSet<_> = characters.filter_map(|it| Some(face.glyph_index(it)?.0)).collect();
    let (glyphs, places) = (table(b"glyf")?.start, HACK_REGULAR[table(b"loca")?].as_chunks().0);
    let place = |glyph: u16| glyphs + u32::from_be_bytes(places[usize::from(glyph)]) as usize;
    let number = |at: usize| i16::from_be_bytes([HACK_REGULAR[at], HACK_REGULAR[at + 1]]);

    // The names of the glyphs, and the program that their hints share.
    let mut parts = vec![table(b"post")?, table(b"fpgm")?];
    for glyph in 0..face.number_of_glyphs() {
        let (start, end) = (place(glyph), place(glyph + 1));
        if unused.contains(&glyph) {
            parts.push(start..end);
        } else if start < end && number(start) > 0 {
            // Our rasterizer follows no hints. They come after a header and the contours' ends.
            let hints = start + 10 + 2 * number(start) as usize + 2;
            parts.push(hints..hints + number(hints - 2) as usize);
        }
    }
    Some(parts)
}

#[test]
fn every_letter_that_is_kept_has_its_outline_still() {
    #[derive(Default, PartialEq)]
    struct Points(Vec<f32>);
    impl ttf_parser::OutlineBuilder for Points {
        fn move_to(&mut self, x: f32, y: f32) {
            self.0.extend([x, y]);
        }
        fn line_to(&mut self, x: f32, y: f32) {
            self.0.extend([x, y]);
        }
        fn quad_to(&mut self, a: f32, b: f32, x: f32, y: f32) {
            self.0.extend([a, b, x, y]);
        }
        fn curve_to(&mut self, a: f32, b: f32, c: f32, d: f32, x: f32, y: f32) {
            self.0.extend([a, b, c, d, x, y]);
        }
        fn close(&mut self) {}
    }
    let mut thinned = HACK_REGULAR.to_vec();
    thin_out(&mut thinned).unwrap();
    let faces = [HACK_REGULAR, &thinned].map(|font| Face::parse(font, 0).unwrap());
    let is_same = |letter: &char| {
        let [whole, thin] = faces.each_ref().map(|face| {
            let mut points = Points::default();
            face.glyph_index(*letter).and_then(|glyph| face.outline_glyph(glyph, &mut points));
            points
        });
        whole == thin
    };
    let kept = (' '..='\u{45f}').chain("‘’“”–…€".chars());
    assert_eq!(kept.filter(|letter| !is_same(letter)).collect::<String>(), "");
    assert!(!is_same(&'╬'));
}
