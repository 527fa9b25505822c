//! The strip of thumbnails, and its scroll bar.

use glam::Vec2;
use raster::{Rect, colour};
use render::blitzman::{Camera, Sticks};
use skeleton_tree::{Animation, Easing, Keyframe};

use super::super::buttons::EASINGS;
use super::super::camera::{bounds_of, joined, middle};
use super::super::layout::Layout;
use super::super::picking::Target;
use super::super::seen::Seen;
use super::super::state::Studio;
use crate::widgets::Widgets;

#[derive(PartialEq)]
pub(super) struct Strip {
    animation: Animation,
    first: usize,
    picked: usize,
    on_show: usize,
    hover: Option<Target>,
    /// Where the scroll bar's thumb starts, and its width, if there is any scrolling to do.
    thumb: Option<[f32; 2]>,
}

/// What the last draw worked out, so that the next can tell which thumbnails are still right.
#[derive(Default)]
pub(super) struct Cameras(Vec<Option<Camera>>);

impl Strip {
    pub(super) fn new(studio: &Studio, seen: Seen<'_>, hover: Option<Target>) -> Self {
        Self {
            animation: seen.animation.clone(),
            first: studio.controls.first,
            picked: seen.editing.picked,
            on_show: seen.on_show,
            hover: hover.filter(|target| matches!(target, Target::Cell(_) | Target::ScrollBar)),
            thumb: (studio.last_first(seen) > 0).then(|| studio.thumb(seen)),
        }
    }

    /// All that decides how a cell looks, but for the camera and the figures.
    fn cell(&self, place: usize) -> (usize, Option<&Keyframe>, [bool; 4]) {
        let index = self.first + place;
        let is_adder = index == self.animation.frames().len();
        let is_hovered = self.hover == Some(Target::Cell(index));
        let marks = [index == self.picked, index == self.on_show, is_hovered, is_adder];
        (index, self.animation.frame(index), marks)
    }

    pub(super) fn draw(
        &self,
        before: Option<&Self>,
        cameras: &mut Cameras,
        layout: &Layout,
        widgets: &mut Widgets<'_>,
    ) {
        if before == Some(self) {
            return;
        }
        let (animation, cells) = (&self.animation, layout.cells());
        let frames = animation.frames().skip(self.first).take(cells);
        let sticks: Vec<_> = frames.map(|it| Sticks::new(animation.actors(), &it.poses)).collect();
        let old = std::mem::replace(cameras, self.cameras(&sticks, layout));
        let before = before.filter(|before| {
            before.animation.actors() == animation.actors()
                && before.animation.floor() == animation.floor()
        });
        for (place, &camera) in cameras.0.iter().enumerate() {
            let is_right =
                |it: &Self| old.0.get(place) == Some(&camera) && it.cell(place) == self.cell(place);
            if !before.is_some_and(is_right) {
                self.draw_cell(place, sticks.get(place).zip(camera), layout, widgets);
            }
        }
        widgets.fill(layout.scroll_bar, widgets.colours.panel);
        if let Some([left, width]) = self.thumb {
            let track =
                layout.scroll_bar.inset(layout.margin(), layout.scroll_bar.height() as i32 / 5);
            let is_hovered = self.hover == Some(Target::ScrollBar);
            widgets.fill(track, widgets.colours.bar);
            let thumb = Rect { left: left as i32, right: (left + width) as i32, ..track };
            let colour = if is_hovered { widgets.colours.muted } else { widgets.colours.faint };
            widgets.fill(thumb.intersect(track), colour);
        }
    }

    /// All thumbnails have one scale and one floor, and each is centred on its own figures. The
    /// scale goes in steps, so that posing one frame seldom changes the rest.
    fn cameras(&self, sticks: &[Sticks], layout: &Layout) -> Cameras {
        let each: Vec<_> = sticks.iter().map(|it| bounds_of(it, &self.animation)).collect();
        let at_left =
            each.iter().map(|&[left, top, right, bottom]| [0.0, top, right - left, bottom]);
        let all = at_left.reduce(joined).unwrap_or_default();
        let share = if layout.view.is_coarse() { 1.0 } else { 0.88 };
        let exact = Camera::fitting(all, picture_area(layout, 0), share).scale;
        let scale = f32::from_bits(exact.to_bits() & !0xf_ffff);
        let camera = |place: usize| {
            let ([left, _, right, _], area) = (*each.get(place)?, picture_area(layout, place));
            let foot = area.bottom as f32 - (1.0 - share) / 2.0 * area.height() as f32;
            let origin =
                Vec2::new(middle(area).x - scale * (left + right) / 2.0, foot - scale * all[3]);
            Some(Camera {
                origin: if layout.view.is_coarse() { origin } else { origin.round() },
                scale,
            })
        };
        Cameras((0..layout.cells()).map(camera).collect())
    }

    fn draw_cell(
        &self,
        place: usize,
        picture: Option<(&Sticks, Camera)>,
        layout: &Layout,
        widgets: &mut Widgets<'_>,
    ) {
        let (index, frame, [is_picked, is_on_show, is_hovered, is_adder]) = self.cell(place);
        let (area, colours, coarse) =
            (picture_area(layout, place), widgets.colours, widgets.is_coarse());
        widgets.fill(layout.cell(place), colours.panel);
        let mut paper = if frame.is_some() { colours.paper } else { colours.bar };
        paper = colour::mix(paper, colours.text, if is_hovered { 0.1 } else { 0.0 });
        if is_on_show && (coarse || !is_picked) {
            paper = colour::mix(paper, colours.text, 0.22);
        }
        let (Some(frame), Some((sticks, camera))) = (frame, picture) else {
            if is_adder {
                widgets.plate(area, paper);
                widgets.centred(area, colours.muted, "+");
            }
            return;
        };
        if is_picked && !coarse {
            let rim = (layout.em / 4).max(1);
            widgets.plate(area.inset(-rim, -rim), colours.accent);
        }
        widgets.plate(area, paper);
        sticks.draw(camera, None, &mut widgets.frame.canvas().within(area));

        let (ink, number) = (if is_picked { colours.accent } else { colours.muted }, index + 1);
        if coarse {
            let number = if is_picked { format!("[{number}]") } else { number.to_string() };
            return widgets.text(
                area.left as f32,
                Rect { bottom: area.top + 2, ..area },
                ink,
                &number,
            );
        }
        let (size, margin) = ((0.8 * layout.text_size).floor(), layout.em / 2);
        let canvas = &mut widgets.frame.canvas().within(area);
        canvas.text(
            [area.left + margin, area.top + margin / 2].map(|it| it as f32),
            size,
            ink,
            &number.to_string(),
        );
        for (line, note) in notes(frame).enumerate() {
            let width = note.len() as f32 * layout.view.character(size)[0];
            let at = [
                (area.right - margin) as f32 - width,
                (area.top + margin / 2) as f32 + line as f32 * size,
            ];
            canvas.text(at.map(f32::floor), size, colours.muted, &note);
        }
    }
}

fn picture_area(layout: &Layout, place: usize) -> Rect {
    let (cell, rim) = (layout.cell(place), (layout.em / 4).max(1) + 1);
    if layout.view.is_coarse() {
        Rect { right: cell.right - 1, ..cell }
    } else {
        cell.inset(rim, rim)
    }
}

/// What is unusual about a frame's timing.
fn notes(frame: &Keyframe) -> impl Iterator<Item = String> {
    let easing = EASINGS.iter().find(|entry| entry.0 == frame.easing && entry.0 != Easing::Smooth);
    let notes = [
        easing.map(|entry| entry.1.chars().take(if entry.1.len() > 4 { 3 } else { 4 }).collect()),
        (frame.hold > 0.0).then(|| format!("+{}", (frame.hold * 10.0).round() / 10.0)),
        (!frame.spins.is_empty()).then(|| "spin".into()),
    ];
    notes.into_iter().flatten().map(|note: String| note.to_lowercase())
}
