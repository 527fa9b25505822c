use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, ScaleFont, point};

use crate::{Image, Rect, colour};

/// A character's width as a share of the line's height.
pub(crate) const ADVANCE: f32 = 0.52;

/// A fixed-width face, so that one layout serves both pixels and a terminal's cells.
static FONT: LazyLock<FontRef<'static>> = LazyLock::new(|| {
    FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR).expect("the built-in font is valid")
});

/// The text with control characters escaped, since it may come from a file or its name.
pub(crate) fn printable(text: &str) -> impl Iterator<Item = char> + '_ {
    text.chars().flat_map(|c| {
        let escaped = c.is_control().then(|| c.escape_default());
        escaped.into_iter().flatten().chain((!c.is_control()).then_some(c))
    })
}

impl Image {
    /// Draws a line of text, `size` pixels high, from its top left corner. Returns the area touched.
    pub fn text(&mut self, [left, top]: [f32; 2], size: f32, colour: u32, text: &str) -> Rect {
        let baseline = (top + FONT.as_scaled(size).ascent()).round();
        let bounds = self.bounds();
        let mut touched = Rect::default();
        let places = (0..).map(|index| left + index as f32 * size * ADVANCE);
        for (x, character) in places.take_while(|&x| x < bounds.right as f32).zip(printable(text)) {
            let glyph = FONT.glyph_id(character).with_scale_and_position(size, point(x, baseline));
            let Some(outline) = FONT.outline_glyph(glyph) else { continue };
            let edges = outline.px_bounds();
            let (width, height) = (edges.width() as u32, edges.height() as u32);
            let area = Rect::new(edges.min.x as i32, edges.min.y as i32, width, height);
            touched = touched.union(area.intersect(bounds));
            outline.draw(|x, y, coverage| {
                let pixel = Rect::new(area.left + x as i32, area.top + y as i32, 1, 1);
                self.tint(pixel, colour, colour::weight(coverage));
            });
        }
        touched
    }
}
