//! Strings: straight threads between two runners, whose envelope is a curve.

use super::{Easel, Follower, Style};
use crate::colour;
use crate::raster2d::{Coat, Thread};

/// A thread is laid each time that its ends have moved this many units between them.
const SPACING: f32 = 8.0;

#[derive(Default)]
pub(super) struct Strings {
    ends: [Follower; 2],
    travelled: f32,
}

impl Style for Strings {
    fn paint(&mut self, easel: &mut Easel<'_>) {
        let scheme = easel.scheme;
        for (end, brush) in self.ends.iter_mut().zip(easel.brushes) {
            if easel.age == 0 {
                *end = Follower::resting(brush.at);
            }
            end.follow(brush.at, 0.014, 0.25);
        }
        let step: f32 = self.ends.iter().map(|end| end.motion.length() / scheme.unit).sum();
        self.travelled += step;
        while self.travelled >= SPACING {
            self.travelled -= SPACING;
            let [from, to] = self.ends.map(|end| end.at - end.motion * (self.travelled / step));
            let tone = scheme.tone(from.midpoint(to));
            let coat = if scheme.on_paper {
                Coat::paint(
                    colour::mix(scheme.palette.at(0.85 * tone - 0.1), scheme.palette.night, 0.1),
                    0.5,
                )
            } else {
                Coat::paint(scheme.palette.at(0.15 + 0.85 * tone), 0.5)
            };
            easel.canvas.draw(Thread::new(from, to, 0.7 * scheme.unit), coat);
        }
    }
}
