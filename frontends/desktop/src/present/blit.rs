//! Copying a frame's pixels to a window's.

use raster::{Image, Rect, View, colour};

/// The most pixels in a frame: a 4K screen of 16:10. Larger windows get larger pixels.
const MOST_PIXELS: u64 = 3840 * 2400;

/// The size of a window, and how a frame fills it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fit {
    /// The window's width and height, in its own pixels.
    pub window: [u32; 2],
    /// The window's pixels along one side of a frame's pixel.
    pub zoom: u32,
}

impl Fit {
    pub(crate) fn new(window: [u32; 2]) -> Self {
        let fits = |&zoom: &u32| {
            let [width, height] = window.map(|side| side.div_ceil(zoom));
            u64::from(width) * u64::from(height) <= MOST_PIXELS
                && width.max(height) <= View::MAX_SIDE
        };
        Self { window, zoom: (1..).find(fits).unwrap_or(1) }
    }

    /// The size of the frame to draw.
    pub(crate) fn frame(self) -> [u32; 2] {
        self.window.map(|side| side.div_ceil(self.zoom))
    }

    /// The view of that frame.
    pub(crate) fn view(self, role: stage::Role) -> View {
        let [width, height] = self.frame();
        View::new(width, height, role.quality())
    }

    /// How many pixels the window has.
    pub(crate) fn pixels(self) -> u64 {
        u64::from(self.window[0]) * u64::from(self.window[1])
    }

    pub(super) fn bounds(self) -> Rect {
        Rect::new(0, 0, self.window[0], self.window[1])
    }

    /// Where part of a frame lies in the window.
    pub(super) fn place(self, area: Rect) -> Rect {
        Image::enlarged_area(area, self.zoom, self.window)
    }

    /// Copies part of an image to the window's pixels.
    pub(super) fn copy(self, image: &Image, area: Rect, window: &mut [u32]) {
        image.enlarge(area, self.zoom, window, self.window);
    }

    /// Copies a whole image. Just after a resize it may be too small, and then gets black edges.
    pub(super) fn copy_all(self, image: &Image, window: &mut [u32]) {
        if self.place(image.bounds()) != self.bounds() {
            window.fill(colour::BLACK.word());
        }
        self.copy(image, image.bounds(), window);
    }
}

/// Joins runs of one row that are at most `gap` pixels apart, and equal runs of adjacent rows.
/// Each rectangle costs the display server as much as a few tiles do.
pub(super) fn join(runs: impl Iterator<Item = Rect>, gap: i32, joined: &mut Vec<Rect>) {
    joined.clear();
    joined.extend(runs);
    let mut join_if = |belongs: &dyn Fn(Rect, Rect) -> bool| {
        joined.dedup_by(|next, last| {
            let joins = belongs(*last, *next);
            if joins {
                *last = last.union(*next);
            }
            joins
        });
    };
    join_if(&|last, next| last.top == next.top && next.left - last.right <= gap);
    join_if(&|last, next| {
        (last.left, last.right, last.bottom) == (next.left, next.right, next.top)
    });
}

#[cfg(test)]
mod tests {
    use raster::Damage;

    use super::*;

    #[test]
    fn frames_are_capped_above_4k() {
        assert_eq!(Fit::new([3840, 2160]).frame(), [3840, 2160]);
        assert_eq!(Fit::new([5120, 2880]).frame(), [2560, 1440]);
        assert_eq!(Fit::new([20_001, 3]).frame(), [10_001, 2]);
    }

    #[test]
    fn any_frame_fills_any_window_as_the_obvious_loop_does() {
        let image = Image::from_fn(37, 21, |x, y| colour::hex(x << 8 | y));
        for window in [[1, 1], [37, 21], [73, 41], [74, 42], [20, 90], [111, 5]] {
            for zoom in 1..=4 {
                let fit = Fit { window, zoom };
                let model = Image::from_fn(window[0], window[1], |x, y| {
                    let inside = x / zoom < 37 && y / zoom < 21;
                    colour::hex(if inside { (x / zoom) << 8 | (y / zoom) } else { 0 })
                });
                let mut whole = vec![7; fit.pixels() as usize];
                fit.copy_all(&image, &mut whole);
                assert_eq!(whole, model.words(), "{fit:?}");

                let mut damage = Damage::new(37, 21);
                damage.add(Rect::new(20, 0, 30, 30));
                damage.add(Rect::new(0, 17, 1, 1));
                damage.add(Rect::new(0, 0, 1, 1));
                let mut in_parts = vec![colour::BLACK.word(); fit.pixels() as usize];
                damage.rects().for_each(|area| fit.copy(&image, area, &mut in_parts));
                assert_eq!(in_parts, model.words(), "{fit:?}");
            }
        }
    }

    #[test]
    fn near_runs_are_joined_and_far_ones_are_not() {
        let tile = |column: i32, row: i32| Rect::new(16 * column, 16 * row, 16, 16);
        let runs = [tile(0, 0), tile(2, 0), tile(9, 0), tile(4, 3), tile(4, 4)];
        let mut joined = Vec::new();
        join(runs.into_iter(), 16, &mut joined);
        assert_eq!(joined, [Rect::new(0, 0, 48, 16), tile(9, 0), Rect::new(64, 48, 16, 32)]);
    }
}
