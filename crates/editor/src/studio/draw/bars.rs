//! The bars and the panel: buttons, and lines of text.

use raster::Rect;
use raster::colour::{self, Colour};
use render::blitzman::Sticks;

use super::super::actions::{is_filled, refusal};
use super::super::buttons::{Button, EASINGS, SWATCHES};
use super::super::picking::Target;
use super::super::seen::Seen;
use super::super::state::Studio;
use crate::palette::Palette;
use crate::widgets::{Face, Widgets};

/// Something with an area to itself, on a ground of one colour.
#[derive(PartialEq)]
pub(super) struct Item {
    area: Rect,
    ground: Colour,
    kind: Kind,
}

#[derive(PartialEq)]
enum Kind {
    Button(String, Face),
    Swatch(Colour, Face),
    /// Text from the left.
    Line(String, Colour),
    Centred(String),
}

pub(super) fn items(studio: &Studio, seen: Seen<'_>, hover: Option<Target>) -> Vec<Item> {
    let (layout, colours) = (&studio.layout, Palette::of(studio.look, studio.layout.view));
    let on = |ground, area, kind| Item { area, ground, kind };
    let title = format!("{}{}", studio.title, if studio.unsaved { " (unsaved)" } else { "" });
    let title_area = Rect { right: layout.place_of(Button::New).left, ..layout.title };
    let hold = seen.frame.hold;
    let mut items = vec![
        on(colours.bar, title_area, Kind::Line(title, colours.text)),
        on(colours.panel, layout.tempo, Kind::Centred(format!("{:.0} bpm", seen.bpm))),
        on(
            colours.panel,
            layout.hold,
            Kind::Centred(format!("hold {}", (hold * 10.0).round() / 10.0)),
        ),
    ];
    let (hint, ink) = hint(studio, hover, colours);
    let about = about(seen, hover);
    let room = layout.status.right / layout.em - hint.chars().count() as i32 - 4;
    let width = about.chars().count() as i32 + if layout.view.is_coarse() { 1 } else { 3 };
    // The selection has the end of the line, as far as the hint leaves room.
    let width = if room >= width.min(20) { width.min(room) } else { 0 };
    let split = layout.status.right - width * layout.em;
    items.push(on(colours.bar, Rect { right: split, ..layout.status }, Kind::Line(hint, ink)));
    let about = Kind::Line(if width > 0 { about } else { String::new() }, colours.text);
    items.push(on(colours.bar, Rect { left: split, ..layout.status }, about));

    for &(heading, area) in &layout.headings {
        let area = Rect { left: layout.panel.left, ..area };
        items.push(on(colours.panel, area, Kind::Line(heading.into(), colours.muted)));
    }
    for &(button, area) in &layout.buttons {
        if !matches!(button, Button::Restore | Button::Discard) {
            let ground = if area.top == 0 { colours.bar } else { colours.panel };
            items.push(on(ground, area, kind_of(button, studio, seen, hover)));
        }
    }
    items
}

fn kind_of(button: Button, studio: &Studio, seen: Seen<'_>, hover: Option<Target>) -> Kind {
    let (controls, selected) = (&studio.controls, seen.editing.selected);
    let swatch = |place: usize| place.checked_sub(1).map(|place| SWATCHES[place]);
    let is_lit = match button {
        Button::Tool(tool) => tool == controls.tool,
        Button::Scope(scope) => scope == controls.scope,
        Button::Figure(actor) => actor == seen.actor,
        Button::Swatch(place) => swatch(place) == seen.stroke().colour.map(colour::rgb),
        Button::Play => seen.editing.playing,
        Button::Pin => seen.pinned.contains(&selected),
        Button::Fill => is_filled(seen),
        Button::SpinLeft => seen.frame.turns(seen.actor, selected) < 0,
        Button::SpinRight => seen.frame.turns(seen.actor, selected) > 0,
        _ => false,
    };
    let is_hovered = hover == Some(Target::Button(button));
    let face = Face { is_lit, is_enabled: refusal(button, seen).is_none(), is_hovered };
    let easing = EASINGS.iter().find(|entry| entry.0 == seen.frame.easing);
    let label = match button {
        Button::Swatch(place) => return Kind::Swatch(swatch(place).unwrap_or(Sticks::INK), face),
        Button::Figure(actor) => (actor + 1).to_string(),
        Button::Onion => format!("Onion {}", controls.onion),
        Button::Play if is_lit => "Stop".into(),
        Button::Shape if seen.segment().length < 0.0 => "Line".into(),
        Button::Ease => easing.map_or("", |entry| entry.1).into(),
        _ => button.label().into(),
    };
    Kind::Button(label, face)
}

/// What the status bar says first.
fn hint(studio: &Studio, hover: Option<Target>, colours: &Palette) -> (String, Colour) {
    if let Some(message) = &studio.controls.message {
        return (
            message.text.clone(),
            if message.trouble { colours.trouble } else { colours.accent },
        );
    }
    let hint = match hover {
        Some(Target::Button(button)) => button.hint(),
        Some(Target::Floor) => "Drag the floor up or down (U, Shift+U)".into(),
        Some(Target::Cell(_)) => "Click to pick, and drag to reorder (Left, Right, <, >)".into(),
        _ => Button::Tool(studio.controls.tool).hint(),
    };
    (hint, colours.muted)
}

/// The frame, and the joint that is pointed at or else selected.
fn about(seen: Seen<'_>, hover: Option<Target>) -> String {
    let frame = format!("frame {} of {}", seen.on_show + 1, seen.frames());
    let (actor, index) = match hover {
        _ if seen.editing.playing => return format!("{frame}, {:.1} s", seen.animation.seconds()),
        Some(Target::Joint(actor, index, _)) => (actor, index),
        _ => (seen.actor, seen.editing.selected),
    };
    match &*seen.animation.actors()[actor].segments[index].name {
        "" => format!("segment {index}, {frame}"),
        name => format!("{name}, {frame}"),
    }
}

impl Item {
    pub(super) fn draw(&self, widgets: &mut Widgets<'_>) {
        let (area, gap) = (self.area, (self.area.height() as i32 / 9).max(1));
        widgets.fill(area, self.ground);
        match &self.kind {
            Kind::Button(label, face) => widgets.button((area, gap), label, *face),
            Kind::Line(text, ink) => widgets.write(area, *ink, text),
            Kind::Centred(text) => widgets.centred(area, widgets.colours.text, text),
            &Kind::Swatch(colour, face) if widgets.is_coarse() => {
                widgets.fill(area, colour);
                widgets.centred(area, widgets.colours.faint, if face.is_lit { "*" } else { "" });
            }
            &Kind::Swatch(colour, face) => {
                let (outer, rim) = (area.inset(1, gap), (widgets.em / 4).max(1));
                let edge = match face {
                    Face { is_lit: true, .. } => widgets.colours.text,
                    Face { is_hovered: true, .. } => widgets.colours.muted,
                    _ => widgets.colours.raised,
                };
                widgets.plate(outer, edge);
                widgets.plate(outer.inset(rim, rim), colour);
            }
        }
    }
}
