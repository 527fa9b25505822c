//! The bar that a moving pointer brings up.

use egui::{
    Align2, Area, Color32, FontId, Id, Order, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui,
    vec2,
};
use host::OnShow;
use stage::{Edition, SCENES, SceneInfo};

use super::action::Action;
use crate::dialog::Dialog;
use crate::widgets::theme::{self, ACCENT, CONTROL, INK, RADIUS, WEAK};
use crate::widgets::{Icon, Thumbnails};

const WIDTH: f32 = 616.0;
/// With less room than this, its buttons do not fit.
pub(crate) const LEAST_ROOM: f32 = 480.0;
/// The room that it takes at the bottom of the window, margins included.
pub(super) const HEIGHT: f32 = 172.0;
const PADDING: i8 = 12;
const MARGIN: f32 = 16.0;
/// How long it stays after the pointer has stopped, and how long it takes to fade, in seconds.
const STAYS: f64 = 2.5;
const FADES: f32 = 0.3;
const WELCOME: &str = "Choose a scene here. Move the pointer to bring this bar back, or press F10.";
const WELCOME_STAYS: f64 = 10.0;

#[derive(Default)]
pub(super) struct Bar {
    /// Whether the keyboard is in it.
    pub has_keys: bool,
    had_focus: bool,
    /// Whether it has yet to point itself out.
    pub welcomes: bool,
    stays_until: f64,
    pointer: Option<Pos2>,
    is_hovered: bool,
}

/// What the bar shows, and what it gathers while it is laid out.
struct Contents<'a> {
    on_show: OnShow,
    dialog: &'a Dialog,
    is_open: bool,
    action: Option<Action>,
    /// What the pointer or the keyboard is on.
    hint: Option<Action>,
}

impl Bar {
    /// Decides whether it is up, and returns how much of it shows.
    pub(super) fn opacity(
        &mut self,
        context: &egui::Context,
        on_show: OnShow,
        is_open: bool,
    ) -> f32 {
        let (now, pointer, is_down) = context
            .input(|input| (input.time, input.pointer.latest_pos(), input.pointer.any_down()));
        // A window that opens under a pointer at rest is told where that is.
        let has_moved = pointer.is_some_and(|at| self.pointer.map_or(now > 1.0, |old| old != at));
        self.pointer = pointer.or(self.pointer);
        let is_low = pointer.is_some_and(|at| at.y > context.content_rect().bottom() - HEIGHT);
        // Someone who plays with the pointer has to reach for it.
        let is_playing = on_show.is_editor || is_down || on_show.is_attended && !is_low;
        let is_held = self.has_keys || self.is_hovered && pointer.is_some();
        if self.welcomes && self.stays_until == 0.0 {
            self.stays_until = now + WELCOME_STAYS;
        } else if is_held || has_moved && !is_playing {
            self.stays_until = self.stays_until.max(now + STAYS);
        }
        let is_up = is_open || is_held || now < self.stays_until;
        self.welcomes &= is_up && !is_open;
        if !is_open && !is_held && is_up {
            context.request_repaint_after_secs((self.stays_until - now) as f32 + 0.02);
        }
        self.is_hovered = false;
        context.animate_bool_with_time(Id::new("bar's fade"), is_up, FADES)
    }

    pub(super) fn show(
        &mut self,
        context: &egui::Context,
        (area, opacity): (Rect, f32),
        (on_show, dialog, is_open): (OnShow, &Dialog, bool),
        thumbnails: &mut Thumbnails,
    ) -> Option<Action> {
        let mut contents = Contents { on_show, dialog, is_open, action: None, hint: None };
        let width = WIDTH.min(area.width() - MARGIN) - 2.0 * f32::from(PADDING);
        let bar = Area::new(Id::new("bar")).order(Order::Middle).sense(Sense::CLICK).fade_in(false);
        let bar =
            bar.pivot(Align2::CENTER_BOTTOM).fixed_pos(area.center_bottom() - vec2(0.0, MARGIN));
        let bar = bar.show(context, |ui| {
            ui.multiply_opacity(opacity);
            let frame = theme::floating(PADDING).show(ui, |ui| {
                ui.set_width(width);
                let chosen = ui.horizontal(|ui| contents.scenes(ui, thumbnails)).inner;
                ui.horizontal(|ui| contents.buttons(ui));
                chosen
            });
            if let Some(chosen) = frame.inner.filter(|_| self.has_keys && !self.had_focus) {
                chosen.request_focus();
                context.request_repaint();
            }
            self.had_focus = self.has_keys && !ui.is_sizing_pass();
            let hint = contents.hint.map(|action| contents.explain(action));
            let hint =
                hint.map(|hint| (hint, INK)).or(self.welcomes.then(|| (WELCOME.into(), ACCENT)));
            if let Some((hint, colour)) = hint {
                let above =
                    (Align2::CENTER_BOTTOM, frame.response.rect.center_top() - vec2(0.0, 8.0));
                theme::message(ui.painter(), area, above, &hint, colour);
            }
        });
        self.is_hovered = bar.response.contains_pointer();
        self.welcomes &= contents.action.is_none();
        contents.action
    }

    /// Takes the keyboard in, or lets it go.
    pub(super) fn take_keys(&mut self, has_keys: bool) {
        (self.has_keys, self.had_focus) = (has_keys, false);
    }
}

impl Contents<'_> {
    fn note(&mut self, response: &Response, action: Action) {
        if response.hovered() || response.has_focus() && self.hint.is_none() {
            self.hint = Some(action);
        }
        if response.clicked() {
            self.action = Some(action);
        }
    }

    fn explain(&self, action: Action) -> String {
        let (key, does) = action.described();
        match action {
            Action::Scene(_) => does.into(),
            Action::Pause if self.on_show.is_paused => format!("Go on  ({key})"),
            Action::Clip if self.on_show.filming.is_some() => format!("End the clip  ({key})"),
            Action::Edition => format!("As first described, or as we make it today  ({key})"),
            Action::Open => format!("Open a picture, tune, figure, route or model  ({key})"),
            _ => format!("{does}  ({key})"),
        }
    }

    /// Returns the picture of the scene that is chosen.
    fn scenes(&mut self, ui: &mut Ui, thumbnails: &mut Thumbnails) -> Option<Response> {
        let (count, gap) = (SCENES.len() as f32, ui.spacing().item_spacing.x);
        let width = ((ui.available_width() - gap * (count - 1.0)) / count).floor();
        let size = vec2(width, (width * 9.0 / 16.0).round());
        let mut picture = |scene: &'static SceneInfo| {
            let (place, response) = ui.allocate_exact_size(size + vec2(0.0, 22.0), Sense::click());
            let area = Rect::from_min_size(place.min, size);
            let is_chosen = self.dialog.scene.name == scene.name;
            let is_lit = is_chosen || response.hovered() || response.has_focus();
            let tint = Color32::from_gray(if is_lit { 255 } else { 205 });
            thumbnails.paint(ui, (scene, self.dialog.draft.edition(scene)), area, tint);
            if is_chosen {
                ui.painter().rect_stroke(
                    area,
                    RADIUS,
                    Stroke::new(2.0, ACCENT),
                    StrokeKind::Inside,
                );
            }
            theme::focus_ring(ui, &response, area.expand(1.0));
            let colour = [(is_chosen, ACCENT), (is_lit, INK)].into_iter().find(|it| it.0);
            let (colour, font) = (colour.map_or(WEAK, |it| it.1), FontId::proportional(13.0));
            let under = area.center_bottom() + vec2(0.0, 5.0);
            ui.painter().text(under, Align2::CENTER_TOP, scene.title, font, colour);
            self.note(&response, Action::Scene(scene));
            is_chosen.then_some(response)
        };
        SCENES.iter().fold(None, |chosen, &scene| picture(scene).or(chosen))
    }

    fn buttons(&mut self, ui: &mut Ui) {
        self.editions(ui);
        let OnShow { is_paused, filming, .. } = self.on_show;
        let pause = (Action::Pause, if is_paused { Icon::Play } else { Icon::Pause }, is_paused);
        let settings = (Action::Settings, Icon::Sliders, self.is_open);
        let groups: [&[_]; 3] = [
            &[pause, (Action::NewSeed, Icon::Dice, false)],
            &[
                (Action::Open, Icon::Folder, false),
                (Action::Picture, Icon::Camera, false),
                (Action::Clip, Icon::Film, filming.is_some()),
            ],
            &[
                settings,
                (Action::FullScreen, Icon::Corners, false),
                (Action::Help, Icon::Question, false),
            ],
        ];
        let count = groups.iter().map(|group| group.len()).sum::<usize>() as f32;
        ui.spacing_mut().item_spacing.x = 0.0;
        // A gap between groups is six times that between buttons.
        let gap = ((ui.available_width() - 32.0 * count) / (count + 15.0)).max(0.0);
        for group in groups {
            ui.add_space(5.0 * gap);
            for &(action, icon, is_lit) in group {
                ui.add_space(gap);
                let button = icon.button(ui, is_lit);
                self.note(&button, action);
            }
        }
    }

    /// One switch with two sides.
    fn editions(&mut self, ui: &mut Ui) {
        let (area, response) = ui.allocate_exact_size(vec2(152.0, 32.0), Sense::click());
        let area = area.shrink2(vec2(0.0, 2.0));
        ui.painter().rect_stroke(
            area,
            RADIUS,
            Stroke::new(1.0, theme::HOVERED),
            StrokeKind::Inside,
        );
        let (left, right) = area.split_left_right_at_fraction(0.5);
        let edition = self.dialog.draft.edition(self.dialog.scene);
        let mut is_on_chosen = false;
        for (side, own, title) in
            [(left, Edition::Original, "Original"), (right, Edition::Modern, "Modern")]
        {
            if own == edition {
                ui.painter().rect_filled(side.shrink(2.0), RADIUS - 1, CONTROL);
                is_on_chosen = response.interact_pointer_pos().is_some_and(|at| side.contains(at));
            }
            let colour = if own == edition { ACCENT } else { WEAK };
            ui.painter().text(
                side.center(),
                Align2::CENTER_CENTER,
                title,
                FontId::proportional(13.5),
                colour,
            );
        }
        theme::focus_ring(ui, &response, area);
        self.note(&response, Action::Edition);
        self.action.take_if(|_| is_on_chosen);
    }
}
