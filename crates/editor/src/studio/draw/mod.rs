//! Draws the studio, as far as it has changed.
//!
//! Each part is first described as a value. It is drawn only if that differs from the last.

mod bars;
mod dialog;
mod stage;
mod strip;

use raster::Frame;
use skeleton_tree::State;

use super::dialog::{Dialog, Part};
use super::layout::Layout;
use super::seen::Seen;
use super::state::Studio;
use crate::palette::Palette;
use crate::widgets::Widgets;

/// What a frame shows.
#[derive(PartialEq)]
struct Shown {
    bars: Vec<bars::Item>,
    stage: stage::Stage,
    strip: strip::Strip,
    /// With what the pointer is over, and the ending that a name will get.
    dialog: Option<(Dialog, Option<Part>, &'static str)>,
}

impl Studio {
    /// Brings a frame up to date. A studio that nobody touches draws nothing.
    pub fn draw(&self, state: &State<'_>, frame: &mut Frame) {
        let Some(seen) = Seen::of(state) else { return };
        let (layout, is_idle) = (&self.layout, self.dialog.is_none() && !self.is_dragging());
        let hover = is_idle.then(|| self.target(seen)).flatten();
        let now = Shown {
            bars: bars::items(self, seen, hover),
            stage: stage::Stage::new(self, seen, hover),
            strip: strip::Strip::new(self, seen, hover),
            dialog: self.dialog.as_ref().map(|dialog| {
                let part = self.controls.pointer.and_then(|pixel| dialog.part_at(layout, pixel));
                (dialog.clone(), part.map(|part| part.0), dialog::ending(self, dialog))
            }),
        };
        if frame.is_spoiled() {
            frame.forget();
        }
        frame.with_memo(
            |_| (None::<Shown>, strip::Cameras::default()),
            |frame, (memo, cameras)| {
                // A terminal's text has to be written every time, and a dialog lies over all else.
                let is_clear = |before: &Shown| before.dialog.is_none() && now.dialog.is_none();
                let before = memo.take().filter(|_| !frame.view().is_coarse());
                if before.as_ref() != Some(&now) {
                    let (colours, look) = (Palette::of(self.look, layout.view), self.look);
                    let (text_size, em) = (layout.text_size, layout.em);
                    let widgets = &mut Widgets { frame, colours, look, text_size, em };
                    let before = before.as_ref().filter(|it| is_clear(it) && layout.is_roomy());
                    now.draw(before, cameras, layout, widgets);
                }
                *memo = Some(now);
            },
        );
    }
}

impl Shown {
    fn draw(
        &self,
        before: Option<&Self>,
        cameras: &mut strip::Cameras,
        layout: &Layout,
        widgets: &mut Widgets<'_>,
    ) {
        if before.is_none() {
            widgets.fill(widgets.frame.image.bounds(), widgets.colours.panel);
            widgets.fill(layout.title, widgets.colours.bar);
        }
        if before.is_none_or(|before| before.stage != self.stage) {
            self.stage.draw(layout, widgets);
        }
        self.strip.draw(before.map(|before| &before.strip), cameras, layout, widgets);
        for (place, item) in self.bars.iter().enumerate() {
            if before.is_none_or(|before| before.bars.get(place) != Some(item)) {
                item.draw(widgets);
            }
        }
        if let Some((dialog, hover, ending)) = &self.dialog {
            dialog::draw(dialog, (*hover, ending), layout, widgets);
        }
    }
}
