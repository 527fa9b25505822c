//! What opens in the middle of the window: the help, or a place to type a path.

use std::path::PathBuf;

use egui::{Color32, Grid, Id, Key, Modal, RichText, ScrollArea, TextEdit, Ui};
use host::OnShow;

use super::action::KEYS;
use crate::widgets::theme::{self, ACCENT, PANEL};
use crate::widgets::{NO_CHOOSER, typed_path};

/// The player's own, which the window passes on.
const PLAYER_KEYS: [(&str, &str); 3] =
    [(".", "Step one tick"), ("Tab", "Next scene"), ("Escape", "Quit")];

pub(super) enum Sheet {
    Help,
    /// What has been typed so far.
    Path(String),
}

pub(super) enum Outcome {
    Close,
    Open(PathBuf),
}

impl Sheet {
    pub(super) fn show(&mut self, context: &egui::Context, on_show: OnShow) -> Option<Outcome> {
        let room = context.content_rect().size() - egui::vec2(72.0, 72.0);
        let modal = Modal::new(Id::new(("sheet", matches!(self, Self::Help))));
        let modal = modal
            .frame(theme::floating(22).fill(PANEL))
            .backdrop_color(Color32::from_black_alpha(90));
        let shown = modal.show(context, |ui| {
            ui.set_width(room.x.min(if on_show.keys.len() > 1 { 620.0 } else { 460.0 }));
            match self {
                Self::Help => {
                    let scroll =
                        ScrollArea::vertical().min_scrolled_height(room.y).max_height(room.y);
                    scroll.auto_shrink([false, true]).show(ui, |ui| help(ui, on_show)).inner
                }
                Self::Path(typed) => ask_for_path(ui, typed),
            }
        });
        shown.inner.or(shown.backdrop_response.clicked().then_some(Outcome::Close))
    }
}

fn help(ui: &mut Ui, on_show: OnShow) -> Option<Outcome> {
    if let Some(scene) = on_show.scene {
        ui.heading(scene.title);
        ui.weak(format!("{}\nThis run has the seed {}.", scene.about, on_show.seed));
        ui.add_space(12.0);
    }
    let list = |ui: &mut Ui, name, keys: &[(&str, &str)]| {
        Grid::new(name).spacing([16.0, 2.0]).min_row_height(20.0).show(ui, |ui| {
            for (key, does) in keys {
                ui.label(RichText::new(*key).color(ACCENT));
                ui.label(stage::in_words(does));
                ui.end_row();
            }
        });
    };
    let is_free =
        |(key, _): &(&str, &str)| on_show.keys.iter().all(|own| !own.0.eq_ignore_ascii_case(key));
    let ours = KEYS.map(|action| action.described()).into_iter().chain(PLAYER_KEYS).filter(is_free);
    let own = Vec::from_iter(on_show.keys.iter().map(|&(key, does)| (stage::in_words(key), does)));
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| list(ui, "window", &ours.collect::<Vec<_>>()));
        ui.add_space(28.0);
        ui.vertical(|ui| list(ui, "scene", &Vec::from_iter(own.iter().map(|it| (&*it.0, it.1)))));
    });
    ui.add_space(12.0);
    ui.button("Close").clicked().then_some(Outcome::Close)
}

fn ask_for_path(ui: &mut Ui, typed: &mut String) -> Option<Outcome> {
    ui.heading("Open a file or a folder");
    ui.weak(NO_CHOOSER);
    ui.add_space(8.0);
    let field = TextEdit::singleline(typed).hint_text("~/Pictures").margin(egui::vec2(6.0, 6.0));
    let field = ui.add(field.desired_width(f32::INFINITY));
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.memory(|memory| memory.focused().is_none()) && !is_entered {
        field.request_focus();
    }
    ui.add_space(8.0);
    let [opens, cancels] =
        ui.horizontal(|ui| ["Open", "Cancel"].map(|it| ui.button(it).clicked())).inner;
    let path = typed_path(typed);
    if (is_entered || opens) && !path.is_empty() {
        return Some(Outcome::Open(host::paths::argument(path.as_ref())));
    }
    cancels.then_some(Outcome::Close)
}
