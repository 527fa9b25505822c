use crate::{Canvas, Damage, Frame, Image, Rect, View};

/// Keeps a frame up to date by painting only what has changed.
///
/// A frame is a background with moving things over it. At each draw the background is painted
/// again where it is outdated, and where those things were, and then they are drawn afresh.
pub struct Repainter {
    /// Where the frame differs from the background.
    stale: Damage,
    /// The same for the draw in hand, while `stale` fills for the next.
    in_hand: Damage,
}

impl Repainter {
    /// For a frame that shows nothing yet.
    pub fn new(view: View) -> Self {
        Self::with_tile(view, Damage::TILE)
    }

    /// The same with tiles of another side, which is a power of two. Small ones suit specks.
    pub fn with_tile(view: View, side: usize) -> Self {
        let in_hand = Damage::with_tile(view.width, view.height, side);
        let mut stale = in_hand.clone();
        stale.add_all();
        Self { stale, in_hand }
    }

    /// Where the background has changed goes in here.
    #[inline]
    pub fn outdated(&mut self) -> &mut Damage {
        &mut self.stale
    }

    /// Has `background` paint each area that needs it, and gives a canvas for what moves.
    pub fn repaint<'a>(
        &'a mut self,
        frame: &'a mut Frame,
        background: impl FnMut(&mut Image, Rect),
    ) -> Canvas<'a> {
        self.repaint_in_strips(frame, background, |_| ())
    }

    /// The same, with `over` drawing on each strip of [`Damage::TILE`] rows as soon as its
    /// background is done, while that is still in the CPU's cache.
    pub fn repaint_in_strips<'a>(
        &'a mut self,
        frame: &'a mut Frame,
        mut background: impl FnMut(&mut Image, Rect),
        mut over: impl FnMut(Canvas<'_>),
    ) -> Canvas<'a> {
        if frame.is_spoiled() {
            self.stale.add_all();
        }
        std::mem::swap(&mut self.stale, &mut self.in_hand);
        self.stale.clear();
        let (bounds, mut canvas) = (frame.image.bounds(), frame.canvas());
        let mut areas = self.in_hand.rects().peekable();
        for top in (0..bounds.bottom).step_by(Damage::TILE) {
            let strip = Rect { top, bottom: top + Damage::TILE as i32, ..bounds };
            while let Some(area) = areas.next_if(|area| area.top < strip.bottom) {
                canvas.edit(area, &mut background);
            }
            over(canvas.reborrow().within(strip).noting(&mut self.stale));
        }
        canvas.noting(&mut self.stale)
    }
}

#[test]
fn only_what_was_covered_or_outdated_is_painted_again() {
    use crate::colour::{WHITE, hex};

    let view = View::full(64, 64);
    let (mut frame, mut repainter) = (Frame::new(view), Repainter::new(view));
    repainter
        .repaint(&mut frame, |image, area| image.fill(area, hex(1)))
        .fill(Rect::new(3, 3, 2, 2), WHITE);
    frame.damage.clear();
    repainter.outdated().add(Rect::new(40, 40, 1, 1));
    repainter.repaint(&mut frame, |image, area| image.fill(area, hex(2)));
    let tiles = [Rect::new(0, 0, 16, 16), Rect::new(32, 32, 16, 16)];
    assert!(frame.damage.rects().eq(tiles));
    let expected =
        |x, y| hex(1 + u32::from(tiles.iter().any(|tile| tile.contains(x as i32, y as i32))));
    assert_eq!(frame.image, Image::from_fn(64, 64, expected));
}
