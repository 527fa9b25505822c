//! The playlist: a row of pictures to tick and to put in order.

use egui::{
    Align2, Color32, FontId, Id, Key, Modifiers, Rect, Response, RichText, Sense, Stroke, Ui, vec2,
};
use stage::{SCENES, SceneInfo};

use super::draft::Draft;
use crate::widgets::Thumbnails;
use crate::widgets::theme::{self, ACCENT, GLASS, GROUND, INK, WEAK};

const GAP: f32 = 6.0;

#[derive(Default)]
pub(super) struct Playlist {
    /// Every scene, so that one keeps its place while it is not ticked.
    order: Vec<&'static SceneInfo>,
}

fn has(list: &[&SceneInfo], scene: &SceneInfo) -> bool {
    list.iter().any(|listed| listed.name == scene.name)
}

impl Playlist {
    pub(super) fn show(&mut self, ui: &mut Ui, draft: &mut Draft, thumbnails: &mut Thumbnails) {
        let listed = draft.chosen().playlist.clone();
        for &scene in listed.iter().chain(SCENES) {
            if !has(&self.order, scene) {
                self.order.push(scene);
            }
        }
        let mut ticked = if listed.is_empty() { SCENES.to_vec() } else { listed.clone() };
        let count = self.order.len() as f32;
        let width = ((ui.available_width() - 4.0 - GAP * (count - 1.0)) / count).floor();
        let size = vec2(width, (width * 2.0 / 3.0).round());
        let (_, row) = ui.allocate_space(vec2(ui.available_width(), size.y + 24.0));
        let (mut moved, mut is_changed) = (None, false);
        for (place, &scene) in self.order.iter().enumerate() {
            let corner = row.min + vec2(2.0 + place as f32 * (width + GAP), 3.0);
            let (area, id) = (Rect::from_min_size(corner, size), Id::new(("playlist", scene.name)));
            let response = ui.interact(area, id, Sense::click_and_drag());
            // One scene always stays.
            if response.clicked() && ticked.iter().any(|other| other.name != scene.name) {
                match has(&ticked, scene) {
                    true => ticked.retain(|other| other.name != scene.name),
                    false => ticked.push(scene),
                }
                is_changed = true;
            }
            let to = destination(ui, &response, place, |x| (x - row.left()) / (width + GAP));
            moved = moved.or(to.map(|to| (place, to.min(self.order.len() - 1))));
            let is_ticked = has(&ticked, scene);
            let tint = Color32::from_gray(if is_ticked { 255 } else { 80 });
            thumbnails.paint(ui, (scene, draft.edition(scene)), area, tint);
            decorate(ui, &response, scene.title, is_ticked);
        }
        if let Some((from, to)) = moved.filter(|(from, to)| from != to) {
            let scene = self.order.remove(from);
            self.order.insert(to, scene);
            is_changed = true;
        }
        ui.label(
            RichText::new("Click to tick. To reorder, drag, or press Shift and an arrow.")
                .small()
                .weak(),
        );
        let mut is_random = listed.is_empty();
        let is_switched = ui.checkbox(&mut is_random, "Every scene, in random order").changed();
        if is_switched && is_random {
            draft.set_playlist(Vec::new());
        } else if is_switched || is_changed {
            draft.set_playlist(self.order.iter().copied().filter(|it| has(&ticked, it)).collect());
        }
    }
}

/// The place that a picture is being moved to.
fn destination(
    ui: &Ui,
    response: &Response,
    place: usize,
    place_at: impl Fn(f32) -> f32,
) -> Option<usize> {
    let is_pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::SHIFT, key));
    if response.dragged() || response.drag_stopped() {
        response.interact_pointer_pos().map(|pointer| place_at(pointer.x) as usize)
    } else if response.has_focus() && is_pressed(Key::ArrowLeft) {
        Some(place.saturating_sub(1))
    } else {
        (response.has_focus() && is_pressed(Key::ArrowRight)).then_some(place + 1)
    }
}

fn decorate(ui: &Ui, response: &Response, title: &str, is_ticked: bool) {
    let (painter, area) = (ui.painter(), response.rect);
    let middle = area.left_top() + vec2(11.0, 11.0);
    if is_ticked {
        painter.circle_filled(middle, 7.5, ACCENT);
        let tick = [vec2(-3.5, 0.0), vec2(-1.0, 2.7), vec2(3.5, -2.7)];
        painter.line(tick.map(|offset| middle + offset).into(), Stroke::new(1.7, GROUND));
    } else {
        painter.circle(middle, 6.5, GLASS, Stroke::new(1.0, WEAK));
    }
    if response.hovered() || response.dragged() {
        let edge = Stroke::new(1.5, if response.dragged() { ACCENT } else { WEAK });
        painter.rect_stroke(area, theme::RADIUS, edge, egui::StrokeKind::Outside);
    }
    theme::focus_ring(ui, response, area);
    let (under, colour) =
        (area.center_bottom() + vec2(0.0, 4.0), if is_ticked { INK } else { WEAK });
    painter.text(under, Align2::CENTER_TOP, title, FontId::proportional(11.5), colour);
}
