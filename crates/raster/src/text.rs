//! Lines of text. Writing ASCII allocates nothing, once text of that size has been written.

use std::cell::RefCell;
use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, Outline, OutlineCurve, Point, PxScaleFactor, ScaleFont, point};
use ab_glyph_rasterizer::Rasterizer;

use crate::colour::{Colour, Weight};
use crate::{Image, Rect};

/// A character's width as a share of the line's height.
pub const ADVANCE: f32 = 0.52;

/// A fixed-width face, so that one layout serves both pixels and a terminal's cells.
static FONT: LazyLock<FontRef<'static>> = LazyLock::new(|| {
    FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR).expect("the built-in font is valid")
});

static ASCII_OUTLINES: LazyLock<[Option<Outline>; 128]> =
    LazyLock::new(|| std::array::from_fn(|code| outline_of(char::from(code as u8))));

thread_local! {
    /// Kept for its memory. ab_glyph would make one for each glyph.
    static RASTERIZER: RefCell<Rasterizer> = RefCell::new(Rasterizer::new(0, 0));
}

fn outline_of(character: char) -> Option<Outline> {
    FONT.outline(FONT.glyph_id(character))
}

/// The text with control characters escaped, since it may come from a file or its name.
pub(crate) fn printable(text: &str) -> impl Iterator<Item = char> + '_ {
    text.chars().flat_map(|c| {
        let escaped = c.is_control().then(|| c.escape_default());
        escaped.into_iter().flatten().chain((!c.is_control()).then_some(c))
    })
}

/// Draws a line of text, `size` pixels high, from its top left corner. Returns the area touched.
pub(crate) fn write(
    image: &mut Image,
    clip: Rect,
    [left, top]: [f32; 2],
    size: f32,
    colour: Colour,
    text: &str,
) -> Rect {
    let font = FONT.as_scaled(size);
    let (baseline, right) = ((top + font.ascent()).round(), clip.right as f32);
    let places = (0..).map(|index| left + index as f32 * size * ADVANCE);
    let mut touched = Rect::default();
    RASTERIZER.with_borrow_mut(|rasterizer| {
        // Room for any glyph of this size.
        rasterizer.reset(size as usize + 2, size as usize + 2);
        for (x, character) in places.take_while(|&x| x < right).zip(printable(text)) {
            let outline = match ASCII_OUTLINES.get(character as usize) {
                Some(outline) => outline,
                None => &outline_of(character),
            };
            let Some(outline) = outline else { continue };
            let at = point(x, baseline);
            let Some(area) = trace(outline, font.scale_factor(), at, clip, rasterizer) else {
                continue;
            };
            touched = touched.union(area.intersect(clip));
            rasterizer.for_each_pixel_2d(|x, y, coverage| {
                let pixel = Rect::new(area.left + x as i32, area.top + y as i32, 1, 1);
                image.tint(pixel.intersect(clip), colour, Weight::of(coverage));
            });
        }
    });
    touched
}

/// Leaves a glyph in the rasterizer, and returns where its pixels go, unless all miss `clip`.
fn trace(
    outline: &Outline,
    scale: PxScaleFactor,
    at: Point,
    clip: Rect,
    rasterizer: &mut Rasterizer,
) -> Option<Rect> {
    let edges = outline.px_bounds(scale, at);
    let (left, top) = (edges.min.x as i32, edges.min.y as i32);
    let area = Rect::new(left, top, edges.width() as u32, edges.height() as u32);
    if !area.overlaps(clip) {
        return None;
    }
    rasterizer.reset(edges.width() as usize, edges.height() as usize);
    let place =
        |Point { x, y }| point(x * scale.horizontal, y * -scale.vertical) + (at - edges.min);
    for curve in &outline.curves {
        match *curve {
            OutlineCurve::Line(a, b) => rasterizer.draw_line(place(a), place(b)),
            OutlineCurve::Quad(a, b, c) => rasterizer.draw_quad(place(a), place(b), place(c)),
            OutlineCurve::Cubic(a, b, c, d) => {
                rasterizer.draw_cubic(place(a), place(b), place(c), place(d));
            }
        }
    }
    Some(area)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::colour::{self, BLACK, hex};
    use crate::{Canvas, Frame, Quality, View};

    #[test]
    fn glyphs_are_those_that_ab_glyph_draws() {
        for character in ('!'..='~').chain(['é', '→']) {
            let [mut image, mut expected] = [(); 2].map(|()| Image::new(30, 40));
            Canvas::new(&mut image).text([3.3, 4.0], 27.0, hex(0xff), &character.to_string());
            let at = point(3.3, (4.0 + FONT.as_scaled(27.0).ascent()).round());
            let glyph = FONT.glyph_id(character).with_scale_and_position(27.0, at);
            let glyph = FONT.outline_glyph(glyph).unwrap();
            let corner = glyph.px_bounds().min;
            glyph.draw(|x, y, coverage| {
                let row = expected.row_mut(corner.y as usize + y as usize);
                row[corner.x as usize + x as usize] = colour::mix(BLACK, hex(0xff), coverage);
            });
            assert_eq!(image, expected, "{character}");
        }
    }

    #[test]
    fn new_words_allocate_nothing_as_pixels_or_as_labels() {
        let everything = String::from_iter(' '..='~');
        for quality in [Quality::Full, Quality::Coarse] {
            let mut frame = Frame::new(View::new(1000, 30, quality));
            frame.canvas().text([0.0; 2], 19.0, hex(0xff), ".");
            let again = allocation_counter::measure(|| {
                frame.labels.clear();
                frame.canvas().text([0.4; 2], 19.0, hex(0xff), &everything);
            });
            assert_eq!(again.count_total, 0);
        }
    }
}
