//! A looping GIF of flat colours, which are kept exactly, on a background or on nothing.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use gif::{DisposalMethod, Frame, Repeat};
use raster::{Colour, Image, colour};

use crate::encoder::{Encoder, Failure};
use crate::plan::Plan;

pub(crate) struct Gif(gif::Encoder<Vec<u8>>);

impl Gif {
    pub(crate) fn new(plan: &Plan) -> Result<Self, Failure> {
        let [width, height] = plan.size.map(|side| side as u16);
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self(encoder))
    }
}

impl Encoder for Gif {
    fn add(&mut self, plan: &Plan, picture: u32, image: &Image) -> Result<(), Failure> {
        let runs = || image.pixels().chunk_by(|a, b| a == b);
        let mut counts = BTreeMap::new();
        runs().for_each(|run| *counts.entry(run[0]).or_insert(0) += run.len());
        // What does not fit is the rarest shades along smooth edges.
        let mut palette: Vec<Colour> = counts.keys().copied().collect();
        palette.sort_by_key(|colour| Reverse(counts[colour]));
        palette.truncate(256);
        let indices: BTreeMap<_, _> =
            counts.keys().map(|&it| (it, nearest(&palette, it))).collect();
        let mut buffer = Vec::with_capacity(image.pixels().len());
        runs().for_each(|run| buffer.resize(buffer.len() + run.len(), indices[&run[0]]));

        let is_clear = plan.background.is_none();
        Ok(self.0.write_frame(&Frame {
            delay: plan.delay(picture, 100),
            dispose: if is_clear { DisposalMethod::Background } else { DisposalMethod::Keep },
            transparent: indices.get(&colour::CLEAR).copied(),
            width: image.width() as u16,
            height: image.height() as u16,
            palette: Some(palette.into_iter().flat_map(colour::channels).collect()),
            buffer: buffer.into(),
            ..Frame::default()
        })?)
    }

    fn finish(self: Box<Self>, _: &Plan) -> Result<Vec<Vec<u8>>, Failure> {
        Ok(vec![self.0.into_inner()?])
    }
}

/// Alpha counts, so that black is never taken for nothing.
fn nearest(palette: &[Colour], to: Colour) -> u8 {
    let distance = |&index: &usize| {
        let pairs = to.word().to_be_bytes().into_iter().zip(palette[index].word().to_be_bytes());
        pairs.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>()
    };
    (0..palette.len()).min_by_key(distance).unwrap_or(0) as u8
}
