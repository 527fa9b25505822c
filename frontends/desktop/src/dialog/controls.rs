//! A control for each kind of setting.

use std::path::PathBuf;
use std::thread::JoinHandle;

use egui::{ComboBox, Event, Slider, SliderClamping, TextEdit, Ui};
use stage::{Kind, Setting};

const AUTO: &str = "auto";

/// Events that wait for a later frame. A slider misses a press that ends in the frame it began in.
#[derive(Default)]
pub(super) struct Backlog(Vec<Event>);

impl Backlog {
    /// Takes in new events, and gives those up to the next press.
    pub(super) fn for_this_frame(&mut self, events: Vec<Event>) -> Vec<Event> {
        self.0.extend(events);
        let is_press = |event: &Event| matches!(event, Event::PointerButton { pressed: true, .. });
        let count = self.0.iter().position(is_press).map_or(self.0.len(), |press| press + 1);
        self.0.drain(..count).collect()
    }
}

/// What controls remember from one frame to the next.
#[derive(Default)]
pub(super) struct Controls {
    /// The file chooser that is open, and the control that it is for.
    chooser: Option<(egui::Id, JoinHandle<Option<PathBuf>>)>,
}

impl Controls {
    /// Shows a value, and returns a new one as text if the user gave one.
    pub(super) fn show(&mut self, ui: &mut Ui, setting: &Setting, value: &str) -> Option<String> {
        let mut text = value.to_string();
        let names =
            |names: &[&'static str]| [setting.auto.then_some(AUTO).as_slice(), names].concat();
        match setting.kind {
            Kind::Flag if !setting.auto => {
                let mut is_on = value == "true";
                ui.checkbox(&mut is_on, "");
                text = is_on.to_string();
            }
            Kind::Flag => menu(ui, &mut text, &names(&["true", "false"])),
            Kind::Choice(choices) => menu(ui, &mut text, &names(choices)),
            Kind::Whole { min, max } => slider(ui, &mut text, [min, max].map(f64::from), true),
            Kind::Number { min, max } => slider(ui, &mut text, [min, max].map(f64::from), false),
            Kind::Colour => colour(ui, &mut text),
            Kind::Source(built_in) => self.source(ui, &mut text, &names(built_in)),
            _ => field(ui, &mut text),
        }
        if setting.auto && !matches!(setting.kind, Kind::Flag | Kind::Choice(_) | Kind::Source(_)) {
            let mut is_auto = text == AUTO;
            if ui.checkbox(&mut is_auto, AUTO).changed() {
                text = if is_auto { AUTO.into() } else { first_guess(setting) };
            }
        }
        (text != value).then_some(text)
    }

    fn source(&mut self, ui: &mut Ui, text: &mut String, built_in: &[&str]) {
        field(ui, text);
        let id = ui.id();
        ui.menu_button("Choose…", |ui| {
            for &name in built_in {
                if ui.button(name).clicked() {
                    *text = name.into();
                }
            }
            for (title, is_folder) in [("A file…", false), ("A folder…", true)] {
                if ui.button(title).clicked() && self.chooser.is_none() {
                    // On a thread, so that the dialog goes on drawing.
                    let choose = move || match rfd::FileDialog::new() {
                        chooser if is_folder => chooser.pick_folder(),
                        chooser => chooser.pick_file(),
                    };
                    self.chooser = Some((id, std::thread::spawn(choose)));
                }
            }
        });
        if let Some((owner, thread)) = self.chooser.take_if(|chooser| chooser.1.is_finished())
            && let Ok(Some(path)) = thread.join()
            && owner == id
        {
            *text = path.to_string_lossy().into();
        }
    }
}

/// A value to start from when `auto` is switched off.
fn first_guess(setting: &Setting) -> String {
    match setting.kind {
        _ if setting.default != AUTO => setting.default.clone(),
        Kind::Whole { min, max } => (u64::from(min.max(1)) * u64::from(max)).isqrt().to_string(),
        Kind::Number { min, max } => min.midpoint(max).to_string(),
        _ => "#808080".into(),
    }
}

fn menu(ui: &mut Ui, text: &mut String, names: &[&str]) {
    ComboBox::from_id_salt("menu").selected_text(text.as_str()).show_ui(ui, |ui| {
        for &name in names {
            ui.selectable_value(text, name.into(), name);
        }
    });
}

fn slider(ui: &mut Ui, text: &mut String, [min, max]: [f64; 2], is_whole: bool) {
    let chosen = text.parse::<f64>().ok();
    let mut number = chosen.unwrap_or(min);
    let slider = Slider::new(&mut number, min..=max)
        .logarithmic(min >= 0.0 && max > 300.0 * min.max(1.0))
        .smallest_positive(if is_whole { 1.0 } else { 0.1 })
        // Merely showing a value must not round it.
        .clamping(SliderClamping::Edits)
        // Otherwise a slip would leave the digits that came before it as the value.
        .update_while_editing(false)
        .custom_parser(|typed| typed_number(typed, is_whole))
        .show_value(chosen.is_some());
    let slider = if is_whole { slider.step_by(1.0).fixed_decimals(0) } else { slider };
    if ui.add_enabled(chosen.is_some(), slider).changed() && chosen != Some(number) {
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
    let mut channels = [chosen.r(), chosen.g(), chosen.b()];
    if ui.color_edit_button_srgb(&mut channels).changed() {
        *text = format!("#{:02x}{:02x}{:02x}", channels[0], channels[1], channels[2]);
    }
    field(ui, text);
}

/// A line of text, which counts once the user leaves it.
fn field(ui: &mut Ui, text: &mut String) {
    let id = ui.id().with("typing");
    let mut typed = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| text.clone());
    let response = ui.add(TextEdit::singleline(&mut typed).desired_width(200.0));
    if response.lost_focus() {
        *text = typed;
    } else if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed));
    }
}
