//! The figures, their onion skins and handles, and the floor.

use std::sync::Arc;

use glam::Vec2;
use raster::colour::{self, BLACK, WHITE, hex};
use raster::two_d::{Coat, Ring, Streak};
use raster::{Canvas, Colour, Rect};
use render::blitzman::{Camera, Sticks};
use skeleton_tree::{Animation, Pose};

use super::super::buttons::Button;
use super::super::layout::Layout;
use super::super::picking::Target;
use super::super::seen::Seen;
use super::super::state::Studio;
use crate::palette::Palette;
use crate::widgets::{Face, MOST_HANDLES, SELECTION, Widgets, handle};

const BEFORE: Colour = hex(0xff_5a6e);
const AFTER: Colour = hex(0x3f_e0a8);
const PIN: Colour = hex(0x4c_c3ff);

#[derive(PartialEq)]
pub(super) struct Stage {
    animation: Animation,
    poses: Vec<Arc<Pose>>,
    camera: Camera,
    onion: usize,
    /// The picked frame, the selected figure and its selected segment, unless it is playing.
    selection: Option<[usize; 3]>,
    pinned: Vec<usize>,
    hover: Option<Target>,
    offers_work: bool,
}

impl Stage {
    pub(super) fn new(studio: &Studio, seen: Seen<'_>, hover: Option<Target>) -> Self {
        let editing = seen.editing;
        let is_here = |target: &Target| {
            use Target::{Floor, Joint};
            matches!(target, Joint(..) | Floor | Target::Button(Button::Restore | Button::Discard))
        };
        Self {
            animation: seen.animation.clone(),
            poses: seen.poses(),
            camera: studio.camera,
            onion: studio.controls.onion.into(),
            selection: (!editing.playing).then_some([editing.picked, seen.actor, editing.selected]),
            pinned: seen.pinned.to_vec(),
            hover: hover.filter(is_here),
            offers_work: studio.offers_work(),
        }
    }

    pub(super) fn draw(&self, layout: &Layout, widgets: &mut Widgets<'_>) {
        let (colours, actors) = (widgets.colours, self.animation.actors());
        let canvas = &mut widgets.frame.canvas().within(layout.stage);
        self.draw_ground(layout, colours, canvas);
        if let Some([picked, ..]) = self.selection {
            for (frame, tint, strength) in self.skins(picked) {
                let Some(frame) = self.animation.frame(frame) else { continue };
                let colour = colour::mix(colours.paper, tint, strength);
                // A figure that keeps still would only get a fringe.
                let each = actors.chunks(1).zip(frame.poses.chunks(1)).zip(&self.poses);
                for ((actor, pose), _) in each.filter(|((_, pose), now)| pose[0] != **now) {
                    Sticks::new(actor, pose).draw(self.camera, Some(colour), canvas);
                }
            }
        }
        Sticks::new(actors, &self.poses).draw(self.camera, None, canvas);
        if let Some(selection) = self.selection {
            self.draw_handles(selection, layout, colours, canvas);
        }
        if self.offers_work {
            self.draw_banner(layout, widgets);
        }
    }

    /// The frames that show through, from the furthest. The loop goes round, but shows none twice.
    fn skins(&self, picked: usize) -> Vec<(usize, Colour, f32)> {
        let count = self.animation.frames().len();
        let mut skins: Vec<(usize, Colour, f32)> = Vec::new();
        for (away, strength) in [(1, 0.42), (2, 0.2)].into_iter().take(self.onion) {
            let mut pair =
                [((picked + 2 * count - away) % count, BEFORE), ((picked + away) % count, AFTER)];
            if picked < away {
                pair.reverse();
            }
            for (frame, tint) in pair {
                if frame != picked && skins.iter().all(|skin| skin.0 != frame) {
                    skins.insert(0, (frame, tint, strength));
                }
            }
        }
        skins
    }

    /// A grid that moves with the view, and the floor.
    fn draw_ground(&self, layout: &Layout, colours: &Palette, canvas: &mut Canvas<'_>) {
        let area = layout.stage;
        let floor = self.camera.pixel([0.0, self.animation.floor()])[1].clamp(-1e6, 1e6);
        let top = floor.ceil() as i32;
        canvas.fill(Rect { bottom: top, ..area }, colours.paper);
        if !layout.view.is_coarse() {
            let (mut pitch, least) = (20.0 * self.camera.scale, 4.0 * layout.em as f32);
            while pitch < least || pitch >= 2.0 * least && pitch.is_finite() {
                pitch *= if pitch < least { 2.0 } else { 0.5 };
            }
            let lines = |through: f32, end: i32| {
                let places = (0..).map(move |line| through.rem_euclid(pitch) + line as f32 * pitch);
                places.take_while(move |&place| place < end as f32).map(|place| place as i32)
            };
            let line = colour::mix(colours.paper, WHITE, 0.04);
            for left in lines(self.camera.origin.x, area.right) {
                canvas.fill(Rect { left, right: left + 1, ..area }, line);
            }
            for top in lines(top as f32, area.bottom) {
                canvas.fill(Rect { top, bottom: top + 1, ..area }, line);
            }
        }
        canvas.fill(Rect { top, ..area }, colour::mix(colours.paper, BLACK, 0.18));
        let edge = if self.hover == Some(Target::Floor) { colours.accent } else { colours.faint };
        canvas.fill(Rect { top, bottom: top + 1, ..area }, edge);
    }

    fn draw_handles(
        &self,
        [picked, actor, selected]: [usize; 3],
        layout: &Layout,
        colours: &Palette,
        canvas: &mut Canvas<'_>,
    ) {
        let (figure, pose) = (&self.animation.actors()[actor], &self.poses[actor]);
        let (size, coarse) = (0.42 * layout.em as f32, layout.view.is_coarse());
        let pixel = |point: [f32; 2]| Vec2::from(self.camera.pixel(point));
        let joints: Vec<_> = figure.joints(pose).into_iter().map(pixel).collect();
        let start =
            |index: usize| figure.segments[index].parent.map_or(pixel(pose.shift), |it| joints[it]);
        if !coarse {
            let line = Streak::even(start(selected), joints[selected], 0.3 * size);
            canvas.draw(line, Coat::paint(SELECTION, 1.0));
        }
        let spins = self.animation.frame(picked).into_iter().flat_map(|frame| &frame.spins);
        for spin in spins.filter(|spin| spin.actor == actor) {
            draw_spin(start(spin.segment), spin.turns, (5.0 * size).max(3.0), colours.text, canvas);
        }
        // A terminal has no room for a handle on every joint.
        let plain = (1..joints.len()).filter(|_| joints.len() <= MOST_HANDLES && !coarse);
        // Those of short segments are smaller, or they would hide them.
        let growth =
            |joint: usize| (joints[joint].distance(start(joint)) / (6.0 * size)).clamp(0.4, 0.85);
        let plain = plain.map(|joint| (joints[joint], WHITE, growth(joint)));
        let pinned = self.pinned.iter().map(|&joint| (joints[joint], PIN, 2.1));
        let hovered = match self.hover {
            Some(Target::Joint(.., at)) => Some((pixel(at), WHITE, 1.6)),
            _ => None,
        };
        let all = plain.chain([(joints[0], colours.accent, 1.25)]).chain(pinned).chain(hovered);
        for (at, colour, growth) in all.chain([(joints[selected], SELECTION, 1.3)]) {
            handle(at, (size, growth), colour, coarse, canvas);
        }
    }

    fn draw_banner(&self, layout: &Layout, widgets: &mut Widgets<'_>) {
        let (area, colours) = (layout.banner.intersect(layout.stage), widgets.colours);
        widgets.fill(area, colour::mix(colours.paper, colours.accent, 0.25));
        let words = Rect { right: layout.place_of(Button::Restore).left, ..area };
        widgets.write(words, colours.text, "Unsaved work was found.");
        for button in [Button::Restore, Button::Discard] {
            let is_hovered = self.hover == Some(Target::Button(button));
            let face = Face { is_lit: button == Button::Restore, is_enabled: true, is_hovered };
            widgets.button((layout.place_of(button), layout.bar / 9), button.label(), face);
        }
    }
}

/// A ring round the pivot, with an arrowhead on top for each turn.
fn draw_spin(centre: Vec2, turns: i8, radius: f32, colour: Colour, canvas: &mut Canvas<'_>) {
    let (coat, barb, way) = (Coat::paint(colour, 0.9), 0.3 * radius, f32::from(turns.signum()));
    canvas.draw(Ring { centre, radius, width: 0.08 * radius }, coat);
    for turn in 0..turns.unsigned_abs().min(3) {
        let tip = centre + Vec2::new(way * barb * (0.5 - f32::from(turn)), -radius);
        for side in [-barb, barb] {
            canvas.draw(Streak::even(tip, tip + Vec2::new(-way * barb, side), 0.05 * radius), coat);
        }
    }
}
