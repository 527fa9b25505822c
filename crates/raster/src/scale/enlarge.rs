//! Scaling by a whole number, which keeps every pixel sharp.

use crate::{Image, Rect};

impl Image {
    /// Where an area lies in a target of this size, when each pixel is a square of side `zoom`.
    pub fn enlarged_area(area: Rect, zoom: u32, [width, height]: [u32; 2]) -> Rect {
        let [left, top] = [area.left, area.top].map(|edge| edge * zoom as i32);
        let whole = Rect::new(left, top, area.width() * zoom, area.height() * zoom);
        whole.intersect(Rect::new(0, 0, width, height))
    }

    /// Copies an area of it to that place in a target's [words](Image::words).
    pub fn enlarge(&self, area: Rect, zoom: u32, target: &mut [u32], size: [u32; 2]) {
        let place = Self::enlarged_area(area, zoom, size);
        let (stride, zoom, columns) = (size[0] as usize, zoom as usize, place.columns());
        for y in place.rows() {
            let start = y * stride + columns.start;
            if y % zoom > 0 {
                target.copy_within(start - stride..start - stride + columns.len(), start);
                continue;
            }
            let source = &self.words()[y / zoom * self.width() as usize..][area.columns()];
            let row = &mut target[start..][..columns.len()];
            match zoom {
                1 => row.copy_from_slice(&source[..row.len()]),
                2 => repeat_each::<2>(source, row),
                3 => repeat_each::<3>(source, row),
                _ => row.chunks_mut(zoom).zip(source).for_each(|(run, &pixel)| run.fill(pixel)),
            }
        }
    }
}

/// The common cases get a loop that the compiler can widen.
fn repeat_each<const TIMES: usize>(source: &[u32], row: &mut [u32]) {
    let (runs, rest) = row.as_chunks_mut::<TIMES>();
    runs.iter_mut().zip(source).for_each(|(run, &pixel)| *run = [pixel; TIMES]);
    if let Some(&last) = source.get(runs.len()) {
        rest.fill(last);
    }
}
