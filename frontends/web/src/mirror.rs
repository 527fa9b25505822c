//! A frame's pixels in the order that a canvas takes them, and the patches that have changed.

use raster::{Frame, Rect, colour};

/// Putting a patch on a canvas costs about as much as this many more pixels in one.
const PIXELS_A_CALL: i32 = 1024;

#[derive(Default)]
pub(crate) struct Mirror {
    size: [u32; 2],
    pixels: Vec<u32>,
    /// Left, top, right and bottom.
    patches: Vec<[i32; 4]>,
}

impl Mirror {
    /// Takes over the frame's damage.
    pub(crate) fn follow(&mut self, frame: &mut Frame) {
        if self.size != frame.image.size() {
            self.size = frame.image.size();
            self.pixels = Vec::new();
            self.pixels.resize(frame.image.words().len(), 0);
            frame.damage.add_all();
        }
        self.patches.clear();
        let mut runs = frame.damage.rects().peekable();
        // The first of the patches that may reach down to this row.
        let mut open = 0;
        while let Some(mut run) = runs.next() {
            self.copy(frame.image.words(), run);
            let is_near = |run: Rect, next: &Rect| {
                next.top == run.top
                    && (next.left - run.right) * run.height() as i32 <= PIXELS_A_CALL
            };
            while let Some(next) = runs.next_if(|next| is_near(run, next)) {
                self.copy(frame.image.words(), next);
                run.right = next.right;
            }
            open += self.patches[open..].iter().take_while(|it| it[3] < run.top).count();
            let run = [run.left, run.top, run.right, run.bottom];
            if !self.patches[open..].iter_mut().any(|patch| extend(patch, run)) {
                self.patches.push(run);
            }
        }
        drop(runs);
        frame.damage.clear();
    }

    fn copy(&mut self, words: &[u32], area: Rect) {
        for start in area.rows().map(|y| y * self.size[0] as usize) {
            let (from, to) = (&words[start..], &mut self.pixels[start..]);
            colour::to_rgba(&from[area.columns()], &mut to[area.columns()]);
        }
    }

    pub(crate) fn size(&self) -> [u32; 2] {
        self.size
    }

    pub(crate) fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    pub(crate) fn patches(&self) -> &[[i32; 4]] {
        &self.patches
    }
}

/// Lets a patch take in a run just below it, if that is cheaper than a patch more.
fn extend(patch: &mut [i32; 4], run: [i32; 4]) -> bool {
    let area = |[left, top, right, bottom]: [i32; 4]| (right - left) * (bottom - top);
    let both = [patch[0].min(run[0]), patch[1], patch[2].max(run[2]), run[3]];
    let pays = patch[3] == run[1] && area(both) <= area(*patch) + area(run) + PIXELS_A_CALL;
    if pays {
        *patch = both;
    }
    pays
}

#[cfg(test)]
mod tests {
    use raster::View;
    use raster::colour::{channels, hex};

    use super::*;

    #[test]
    fn a_canvas_that_gets_only_the_patches_shows_the_frame() {
        let (mut frame, mut mirror) = (Frame::new(View::full(301, 203)), Mirror::default());
        let mut canvas = vec![0; 301 * 203];
        for turn in 0..200_u32 {
            for spot in (0..turn % 9).map(|spot| (turn * 9 + spot).wrapping_mul(2_654_435_761)) {
                let area =
                    Rect::new((spot % 301) as i32, (spot % 203) as i32, spot % 47, spot % 31);
                frame.image.fill(area, hex(spot >> 8));
                frame.damage.add(area);
            }
            mirror.follow(&mut frame);
            for &[left, top, right, bottom] in mirror.patches() {
                for at in (top..bottom).flat_map(|y| (left..right).map(move |x| y * 301 + x)) {
                    canvas[at as usize] = mirror.pixels()[at as usize];
                }
            }
            let shown = canvas.iter().map(|pixel| pixel.to_le_bytes());
            let drawn = frame.image.pixels().iter().map(|&pixel| channels(pixel));
            assert!(shown.eq(drawn.map(|[red, green, blue]| [red, green, blue, 255])), "{turn}");
        }
    }

    #[test]
    fn all_of_a_frame_is_one_patch_and_far_spots_are_one_each() {
        let (mut frame, mut mirror) = (Frame::new(View::full(640, 360)), Mirror::default());
        mirror.follow(&mut frame);
        assert_eq!(mirror.patches(), [[0, 0, 640, 360]]);
        frame.damage.add(Rect::new(0, 0, 20, 40));
        frame.damage.add(Rect::new(610, 20, 2, 2));
        mirror.follow(&mut frame);
        assert_eq!(mirror.patches(), [[0, 0, 32, 48], [608, 16, 624, 32]]);
    }
}
