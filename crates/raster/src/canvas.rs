use fearless_simd::Level;

use crate::colour::{Colour, Weight};
use crate::two_d::{self, Coat, Edges, Shape};
use crate::{Damage, Image, Labels, Pen, Rect, text};

/// Draws on part of an image, and notes what it touches.
pub struct Canvas<'a> {
    image: &'a mut Image,
    /// It lies within the image.
    clip: Rect,
    edges: Edges,
    /// A frame's damage, and what a repainter must later put back.
    records: [Option<&'a mut Damage>; 2],
    labels: Option<&'a mut Labels>,
}

#[inline]
fn note(records: &mut [Option<&mut Damage>; 2], area: Rect) {
    records.iter_mut().flatten().for_each(|record| record.add(area));
}

impl<'a> Canvas<'a> {
    /// A canvas on all of an image, which notes nothing.
    #[inline]
    pub fn new(image: &'a mut Image) -> Self {
        Self {
            clip: image.bounds(),
            image,
            edges: Edges::Smooth,
            records: [None, None],
            labels: None,
        }
    }

    /// The same, noting what it touches in a record. It can keep two.
    #[inline]
    pub fn noting(mut self, record: &'a mut Damage) -> Self {
        assert!(self.records[1].is_none(), "a canvas keeps two records");
        self.records = [Some(record), self.records[0].take()];
        self
    }

    pub(crate) fn with_labels(self, labels: Option<&'a mut Labels>) -> Self {
        Self { labels, ..self }
    }

    /// The same, leaving alone all pixels outside an area.
    #[inline]
    pub fn within(self, area: Rect) -> Self {
        Self { clip: self.clip.intersect(area), ..self }
    }

    /// The same, with shapes that have all of a pixel or none of it, or else smooth ones.
    #[inline]
    pub fn with_hard_edges(self, hard: bool) -> Self {
        Self { edges: if hard { Edges::Hard } else { Edges::Smooth }, ..self }
    }

    /// A copy to change, after which this one goes on as it was.
    #[inline]
    pub fn reborrow(&mut self) -> Canvas<'_> {
        let records = self.records.each_mut().map(|record| record.as_deref_mut());
        Canvas { image: self.image, records, labels: self.labels.as_deref_mut(), ..*self }
    }

    /// Whether a shape has all of a pixel or none of it.
    pub fn has_hard_edges(&self) -> bool {
        self.edges == Edges::Hard
    }

    /// The pixels that it draws on.
    pub fn clip(&self) -> Rect {
        self.clip
    }

    /// Draws a shape.
    pub fn draw(&mut self, shape: impl Shape, coat: Coat) {
        let Self { image, clip, edges, records, .. } = self;
        two_d::draw(Level::new(), image, *clip, shape, coat, *edges, &mut |area| {
            note(records, area)
        });
    }

    /// Lets `change` work on the image, and tells it the part of `area` that it may touch.
    #[inline]
    pub fn edit(&mut self, area: Rect, change: impl FnOnce(&mut Image, Rect)) {
        let area = area.intersect(self.clip);
        if !area.is_empty() {
            note(&mut self.records, area);
            change(self.image, area);
        }
    }

    /// Sets a rectangle to one colour.
    #[inline]
    pub fn fill(&mut self, area: Rect, colour: Colour) {
        self.edit(area, |image, area| image.fill(area, colour));
    }

    /// Moves a rectangle toward a colour.
    #[inline]
    pub fn tint(&mut self, area: Rect, colour: Colour, weight: Weight) {
        self.edit(area, |image, area| image.tint(area, colour, weight));
    }

    /// Draws paths of any form. They take no notice of [`Canvas::within`].
    pub fn paths(&mut self, draw: impl FnOnce(&mut Pen<'_>)) {
        let mut pen = self.image.pen();
        draw(&mut pen);
        let touched = pen.touched();
        note(&mut self.records, touched);
    }

    /// Writes a line of text, `size` pixels high, from its top left corner. In a coarse frame it
    /// becomes a [`Label`](crate::Label), and so must be written at every draw.
    pub fn text(&mut self, at: [f32; 2], size: f32, colour: Colour, line: &str) {
        if let Some(labels) = &mut self.labels {
            return labels.add(at, colour, line);
        }
        let touched = text::write(self.image, self.clip, at, size, colour, line);
        note(&mut self.records, touched);
    }
}
