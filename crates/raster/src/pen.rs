//! Paths of any form, through tiny-skia. It allocates for each, so it is for what is drawn once.

use tiny_skia::{
    Color, FillRule, GradientStop, LineCap, LineJoin, LinearGradient, Paint, Path, PathBuilder,
    PixmapMut, Shader, SpreadMode, Stroke, Transform,
};

use crate::colour::{self, BLACK, Colour, Ramp};
use crate::{Image, Rect};

/// What a shape is filled with. A colour converts to a solid ink.
#[derive(Clone)]
pub struct Ink<'a>(Shader<'a>);

impl Ink<'_> {
    /// A colour for tiny-skia. It takes our pixels' bytes for red first, so red and blue swap.
    fn skia_colour(colour: Colour, opacity: f32) -> Color {
        let [red, green, blue] = colour::channels(colour);
        Color::from_rgba8(blue, green, red, (opacity * 255.0 + 0.5) as u8)
    }

    /// A see-through colour.
    pub fn faint(colour: Colour, opacity: f32) -> Self {
        Self(Shader::SolidColor(Self::skia_colour(colour, opacity)))
    }

    /// A ramp along the line from one point to another.
    pub fn gradient(from: [f32; 2], to: [f32; 2], Ramp(colours): Ramp<'_>) -> Self {
        let last = (colours.len() - 1) as f32;
        let stop = |(i, &c)| GradientStop::new(i as f32 / last, Self::skia_colour(c, 1.0));
        let stops = colours.iter().enumerate().map(stop).collect();
        let [from, to] = [from, to].map(|[x, y]| tiny_skia::Point::from_xy(x, y));
        LinearGradient::new(from, to, stops, SpreadMode::Pad, Transform::identity())
            .map_or(Self::faint(BLACK, 0.0), Self)
    }
}

impl From<Colour> for Ink<'_> {
    fn from(colour: Colour) -> Self {
        Self::faint(colour, 1.0)
    }
}

/// Draws smooth shapes on an image, and keeps track of the area that they touch.
pub struct Pen<'a> {
    /// From the shapes' own units to pixels.
    pub transform: Transform,
    pixmap: PixmapMut<'a>,
    bounds: Rect,
    touched: Rect,
}

impl Image {
    /// A pen that draws on it.
    pub fn pen(&mut self) -> Pen<'_> {
        let bounds = self.bounds();
        let bytes = bytemuck::cast_slice_mut(self.pixels_mut());
        let pixmap = PixmapMut::from_bytes(bytes, bounds.width(), bounds.height())
            .expect("an image is never empty");
        Pen { transform: Transform::identity(), pixmap, bounds, touched: Rect::default() }
    }
}

impl Pen<'_> {
    /// A rectangle around all that has been drawn.
    pub fn touched(&self) -> Rect {
        self.touched
    }

    /// Fills a path.
    pub fn fill<'i>(&mut self, path: &Path, ink: impl Into<Ink<'i>>) {
        let Some(edges) = path.bounds().transform(self.transform) else { return };
        let area = Rect::around(edges.left(), edges.top(), edges.right(), edges.bottom());
        let area = area.intersect(self.bounds);
        if !area.is_empty() {
            self.touched = self.touched.union(area);
            let paint = Paint { shader: ink.into().0, ..Paint::default() };
            self.pixmap.fill_path(path, &paint, FillRule::Winding, self.transform, None);
        }
    }

    /// Draws straight lines through the points, with round ends and corners.
    pub fn line<'i>(&mut self, points: &[[f32; 2]], width: f32, ink: impl Into<Ink<'i>>) {
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = Stroke { width, line_cap, line_join, ..Stroke::default() };
        let scale = tiny_skia::PathStroker::compute_resolution_scale(&self.transform);
        if let Some(outline) = through(points).and_then(|path| path.stroke(&stroke, scale)) {
            self.fill(&outline, ink);
        }
    }

    /// Fills the shape with these corners.
    pub fn polygon<'i>(&mut self, corners: &[[f32; 2]], ink: impl Into<Ink<'i>>) {
        if let Some(path) = through(corners) {
            self.fill(&path, ink);
        }
    }

    /// Fills a rectangle, given as left, top, width and height, with rounded corners.
    pub fn rounded<'i>(&mut self, area: [f32; 4], radius: f32, ink: impl Into<Ink<'i>>) {
        let [left, top, width, height] = area;
        let (right, bottom) = (left + width, top + height);
        let r = radius.min(width / 2.0).min(height / 2.0);
        let mut path = PathBuilder::new();
        path.move_to(left + r, top);
        for [from, corner, to] in [
            [[right - r, top], [right, top], [right, top + r]],
            [[right, bottom - r], [right, bottom], [right - r, bottom]],
            [[left + r, bottom], [left, bottom], [left, bottom - r]],
            [[left, top + r], [left, top], [left + r, top]],
        ] {
            path.line_to(from[0], from[1]);
            path.quad_to(corner[0], corner[1], to[0], to[1]);
        }
        if let Some(path) = path.finish() {
            self.fill(&path, ink);
        }
    }

    /// Fills a circle.
    pub fn disc<'i>(&mut self, centre: [f32; 2], radius: f32, ink: impl Into<Ink<'i>>) {
        self.oval(centre, [radius; 2], ink);
    }

    /// Fills an ellipse.
    pub fn oval<'i>(&mut self, [x, y]: [f32; 2], [rx, ry]: [f32; 2], ink: impl Into<Ink<'i>>) {
        let edges = tiny_skia::Rect::from_ltrb(x - rx, y - ry, x + rx, y + ry);
        if let Some(path) = edges.and_then(PathBuilder::from_oval) {
            self.fill(&path, ink);
        }
    }
}

fn through(points: &[[f32; 2]]) -> Option<Path> {
    let (&[x, y], rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(x, y);
    for &[x, y] in rest {
        path.line_to(x, y);
    }
    path.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shapes_keep_their_colour_and_stay_within_the_area_reported() {
        let mut image = Image::new(40, 30);
        let mut pen = image.pen();
        pen.transform = Transform::from_scale(2.0, 2.0);
        pen.line(&[[5.0, 5.0], [12.0, 5.0]], 3.0, colour::hex(0xc0_4010));
        let touched = pen.touched();
        assert_eq!(image.row(10)[15], colour::hex(0xc0_4010));
        image.fill(touched, BLACK);
        assert_eq!(image, Image::new(40, 30));
    }
}
