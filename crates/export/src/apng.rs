//! A looping animated PNG.

use std::io::{self, Write};
use std::sync::mpsc::{Receiver, Sender, channel};

use raster::Image;

use crate::encoder::{Encoder, Failure, new_png, straight};
use crate::plan::Plan;

/// The `png` crate never gives back what it writes to, so its bytes are passed out this way.
struct Outlet(Sender<Vec<u8>>);

impl Write for Outlet {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(bytes.to_vec()).map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) struct Apng {
    writer: png::Writer<Outlet>,
    written: Receiver<Vec<u8>>,
}

impl Apng {
    pub(crate) fn new(plan: &Plan) -> Result<Self, Failure> {
        let (outlet, written) = channel();
        let mut encoder = new_png(Outlet(outlet), plan.size);
        encoder.set_animated(plan.pictures, 0)?;
        Ok(Self { writer: encoder.write_header()?, written })
    }
}

impl Encoder for Apng {
    fn add(&mut self, plan: &Plan, picture: u32, image: &Image) -> Result<(), Failure> {
        let pixels: Vec<_> = image.pixels().iter().map(|&pixel| straight(pixel)).collect();
        self.writer.set_frame_delay(plan.delay(picture, 1000), 1000)?;
        Ok(self.writer.write_image_data(pixels.as_flattened())?)
    }

    fn finish(self: Box<Self>, _: &Plan) -> Result<Vec<Vec<u8>>, Failure> {
        self.writer.finish()?;
        Ok(vec![self.written.try_iter().flatten().collect()])
    }
}
