use std::sync::Arc;

use glam::Vec2;
use pixel_bugs::{ConfigError, Picture, State};
use raster::{Image, Rect, View, colour};

/// A picture, divided into the cells that bugs eat.
#[derive(Clone)]
pub struct DividedPicture {
    pub(super) image: Arc<Image>,
    /// The picture's size when it was divided. It may have been replaced by a larger copy since.
    pub(super) size: [u32; 2],
    pub(super) cell: u32,
    /// Whether it was read back from a colony, and so has no detail within a cell.
    pub(super) is_from_cells: bool,
}

/// Where the cells lie in a frame.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    origin: Vec2,
    /// The pixels along a cell's side.
    pub(super) cell: f32,
}

impl Placement {
    /// Here and below, a place is in cells, with the first one's middle at (0, 0).
    pub(super) fn pixel(self, place: Vec2) -> Vec2 {
        self.origin + (place + 0.5) * self.cell
    }

    pub(super) fn place(self, pixel: Vec2) -> Vec2 {
        (pixel - self.origin) / self.cell - 0.5
    }
}

pub(super) fn place_of([column, row]: [u32; 2]) -> Vec2 {
    Vec2::new(column as f32, row as f32)
}

/// The cell nearest to a place.
pub(super) fn cell_of(place: Vec2) -> [u32; 2] {
    (place + 0.5).to_array().map(|along| along as u32)
}

impl DividedPicture {
    /// Divides a picture into square cells. With no side given, about 960 by 540 of them.
    pub fn new(image: Arc<Image>, cell: Option<u32>) -> Self {
        let size = image.size();
        let automatic = (size[0] as f32 * size[1] as f32 / (960.0 * 540.0)).sqrt().round() as u32;
        Self { image, size, cell: cell.unwrap_or(automatic).max(1), is_from_cells: false }
    }

    /// What a colony has left to eat, one pixel a cell.
    pub(super) fn from_cells(state: &State<'_>) -> Self {
        let size @ [columns, rows] = state.size;
        let image = Image::from_fn(columns, rows, |x, y| colour::rgb(state.colour([x, y])));
        Self { image: image.into(), size, cell: 1, is_from_cells: true }
    }

    /// The mean colour of each cell, rounded up so that a cell with any colour can be eaten.
    pub fn cells(&self) -> Result<Picture, ConfigError> {
        let [columns, rows] = self.size.map(|side| side.div_ceil(self.cell));
        Picture::from_fn(columns, rows, |column, row| {
            if self.cell == 1 {
                return colour::channels(self.image.row(row as usize)[column as usize]);
            }
            let [left, top] = [column, row].map(|index| (index * self.cell) as i32);
            let area = Rect::new(left, top, self.cell, self.cell).intersect(self.image.bounds());
            let mut sum = [0_u32; 3];
            for y in area.rows() {
                for &pixel in &self.image.row(y)[area.columns()] {
                    let channels = colour::channels(pixel);
                    sum = [0, 1, 2].map(|channel| sum[channel] + u32::from(channels[channel]));
                }
            }
            sum.map(|total| total.div_ceil(area.width() * area.height()) as u8)
        })
    }

    /// Whether the middle of a cell is black.
    pub(super) fn is_black_at(&self, cell: [u32; 2]) -> bool {
        let [x, y] = [0, 1].map(|axis| {
            let share = (cell[axis] as f32 + 0.5) * self.cell as f32 / self.size[axis] as f32;
            let side = self.image.size()[axis];
            ((share * side as f32) as u32).min(side - 1) as usize
        });
        self.image.row(y)[x] == colour::BLACK
    }

    /// Frame pixels for each of the divided picture's, when it covers a view.
    pub(super) fn zoom(&self, view: View) -> f64 {
        let ratio = |frame: u32, picture: u32| f64::from(frame) / f64::from(picture);
        ratio(view.width, self.size[0]).max(ratio(view.height, self.size[1]))
    }

    pub(super) fn placement(&self, view: View) -> Placement {
        let (zoom, size) =
            (self.zoom(view) as f32, |sides: [u32; 2]| Vec2::from(sides.map(|it| it as f32)));
        let origin = (size(view.size()) - size(self.size) * zoom) / 2.0;
        Placement { origin, cell: self.cell as f32 * zoom }
    }

    pub(super) fn sharper_size(&self, view: View) -> Option<[u32; 2]> {
        let size = self.size.map(|side| (f64::from(side) * self.zoom(view)).round() as u32);
        // With a very different shape, most of a larger copy would hang outside the frame.
        let area = |[width, height]: [u32; 2]| u64::from(width) * u64::from(height);
        let affordable = area(size) <= 3 * area([view.width, view.height])
            && size.iter().all(|&side| side <= View::MAX_SIDE);
        (affordable && size[0] > self.image.width() * 9 / 8).then_some(size)
    }

    pub(super) fn sharpen(&mut self, image: Arc<Image>) {
        self.image = image;
        self.is_from_cells = false;
    }
}
