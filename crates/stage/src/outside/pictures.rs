use raster::Image;
use raster::colour::{BLACK, Weight};

use super::nowhere::{Nowhere, unavailable};
use crate::Error;

sim_kit::choices! {
    /// The order of a folder's pictures.
    pub enum Order {
        /// By the seed.
        Shuffle = "shuffle",
        /// As a file manager has them: 2 before 10, in any letter case.
        Name = "name",
        /// By character code: 10 before 2, and Z before a.
        Bytes = "bytes",
    }
}

sim_kit::choices! {
    /// How a picture meets a frame of another shape.
    pub enum Fit {
        /// It fills the frame, and loses what hangs over.
        Cover = "cover",
        /// All of it shows, over a dim blur of itself.
        Whole = "whole",
    }
}

/// The picture for one round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WantedPicture {
    /// A file, or a folder to choose from.
    pub path: String,
    /// The run's seed.
    pub seed: u64,
    /// Which of the run's pictures it is. A round that is asked for again has the same one.
    pub round: u32,
    /// How a folder is gone through.
    pub order: Order,
    /// `None` is whichever suits the picture's shape.
    pub fit: Option<Fit>,
    /// The frame's size.
    pub size: [u32; 2],
}

impl WantedPicture {
    /// The size that a picture of this size is to be scaled to cover.
    pub fn scaled_size(&self, source: [u32; 2]) -> [u32; 2] {
        let [width, height] = self.size.map(u64::from);
        let [across, down] = source.map(u64::from);
        let (tall, wide) = (down * width, across * height);
        // Covering a 16:9 screen leaves three quarters of a 4:3 photograph, which is still enough.
        let loses_much = 10 * tall.min(wide) < 7 * tall.max(wide);
        let size = match self.fit {
            Some(Fit::Cover) => [width, height],
            None if !loses_much => [width, height],
            _ if tall > wide => [wide.div_ceil(down), height],
            _ => [width, tall.div_ceil(across)],
        };
        size.map(|side| side as u32)
    }

    /// A picture of that size, in the middle of the frame. The margins are food too.
    pub fn framed(&self, scaled: Image) -> Image {
        let [width, height] = self.size;
        if scaled.size() == self.size {
            return scaled;
        }
        let shrunk = |by: u32| [width.div_ceil(by), height.div_ceil(by)];
        let blot = width.max(height).div_ceil(10);
        // Each enlargement rounds off the corners that the last one left.
        let steps = [blot, blot.div_ceil(3), blot.div_ceil(9)].map(shrunk);
        let mut blur = scaled.cover(steps[0][0], steps[0][1]);
        blur.tint(blur.bounds(), BLACK, Weight::new(150));
        let mut frame = (steps[1..].iter().chain([&self.size]))
            .fold(blur, |blur, &[width, height]| blur.cover(width, height));
        let (left, top) = ((width - scaled.width()) / 2, (height - scaled.height()) / 2);
        for y in 0..scaled.height() as usize {
            let row = &mut frame.row_mut(top as usize + y)[left as usize..];
            row[..scaled.width() as usize].copy_from_slice(scaled.row(y));
        }
        frame
    }
}

/// Where pictures come from.
pub trait Pictures {
    /// A picture, upright and of the frame's size. `None` follows a warning that all is black.
    fn picture(&mut self, wanted: &WantedPicture) -> Result<Option<Image>, Error> {
        Err(unavailable(&wanted.path))
    }

    /// Has a picture made ready in the background. Returns whether asking for it would not wait.
    fn prepare_picture(&mut self, _wanted: &WantedPicture) -> bool {
        true
    }

    /// What was on the screen before a saver started. It is handed out once.
    fn desktop(&mut self) -> Option<Image> {
        None
    }
}

impl Pictures for Nowhere {}
