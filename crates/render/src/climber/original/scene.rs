//! Brings a frame up to date: the backdrop when the camera moves, and otherwise only what changed.

use climber_ik::State;
use raster::{Canvas, Frame, Image, Repainter};

use super::super::camera::{Camera, Lens};
use super::super::caption::Caption;
use super::super::looks::Looks;
use super::super::site::Site;
use super::backdrop::Backdrop;
use super::foreground::Foreground;
use crate::period_screen::{PeriodScreen, period_pixel};

const LINES: u32 = 540;

/// The crag in hand, as the painter has followed it.
pub(in super::super) struct Crag<'a> {
    pub looks: &'a Looks,
    pub seed: u64,
    pub site: &'a Site,
    pub site_number: u64,
    pub cameras: &'a [Camera; 2],
    pub caption: &'a Caption,
}

/// What a frame shows.
struct Memo {
    screen: PeriodScreen,
    backdrop: Image,
    /// The site and the top row that the backdrop shows.
    drawn: Option<(u64, i32)>,
    foreground: Foreground,
    repainter: Repainter,
}

impl Crag<'_> {
    pub(in super::super) fn draw(&self, state: &State<'_>, frame: &mut Frame) {
        let fresh = |view| {
            let screen = PeriodScreen::new(view, period_pixel(view, LINES));
            Memo {
                backdrop: screen.frame.image.clone(),
                drawn: None,
                foreground: Foreground::new(),
                repainter: Repainter::with_tile(screen.frame.view(), PeriodScreen::TILE),
                screen,
            }
        };
        frame.with_memo(fresh, |frame, Memo { screen, backdrop, drawn, foreground, repainter }| {
            let lens = Lens::new(screen.frame.view(), self.site);
            let top_row = lens.top_row(&self.cameras[lens.shot]);
            foreground.list(state, self.looks, self.site.start, lens, top_row);
            foreground.changes(repainter.outdated());
            if drawn.replace((self.site_number, top_row)) != Some((self.site_number, top_row)) {
                Backdrop::new(
                    self.looks,
                    self.site,
                    self.seed.wrapping_add(state.crag.into()),
                    lens,
                    top_row,
                )
                .draw(backdrop);
                repainter.outdated().add_all();
            }
            let mut canvas = repainter.repaint(&mut screen.frame, |image, area| {
                image.copy_from(backdrop, area);
                foreground.draw(&mut Canvas::new(image).within(area).with_hard_edges(true));
            });
            self.caption.draw(lens, top_row, &mut canvas);
            screen.show(frame);
        });
    }
}
