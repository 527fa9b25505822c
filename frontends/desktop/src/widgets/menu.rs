//! A drop-down menu that works by keyboard. In egui's own, an arrow goes to what lies beneath it.

use egui::{ComboBox, FocusDirection, Key, Ui};

/// Returns the place of the item that the user picks.
pub(crate) fn menu(
    ui: &mut Ui,
    title: &str,
    items: &[String],
    chosen: Option<usize>,
) -> Option<usize> {
    let menu = ComboBox::from_id_salt("menu").width(132.0).height(400.0).selected_text(title);
    let shown = menu.show_ui(ui, |ui| {
        let item = |(place, name)| ui.selectable_label(chosen == Some(place), name);
        let items = Vec::from_iter(items.iter().map(String::as_str).enumerate().map(item));
        ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        let [up, down] =
            [Key::ArrowUp, Key::ArrowDown].map(|key| ui.input(|it| it.key_pressed(key)));
        match items.iter().position(egui::Response::has_focus) {
            Some(place) if up => items[place.saturating_sub(1)].request_focus(),
            Some(place) if down => items[(place + 1).min(items.len() - 1)].request_focus(),
            Some(_) => {}
            None => items[chosen.unwrap_or(0)].request_focus(),
        }
        items.iter().position(egui::Response::clicked).inspect(|_| ui.close())
    });
    let (id, is_open) = (shown.response.id.with("was open"), shown.inner.is_some());
    let was_open = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), is_open));
    if was_open && !is_open && !ui.ctx().text_edit_focused() && !ui.ctx().any_popup_open() {
        shown.response.request_focus();
    }
    shown.inner.flatten()
}
