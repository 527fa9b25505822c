//! Strings: straight threads between two runners, whose envelope is a curve.

use raster::colour;
use raster::two_d::{Coat, Thread};

use super::follower::Follower;
use super::style::{PaintContext, Style};

/// A thread is laid each time that its ends have moved this many units between them.
const SPACING: f32 = 8.0;

#[derive(Default)]
pub(super) struct Strings {
    ends: [Follower; 2],
    travelled: f32,
}

impl Style for Strings {
    fn paint(&mut self, context: &mut PaintContext<'_>) {
        let scheme = context.scheme;
        for (end, brush) in self.ends.iter_mut().zip(context.brushes) {
            if context.age == 0 {
                *end = Follower::resting(brush.at);
            }
            end.follow(brush.at, 0.014, 0.25);
        }
        let step: f32 = self.ends.iter().map(|end| end.motion.length() / scheme.unit).sum();
        self.travelled += step;
        while self.travelled >= SPACING {
            self.travelled -= SPACING;
            let [from, to] = self.ends.map(|end| end.at - end.motion * (self.travelled / step));
            let shade = scheme.shade(from.midpoint(to));
            let coat = if scheme.on_paper {
                Coat::paint(
                    colour::mix(scheme.palette.at(0.85 * shade - 0.1), scheme.palette.night, 0.1),
                    0.5,
                )
            } else {
                Coat::paint(scheme.palette.at(0.15 + 0.85 * shade), 0.5)
            };
            context.canvas.draw(Thread::new(from, to, 0.7 * scheme.unit), coat);
        }
    }
}
