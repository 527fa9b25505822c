//! The colours and shapes of the controls: cool and quiet, with one warm accent.

use egui::{
    Align2, Color32, FontId, Frame, Painter, Pos2, Rect, Response, Shadow, Stroke, StrokeKind,
    TextStyle, Theme, Ui, vec2,
};

/// What lies round the scene while the settings are open.
pub(crate) const GROUND: Color32 = Color32::from_rgb(0x0b, 0x0e, 0x17);
pub(crate) const PANEL: Color32 = Color32::from_rgb(0x15, 0x1a, 0x28);
/// The panel's colour, over a scene.
pub(crate) const GLASS: Color32 = Color32::from_rgba_premultiplied(0x13, 0x17, 0x24, 0xe6);
pub(crate) const CONTROL: Color32 = Color32::from_rgb(0x28, 0x30, 0x46);
pub(crate) const HOVERED: Color32 = Color32::from_rgb(0x37, 0x41, 0x5d);
pub(crate) const INK: Color32 = Color32::from_rgb(0xe8, 0xec, 0xf4);
pub(crate) const WEAK: Color32 = Color32::from_rgb(0xa2, 0xab, 0xc0);
pub(crate) const ACCENT: Color32 = Color32::from_rgb(0xff, 0xc8, 0x61);
pub(crate) const TROUBLE: Color32 = Color32::from_rgb(0xff, 0x9a, 0x88);
pub(crate) const RADIUS: u8 = 6;

pub(crate) fn apply(context: &egui::Context) {
    context.set_theme(Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        for (text, size) in [
            (TextStyle::Small, 12.0),
            (TextStyle::Body, 14.5),
            (TextStyle::Button, 14.0),
            (TextStyle::Heading, 20.0),
        ] {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        style.spacing.item_spacing = vec2(8.0, 4.0);
        style.spacing.button_padding = vec2(10.0, 4.0);
        style.spacing.interact_size.y = 26.0;
        (style.spacing.icon_width, style.spacing.icon_width_inner) = (18.0, 10.0);
        style.spacing.slider_rail_height = 4.0;
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        style.interaction.selectable_labels = false;

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) =
            (PANEL, PANEL, GROUND);
        (visuals.window_shadow, visuals.popup_shadow) = (Shadow::NONE, Shadow::NONE);
        visuals.window_stroke = Stroke::new(1.0, HOVERED);
        (visuals.weak_text_color, visuals.error_fg_color) = (Some(WEAK), TROUBLE);
        visuals.selection.bg_fill = Color32::from_rgb(0x8a, 0x68, 0x2c);
        visuals.selection.stroke = Stroke::new(1.0, ACCENT);
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = egui::style::HandleShape::Circle;
        let widgets = &mut visuals.widgets;
        // The keyboard's focus is drawn as `active` is.
        for (widget, fill, edge) in [
            (&mut widgets.noninteractive, PANEL, CONTROL),
            (&mut widgets.inactive, CONTROL, Color32::TRANSPARENT),
            (&mut widgets.hovered, HOVERED, HOVERED),
            (&mut widgets.open, HOVERED, HOVERED),
            (&mut widgets.active, HOVERED, ACCENT),
        ] {
            (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
            (widget.bg_stroke, widget.fg_stroke) = (Stroke::new(1.0, edge), Stroke::new(1.4, INK));
            (widget.corner_radius, widget.expansion) = (RADIUS.into(), 0.0);
        }
    });
}

/// The frame of something that floats over a scene.
pub(crate) fn floating(margin: i8) -> Frame {
    Frame::NONE.fill(GLASS).corner_radius(2 * RADIUS).inner_margin(margin)
}

/// Marks one of our own controls if it has the keyboard's focus.
pub(crate) fn focus_ring(ui: &Ui, response: &Response, around: Rect) {
    if response.has_focus() {
        ui.painter().rect_stroke(around, RADIUS + 2, Stroke::new(2.0, INK), StrokeKind::Outside);
    }
}

/// Paints a message on a rounded patch within an area, and returns where that is.
pub(crate) fn message(
    painter: &Painter,
    area: Rect,
    (align, at): (Align2, Pos2),
    text: &str,
    colour: Color32,
) -> Rect {
    let (margin, width) = (vec2(14.0, 8.0), (area.width() - 56.0).min(720.0));
    let lines = painter.layout(text.into(), FontId::proportional(14.5), colour, width);
    let patch = align.anchor_size(at, lines.size() + 2.0 * margin);
    painter.rect_filled(patch, 10, GLASS);
    painter.galley(patch.min + margin, lines, colour);
    patch
}
