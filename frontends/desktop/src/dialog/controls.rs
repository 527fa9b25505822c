//! A row of controls for each kind of setting.

use egui::{Align, Key, Layout, Response, RichText, Slider, SliderClamping, TextEdit, Ui};
use stage::{Kind, Setting, in_words};

use crate::widgets::menu;
use crate::widgets::theme::{ACCENT, INK, TROUBLE};

const AUTO: &str = "auto";

/// What the user did in a row.
pub(super) enum Edit {
    /// A value as typed. No text at all asks for the default.
    Value(String),
    Browse {
        is_folder: bool,
    },
}

/// A setting as it is to be shown.
pub(super) struct Row<'a> {
    pub setting: &'a Setting,
    pub value: &'a str,
    pub differs_from_default: bool,
    /// What was last tried here, if that is being checked or was refused.
    pub attempt: Option<&'a str>,
    /// What is wrong with it.
    pub problem: Option<&'a str>,
    pub wants_focus: bool,
}

impl Row<'_> {
    pub(super) fn show(&self, ui: &mut Ui) -> Option<Edit> {
        let (setting, mut text, mut edit) = (self.setting, self.value.to_owned(), None);
        ui.horizontal(|ui| {
            let colour = if self.differs_from_default { ACCENT } else { INK };
            ui.colored_label(colour, &setting.label);
            // In a scope, so that the controls after it keep their ids as it comes and goes.
            ui.push_id("reset", |ui| {
                let reset = egui::Button::new(RichText::new("Reset").small().weak());
                if self.differs_from_default && ui.add(reset.frame_when_inactive(false)).clicked() {
                    text.clear();
                }
            });
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                edit = self.beside_label(ui, &mut text);
            });
        });
        match setting.kind {
            _ if self.value == AUTO && !matches!(setting.kind, Kind::Source(_)) => {}
            Kind::Whole { min, max } => slider(ui, &mut text, setting, [min, max].map(f64::from)),
            Kind::Number { min, max } => slider(ui, &mut text, setting, [min, max].map(f64::from)),
            Kind::Source(_) => {
                let shown =
                    self.attempt.unwrap_or(if self.value == AUTO { "" } else { self.value });
                let (field, typed) = field(ui, shown, ui.available_width());
                // A refused path is tried again, since the file may have been mended.
                let typed = typed.filter(|typed| typed != shown || self.problem.is_some());
                edit = edit.or(typed.map(Edit::Value));
                if self.wants_focus {
                    field.request_focus();
                }
            }
            _ => {}
        }
        self.problem.map(|problem| ui.label(RichText::new(problem).small().color(TROUBLE)));
        ui.label(RichText::new(setting.about).small().weak());
        edit.or((text != self.value).then_some(Edit::Value(text)))
    }

    /// These are laid out from the right.
    fn beside_label(&self, ui: &mut Ui, text: &mut String) -> Option<Edit> {
        let setting = self.setting;
        let names = |all: &[&'static str]| [setting.auto.then_some(AUTO).as_slice(), all].concat();
        match setting.kind {
            Kind::Flag if !setting.auto => {
                let mut is_on = self.value == "true";
                if ui.add(egui::Checkbox::without_text(&mut is_on)).changed() {
                    *text = is_on.to_string();
                }
            }
            Kind::Flag => choice(ui, text, &names(&["true", "false"])),
            Kind::Choice(choices) => choice(ui, text, &names(choices)),
            Kind::Source(built_in) => return source_menu(ui, &names(built_in)),
            kind => {
                let mut is_auto = self.value == AUTO;
                if setting.auto && ui.checkbox(&mut is_auto, spoken(AUTO)).changed() {
                    *text = if is_auto { AUTO.into() } else { first_guess(setting) };
                }
                if kind == Kind::Colour {
                    colour(ui, text);
                }
            }
        }
        None
    }
}

fn spoken(name: &str) -> String {
    match name {
        AUTO => "Automatic".into(),
        "true" => "On".into(),
        "false" => "Off".into(),
        name => in_words(name),
    }
}

/// A value to start from when `auto` is switched off.
fn first_guess(setting: &Setting) -> String {
    match setting.kind {
        _ if setting.default != AUTO => setting.default.clone(),
        Kind::Whole { min, max } => {
            // The middle of a very wide range would be slow to show.
            (u64::from(min.max(1)) * u64::from(max.min(10_000))).isqrt().to_string()
        }
        Kind::Number { min, max } if max > 100.0 => (min.max(0.01) * max).sqrt().ceil().to_string(),
        Kind::Number { min, max } => min.midpoint(max).to_string(),
        _ => "#808080".into(),
    }
}

fn choice(ui: &mut Ui, text: &mut String, names: &[&str]) {
    let (items, chosen) =
        (names.iter().map(|name| spoken(name)), names.iter().position(|it| it == text));
    if let Some(place) = menu(ui, &spoken(text), &items.collect::<Vec<_>>(), chosen) {
        *text = names[place].into();
    }
}

fn source_menu(ui: &mut Ui, built_in: &[&str]) -> Option<Edit> {
    let places = ["A file…", "A folder…"].map(String::from);
    let items = Vec::from_iter(places.into_iter().chain(built_in.iter().map(|name| spoken(name))));
    Some(match menu(ui, "Choose…", &items, None)? {
        place @ (0 | 1) => Edit::Browse { is_folder: place == 1 },
        place => Edit::Value(built_in[place - 2].into()),
    })
}

fn slider(ui: &mut Ui, text: &mut String, setting: &Setting, [min, max]: [f64; 2]) {
    let Ok(chosen) = text.parse::<f64>() else { return };
    let (mut number, is_whole) = (chosen, matches!(setting.kind, Kind::Whole { .. }));
    let slider = Slider::new(&mut number, min..=max)
        .logarithmic(min >= 0.0 && max > 300.0 * min.max(1.0))
        .smallest_positive(if is_whole { 1.0 } else { 0.1 })
        // Merely showing a value must not round it.
        .clamping(SliderClamping::Edits)
        // Otherwise a slip would leave the digits that came before it as the value.
        .update_while_editing(false)
        .custom_formatter(|it, _| if is_whole { it.to_string() } else { (it as f32).to_string() })
        .custom_parser(|typed| typed_number(typed, is_whole));
    let slider = if is_whole { slider.step_by(1.0) } else { slider.max_decimals(4) };
    let row = ui.horizontal(|ui| {
        let unit = egui::WidgetText::from(RichText::new(setting.unit).small().weak());
        let unit = unit.into_galley(ui, None, f32::INFINITY, egui::TextStyle::Small);
        let number_width = if max <= 10_000.0 { 64.0 } else { 104.0 };
        let beside = number_width + 2.0 * ui.spacing().item_spacing.x + unit.size().x.max(24.0);
        ui.spacing_mut().slider_width = (ui.available_width() - beside).max(20.0);
        ui.spacing_mut().interact_size.x = number_width;
        let slider = ui.add(slider);
        ui.label(unit);
        slider
    });
    if row.inner.changed() && number != chosen {
        *text = number.to_string();
    }
}

/// A fraction may have a decimal comma. A whole number may have its thousands set apart.
fn typed_number(typed: &str, is_whole: bool) -> Option<f64> {
    let groups: Vec<_> = typed.trim().split([',', '.', ' ']).collect();
    let is_grouped = is_whole && groups[1..].iter().all(|group| group.len() == 3);
    let number = if is_grouped { groups.concat() } else { typed.trim().replace(',', ".") };
    number.parse().ok().filter(|number: &f64| number.is_finite())
}

fn colour(ui: &mut Ui, text: &mut String) {
    let Ok(chosen) = egui::Color32::from_hex(text) else { return };
    if let (_, Some(typed)) = field(ui, text, 76.0) {
        *text = typed;
    }
    let mut channels = [chosen.r(), chosen.g(), chosen.b()];
    if ui.color_edit_button_srgb(&mut channels).changed() {
        *text = format!("#{:02x}{:02x}{:02x}", channels[0], channels[1], channels[2]);
    }
}

/// A line of text. It gives what was typed once the user leaves it, by any way but Escape.
fn field(ui: &mut Ui, shown: &str, width: f32) -> (Response, Option<String>) {
    let id = ui.id().with("typing");
    let mut typed = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| shown.to_owned());
    let field = TextEdit::singleline(&mut typed).id(id.with("field")).hint_text(spoken(AUTO));
    let response = ui.add(field.desired_width(width).margin(egui::vec2(6.0, 4.0)));
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed.clone()));
    }
    let is_done = response.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape));
    (response, is_done.then_some(typed))
}
