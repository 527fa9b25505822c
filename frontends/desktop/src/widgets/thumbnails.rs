//! A small picture of each scene, drawn by the scene itself when it is first wanted.

use std::collections::BTreeMap;

use egui::epaint::RectShape;
use egui::{Color32, ColorImage, Rect, TextureHandle, TextureOptions, Ui, pos2};
use raster::{Image, Quality, View, colour};
use stage::outside::Nowhere;
use stage::{Edition, Run, SceneInfo, Start, Values};

use super::task::Task;
use super::theme::{CONTROL, RADIUS};

const SIZE: [u32; 2] = [448, 252];

/// A scene's name, and whether it is in the original edition.
type Subject = (&'static str, bool);

#[derive(Default)]
pub(crate) struct Thumbnails {
    pictures: BTreeMap<Subject, Option<Image>>,
    /// Each picture at just the sizes that it is shown at, which keeps it sharp.
    textures: BTreeMap<(Subject, [u32; 2]), TextureHandle>,
    drawing: Task<(Subject, Option<Image>)>,
}

impl Thumbnails {
    /// Paints one, or a plain patch until it is ready. `tint` is white to leave it as it is.
    pub(crate) fn paint(
        &mut self,
        ui: &Ui,
        (scene, edition): (&'static SceneInfo, Edition),
        area: Rect,
        tint: Color32,
    ) {
        self.pictures.extend(self.drawing.poll(ui.ctx()));
        let subject = (scene.name, edition == Edition::Original);
        let Some(Some(picture)) = self.pictures.get(&subject) else {
            if !self.drawing.is_running() && !self.pictures.contains_key(&subject) {
                self.drawing.start(move || (subject, draw(scene, subject.1)));
                ui.ctx().request_repaint();
            }
            ui.painter().rect_filled(area, RADIUS, CONTROL);
            return;
        };
        let size = area.size() * ui.ctx().pixels_per_point();
        let size = [size.x, size.y].map(|side| side.round().max(1.0) as u32);
        // A window that is dragged goes through many sizes.
        if self.textures.len() > 8 * self.pictures.len() {
            self.textures.clear();
        }
        let texture = self.textures.entry((subject, size)).or_insert_with(|| {
            let scaled = picture.cover(size[0], size[1]);
            let bytes = Vec::from_iter(scaled.pixels().iter().flat_map(|&it| colour::channels(it)));
            let image = ColorImage::from_rgb(size.map(|side| side as usize), &bytes);
            ui.ctx().load_texture(scene.name, image, TextureOptions::LINEAR)
        });
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        ui.painter().add(RectShape::filled(area, RADIUS, tint).with_texture(texture.id(), whole));
    }
}

fn draw(scene: &'static SceneInfo, is_original: bool) -> Option<Image> {
    let mut values = Values::default();
    values.set_edition(if is_original { Edition::Original } else { Edition::Modern });
    let (seed, ticks) = scene.poster;
    let start = Start { seed, view: View::new(SIZE[0], SIZE[1], Quality::Medium), values };
    let mut run = Run::new(scene, start, false, &mut Nowhere).ok()?;
    for _ in 0..ticks {
        run.step(&mut Nowhere);
        run.advance();
    }
    Some(run.picture().image)
}
