//! YUV4MPEG2 in 4:2:0 with BT.601's limited range, which is what ffmpeg assumes of it.

use std::io::{self, Write};

use raster::{Colour, Image, colour};

use super::encoder::Encoder;

pub(super) struct Y4m<W> {
    out: W,
    planes: Vec<u8>,
}

impl<W: Write> Y4m<W> {
    pub(super) fn new(mut out: W, width: u32, height: u32, fps: u32) -> io::Result<Self> {
        writeln!(
            out,
            "YUV4MPEG2 W{width} H{height} F{fps}:1 Ip A1:1 C420jpeg XCOLORRANGE=LIMITED"
        )?;
        Ok(Self { out, planes: Vec::new() })
    }
}

/// Red, green and blue, weighed in 256ths and summed.
fn weighted_sum(pixel: Colour, weights: [i32; 3]) -> i32 {
    colour::channels(pixel)
        .into_iter()
        .zip(weights)
        .map(|(part, weight)| i32::from(part) * weight)
        .sum()
}

impl<W: Write> Encoder for Y4m<W> {
    fn frame(&mut self, image: &Image) -> io::Result<()> {
        let luma = |&pixel| (16 + ((weighted_sum(pixel, [66, 129, 25]) + 128) >> 8)) as u8;
        self.planes.clear();
        self.planes.extend(image.pixels().iter().map(luma));
        let last_row = image.height() as usize - 1;
        for weights in [[-38, -74, 112], [112, -94, -18]] {
            for y in (0..=last_row).step_by(2) {
                let blocks = image.row(y).chunks(2).zip(image.row(last_row.min(y + 1)).chunks(2));
                self.planes.extend(blocks.map(|(upper, lower)| {
                    let corners =
                        [upper[0], upper[upper.len() - 1], lower[0], lower[lower.len() - 1]];
                    let sum: i32 =
                        corners.into_iter().map(|pixel| weighted_sum(pixel, weights)).sum();
                    (128 + ((sum + 512) >> 10)) as u8
                }));
            }
        }
        self.out.write_all(b"FRAME\n")?;
        self.out.write_all(&self.planes)
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        self.out.flush()
    }
}
