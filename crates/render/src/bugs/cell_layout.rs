use std::sync::Arc;

use pixel_bugs::State;
use raster::colour::{self, BLACK, Weight};
use raster::{Image, Rect, View};

use super::divided_picture::DividedPicture;

/// The columns of pixels that are drawn together.
const STRIP: usize = 4;

/// A picture laid out on a frame of any size: which pixels belong to which cell.
pub(super) struct CellLayout {
    pub(super) picture: Arc<Image>,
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

impl CellLayout {
    pub(super) fn new(divided: &DividedPicture, view: View) -> Self {
        let (image, zoom) = (&divided.image, divided.zoom(view));
        let axes =
            [0, 1].map(|axis| Axis::new(view.size()[axis], divided.size[axis], divided.cell, zoom));
        let picture = if image.size() == view.size() {
            Arc::clone(image)
        } else if divided.is_from_cells && zoom > 1.0 {
            // Smoothing would blur whole cells, beside eaten ones that are sharp.
            let cell = |axis: usize, pixel: u32| axes[axis].cell_of_pixel[pixel as usize] as usize;
            Image::from_fn(view.width, view.height, |x, y| image.row(cell(1, y))[cell(0, x)]).into()
        } else {
            image.cover(view.width, view.height).into()
        };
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

    /// Draws what is left of the picture in an area, which lies within the image.
    #[inline]
    pub(super) fn draw(
        &self,
        state: &State<'_>,
        brightness: Weight,
        image: &mut Image,
        area: Rect,
    ) {
        let (columns, rows) = (area.columns(), &self.axes[1].cell_of_pixel[area.rows()]);
        let (strips, rest) = self.axes[0].cell_of_pixel[columns.clone()].as_chunks::<STRIP>();
        let top = area.top as usize;
        for (index, strip) in strips.iter().enumerate() {
            self.draw_strip(
                state,
                brightness,
                image,
                [columns.start + index * STRIP, top],
                strip,
                rows,
            );
        }
        for (x, &column) in (columns.end - rest.len()..).zip(rest) {
            self.draw_strip(state, brightness, image, [x, top], &[column], rows);
        }
    }

    /// Draws the pixels from a corner on, given the cell of each of their columns and rows.
    #[inline(always)]
    fn draw_strip<const WIDTH: usize>(
        &self,
        state: &State<'_>,
        brightness: Weight,
        image: &mut Image,
        [left, top]: [usize; 2],
        columns: &[u32; WIDTH],
        rows: &[u32],
    ) {
        let (mut asked, mut coloured) = (None, [false; WIDTH]);
        for (y, &row) in (top..).zip(rows) {
            if asked.replace(row) != Some(row) {
                for (coloured, &column) in coloured.iter_mut().zip(columns) {
                    *coloured = state.has_colour([column, row]);
                }
            }
            let mut pixels = [BLACK; WIDTH];
            // Where all is eaten, the picture need not be fetched from memory.
            if coloured != [false; WIDTH] {
                let source = &self.picture.row(y)[left..][..WIDTH];
                pixels = std::array::from_fn(|x| if coloured[x] { source[x] } else { BLACK });
                if brightness < Weight::FULL {
                    pixels = pixels.map(|pixel| colour::blend(BLACK, pixel, brightness));
                }
            }
            image.row_mut(y)[left..][..WIDTH].copy_from_slice(&pixels);
        }
    }
}
