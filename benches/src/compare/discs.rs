//! Smooth discs on a cleared screen, against vello_cpu.

use anyhow::{Result, ensure};
use benches::escapist::{DISCS, SCREEN, coloured_discs, draw_discs};
use raster::Image;
use raster::colour::{Colour, channels};
use raster::two_d::{Bands, Disc};
use vello_cpu::color::AlphaColor;
use vello_cpu::kurbo::{Affine, Circle, Rect, Shape};
use vello_cpu::{Pixmap, RenderContext, Resources};

use crate::measure::{best_of, print_row, seconds};

struct Vello {
    context: RenderContext,
    resources: Resources,
    pixmap: Pixmap,
}

impl Vello {
    fn new() -> Self {
        let [width, height] = SCREEN.map(|side| side as u16);
        let (context, pixmap) = (RenderContext::new(width, height), Pixmap::new(width, height));
        Self { context, resources: Resources::new(), pixmap }
    }

    /// All discs have one radius, so one path serves them all.
    fn draw(&mut self, discs: &[(Disc, Colour)]) {
        let context = &mut self.context;
        context.reset();
        context.set_paint(AlphaColor::from_rgb8(0, 0, 0));
        context.fill_rect(&Rect::new(0.0, 0.0, SCREEN[0].into(), SCREEN[1].into()));
        let circle = Circle::new((0.0, 0.0), discs[0].0.radius.into()).to_path(0.1);
        for &(Disc { centre, .. }, colour) in discs {
            let [red, green, blue] = channels(colour);
            context.set_paint(AlphaColor::from_rgb8(red, green, blue));
            context.set_transform(Affine::translate((f64::from(centre.x), f64::from(centre.y))));
            context.fill_path(&circle);
        }
        context.flush();
        context.render(&mut self.pixmap, &mut self.resources);
    }

    /// The mean difference from an image in a channel, out of 255.
    fn difference(&self, image: &Image) -> f64 {
        let pairs = self.pixmap.data().iter().zip(image.pixels());
        let channels = pairs.flat_map(|(a, &b)| [a.r, a.g, a.b].into_iter().zip(channels(b)));
        let sum: f64 = channels.map(|(a, b)| f64::from(a.abs_diff(b))).sum();
        sum / (3 * image.pixels().len()) as f64
    }
}

pub(crate) fn compare() -> Result<()> {
    let (mut vello, mut image) = (Vello::new(), Image::new(SCREEN[0], SCREEN[1]));
    let mut bands = Bands::default();
    for ((count, radius), target) in DISCS.into_iter().zip([5.0, 25.0]) {
        let discs = coloured_discs(count, radius);
        let mut peer = || seconds(|| vello.draw(&discs)) * 1e3;
        let mut ours = || seconds(|| draw_discs(&mut bands, &mut image, &discs)) * 1e3;
        let [peer, ours] = best_of(3.0, [&mut peer, &mut ours]);
        // vello_cpu turns a circle into a polygon just inside it, so its edges are a little dimmer.
        let difference = vello.difference(&image);
        ensure!(
            difference < 16.0 / f64::from(radius),
            "the pictures differ by {difference:.2} levels"
        );
        let work = format!("{count} discs of radius {radius}, against vello_cpu");
        print_row(&work, peer, ours, "ms", target);
    }
    Ok(())
}
