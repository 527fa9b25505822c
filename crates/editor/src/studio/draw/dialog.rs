//! A dialog or the list of keys, over all the rest.

use raster::Rect;
use raster::colour::{self, BLACK, Weight};

use super::super::buttons::KEYS;
use super::super::dialog::{Dialog, Part, Purpose};
use super::super::layout::Layout;
use super::super::state::Studio;
use crate::widgets::{Face, Widgets};

/// What will be added to the name that has been typed.
pub(super) fn ending(studio: &Studio, dialog: &Dialog) -> &'static str {
    let typed = dialog.text.as_deref().unwrap_or_default();
    match dialog.purpose {
        Purpose::Export if studio.export.file_name(typed) != typed => studio.export.ending(),
        Purpose::SaveAs if !typed.to_lowercase().ends_with(".ron") => ".ron",
        _ => "",
    }
}

pub(super) fn draw(
    dialog: &Dialog,
    (hover, ending): (Option<Part>, &str),
    layout: &Layout,
    widgets: &mut Widgets<'_>,
) {
    let (whole, colours) = (widgets.frame.image.bounds(), widgets.colours);
    widgets.frame.canvas().tint(whole, BLACK, Weight::new(140));
    widgets.frame.labels.clear();
    if dialog.purpose == Purpose::Help {
        return draw_keys(layout, widgets);
    }
    let places = dialog.places(layout);
    widgets.plate(places.whole, colours.panel);
    widgets.write(places.title, colours.accent, dialog.title);
    widgets.write(places.note, colours.muted, &dialog.note);
    for (part, area) in places.parts {
        let is_hovered = hover == Some(part);
        let label = match part {
            Part::Row(row) => {
                draw_row(
                    &dialog.rows[row],
                    area,
                    [dialog.chosen == Some(row), is_hovered],
                    widgets,
                );
                continue;
            }
            Part::Accept => dialog.accept_label().unwrap_or_default(),
            Part::Cancel => "Cancel",
            Part::PageUp => "Up",
            Part::PageDown => "Down",
        };
        let face = Face { is_lit: part == Part::Accept, is_enabled: true, is_hovered };
        widgets.button((area, layout.bar / 9), label, face);
    }
    let Some(text) = &dialog.text else { return };
    draw_text((text, ending), dialog.is_suggested, places.text, widgets);
    let room = (places.text.width() as i32 / layout.em - 3).max(1) as usize;
    let (first, rest) = broken(&dialog.trouble, room);
    widgets.write(places.trouble[0], colours.trouble, first);
    widgets.write(places.trouble[1], colours.trouble, rest);
}

fn draw_row(text: &str, area: Rect, [is_chosen, is_hovered]: [bool; 2], widgets: &mut Widgets<'_>) {
    let colours = widgets.colours;
    if is_chosen || is_hovered {
        widgets.plate(area, if is_chosen { colours.raised } else { colours.paper });
    }
    if is_chosen && widgets.is_coarse() {
        widgets.text(area.left as f32, area, colours.accent, ">");
    }
    widgets.write(area, if is_chosen { colours.accent } else { colours.text }, text);
}

/// The line that is typed in. Of a long one, the end shows.
fn draw_text(
    (text, ending): (&str, &str),
    is_suggested: bool,
    area: Rect,
    widgets: &mut Widgets<'_>,
) {
    let (colours, width) = (widgets.colours, widgets.character()[0]);
    let room = ((area.width() as f32 / width) as usize).saturating_sub(ending.len() + 5);
    let shown: String = text.chars().skip(text.chars().count().saturating_sub(room)).collect();
    let left = (area.left + widgets.em * if widgets.is_coarse() { 1 } else { 2 }) as f32;
    let right = left + width * shown.chars().count() as f32;
    widgets.plate(area, colours.bar);
    let letters =
        Rect { left: left as i32, right: right as i32, ..area.inset(0, area.height() as i32 / 6) };
    if is_suggested {
        widgets.fill(letters, colour::mix(colours.bar, colours.accent, 0.3));
    }
    widgets.text(left, area, colours.text, &shown);
    widgets.text(right, area, colours.muted, ending);
    let caret =
        Rect { left: letters.right, right: letters.right + (widgets.em / 5).max(1), ..letters };
    widgets.fill(caret, if widgets.is_coarse() { colours.faint } else { colours.accent });
}

/// Text in two lines, the first of at most so many characters.
fn broken(text: &str, room: usize) -> (&str, &str) {
    let Some((end, _)) = text.char_indices().nth(room) else { return (text, "") };
    let (first, rest) =
        text.split_at(text[..end].rfind(' ').filter(|&at| at > end / 2).unwrap_or(end));
    (first, rest.trim_start())
}

fn draw_keys(layout: &Layout, widgets: &mut Widgets<'_>) {
    let ([width, height], em) = (layout.view.size().map(|side| side as i32), layout.em);
    let rows = KEYS.len() as i32 / 2;
    let line = if widgets.is_coarse() { 2 } else { (1.45 * layout.text_size) as i32 };
    let column = (46 * em).min(width / 2);
    let (left, top) = (width / 2 - column, (height - (rows + 2) * line) / 4 * 2);
    let list = Rect::new(left, top, 2 * column as u32, ((rows + 2) * line) as u32);
    widgets.plate(list, widgets.colours.panel);
    let margin = (column / em - 40).clamp(0, 2) * em;
    for (place, (keys, action)) in (0..).zip(KEYS) {
        let (left, top) = (left + place / rows * column + margin, top + (place % rows + 1) * line);
        let row = Rect { top, bottom: top + line, ..list };
        widgets.text(left as f32, row, widgets.colours.accent, keys);
        widgets.text((left + 12 * em + margin / 2) as f32, row, widgets.colours.text, action);
    }
}
