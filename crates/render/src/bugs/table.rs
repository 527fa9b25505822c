use std::sync::Arc;

use pixel_bugs::State;

use super::Meal;
use crate::colour::{self, BLACK};
use crate::{Frame, Image, Rect, View};

/// A meal laid out on a frame of any size: which pixels belong to which cell.
pub(super) struct Table {
    picture: Arc<Image>,
    axes: [Axis; 2],
}

struct Axis {
    cell_of_pixel: Vec<u32>,
    /// The first pixel of each cell, and then the end of the last.
    first_pixel: Vec<i32>,
}

impl Axis {
    fn new(pixels: u32, picture_side: u32, cell: u32, zoom: f64) -> Self {
        let margin = (f64::from(picture_side) - f64::from(pixels) / zoom) / 2.0;
        let margin = if zoom == 1.0 { margin.floor() } else { margin };
        let cell_at = |pixel| {
            let in_picture = margin + (f64::from(pixel) + 0.5) / zoom;
            (in_picture as u32).min(picture_side - 1) / cell
        };
        let cell_of_pixel: Vec<_> = (0..pixels).map(cell_at).collect();
        let first = |index| cell_of_pixel.partition_point(|&cell| cell < index) as i32;
        let first_pixel = (0..=picture_side.div_ceil(cell)).map(first).collect();
        Self { cell_of_pixel, first_pixel }
    }
}

impl Table {
    pub(super) fn new(meal: &Meal, view: View) -> Self {
        let size = [view.width, view.height];
        let fits = size == [meal.picture.width(), meal.picture.height()];
        let picture =
            if fits { meal.picture.clone() } else { meal.picture.cover(size[0], size[1]).into() };
        let axes =
            [0, 1].map(|axis| Axis::new(size[axis], meal.size[axis], meal.cell, meal.zoom(view)));
        Self { picture, axes }
    }

    /// The pixels of a cell, which are none if it lies outside the frame.
    #[inline]
    pub(super) fn area_of(&self, [column, row]: [u32; 2]) -> Rect {
        let span =
            |axis: &Axis, cell: u32| axis.first_pixel.get(cell as usize..)?.first_chunk().copied();
        match (span(&self.axes[0], column), span(&self.axes[1], row)) {
            (Some([left, right]), Some([top, bottom])) => Rect { left, top, right, bottom },
            _ => Rect::default(),
        }
    }

    /// Draws what is left of the picture in an area.
    #[inline]
    pub(super) fn draw(&self, state: &State<'_>, brightness: u32, area: Rect, frame: &mut Frame) {
        let area = area.intersect(frame.image.bounds());
        let columns = &self.axes[0].cell_of_pixel[area.columns()];
        for y in area.rows() {
            let row = self.axes[1].cell_of_pixel[y];
            let source = self.picture.row(y)[area.columns()].iter().zip(columns);
            for (out, (&pixel, &column)) in
                frame.image.row_mut(y)[area.columns()].iter_mut().zip(source)
            {
                let weight = u32::from(state.has_colour([column, row])) * brightness;
                *out = colour::blend(BLACK, pixel, weight);
            }
        }
        frame.damage.add(area);
    }
}
