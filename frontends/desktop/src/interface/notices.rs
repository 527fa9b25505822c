//! Short messages at the top of the scene.

use egui::{Align2, Color32, Id, LayerId, Order, Rect, vec2};
use host::{CLIP_SECONDS, Filming, OnShow};

use crate::widgets::theme::{self, ACCENT, INK, TROUBLE};

const MOST: usize = 3;

struct Notice {
    text: String,
    colour: Color32,
    /// It is timed from when it is first drawn.
    ends: Option<f64>,
}

#[derive(Default)]
pub(super) struct Notices(Vec<Notice>);

impl Notices {
    pub(super) fn say(&mut self, text: String) {
        self.add(text, INK);
    }

    pub(super) fn warn(&mut self, warning: &host::Error) {
        self.add(warning.to_string(), TROUBLE);
    }

    fn add(&mut self, text: String, colour: Color32) {
        self.0.retain(|notice| notice.text != text);
        self.0.drain(..self.0.len().saturating_sub(MOST - 1));
        self.0.push(Notice { text, colour, ends: None });
    }

    pub(super) fn show(&mut self, context: &egui::Context, area: Rect, on_show: OnShow) {
        let now = context.input(|input| input.time);
        self.0.retain_mut(|notice| {
            // Long enough to read it.
            let lasts = (3.0 + notice.text.chars().count() as f64 / 20.0).min(15.0);
            let left = *notice.ends.get_or_insert(now + lasts) - now;
            context.request_repaint_after_secs(left.max(0.0) as f32 + 0.02);
            left > 0.0
        });
        let filming = on_show.filming.map(|filming| match filming {
            Filming::Recording(seconds) => {
                format!("Recording: {seconds} of {CLIP_SECONDS} s. F9 ends it.")
            }
            Filming::Saving => "Saving the clip…".into(),
        });
        let states = filming.as_deref().into_iter().chain(on_show.is_paused.then_some("Paused"));
        let notices = self.0.iter().map(|notice| (notice.text.as_str(), notice.colour));
        let painter = context.layer_painter(LayerId::new(Order::Tooltip, Id::new("notices")));
        let mut top = area.center_top() + vec2(0.0, 16.0);
        for (text, colour) in states.map(|state| (state, ACCENT)).chain(notices) {
            top.y += theme::message(&painter, area, (Align2::CENTER_TOP, top), text, colour)
                .height()
                + 6.0;
        }
    }
}
