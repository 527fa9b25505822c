//! The camera, which rests most of the time, and how a view turns the world into pixels.

use climber_ik::{Phase, State};
use glam::Vec2;
use raster::{Image, View};
use sim_kit::math::{ease, floor};

use super::site::Site;

/// A way of following the climber.
#[derive(Clone, Copy)]
pub(super) struct Shot {
    /// The height of the world that it must show.
    span: f32,
    /// The least width of the world that it shows.
    width: f32,
    /// How far the climber goes between two glides.
    stride: f32,
    acceleration: f32,
}

/// For a real screen, and for a terminal or a preview. A terminal pays for each frame of a glide
/// with a screenful of bytes, so its glides are brisk.
pub(super) const SHOTS: [Shot; 2] = [
    Shot { span: 530.0, width: 620.0, stride: 225.0, acceleration: 0.11 },
    Shot { span: 300.0, width: 460.0, stride: 95.0, acceleration: 1.0 },
];

/// The tallest wall that each of those frames whole, with no need to move.
const FRAMED_WHOLE: [f32; 2] = [620.0, 450.0];
/// The height of the world in the wide shot from the top, for each of them.
const WIDE_SPANS: [f32; 2] = [1350.0, 520.0];
/// Room above the top for whoever stands on it.
const HEADROOM: f32 = 215.0;

/// How far the route usually stands from the middle, as a share of the width.
const ASIDE: f32 = 0.21;

/// The share of a view that shows ground, at the start.
const GROUND: f32 = 0.11;

#[derive(Clone, Copy)]
pub(super) struct Camera {
    shot: Shot,
    /// The height at the middle of the view.
    y: f32,
    goal: f32,
    speed: f32,
    /// The height of the climber at the last tick.
    subject: f32,
}

impl Camera {
    pub(super) fn new(shot: Shot) -> Self {
        let y = shot.span * (0.5 - GROUND);
        Self { shot, y, goal: y, speed: 0.0, subject: 0.0 }
    }

    pub(super) fn follow(&mut self, state: &State<'_>, top: f32) {
        let Shot { span, stride, acceleration, .. } = self.shot;
        let subject = state.joints.pelvis[1] + 22.0;
        let is_falling = state.phase == Phase::Fall;
        let dropping = (subject - self.subject).min(0.0);
        self.subject = subject;
        let (highest, lowest) = (top + 70.0, span * (0.5 - GROUND));
        // It holds still through a fall, or the drop would not be seen, unless it would lose the climber.
        let is_dropping = is_falling && (state.gesture.is_none() || dropping < -0.3);
        let margin = subject + 7.0 * dropping - (self.goal - 0.5 * span + 56.0);
        if state.phase == Phase::Top {
            self.goal = highest;
        } else if is_dropping {
            self.goal = (self.goal + margin.min(0.0)).max(lowest);
        } else if state.energy < 0.1 && !is_falling && subject < self.goal + stride * 0.25 {
            // It makes room below a climber who is nearly spent.
            self.goal = (subject - stride * 0.4).max(lowest);
        } else if subject > self.goal + stride * 0.6 {
            let lead = if state.energy < 0.1 { -0.3 } else { 0.36 };
            self.goal = (subject + stride * lead).min(highest);
        } else if subject < self.goal - stride * 0.5 - 12.0 && !is_falling {
            self.goal = (subject + stride * 0.1).max(lowest);
        }
        // As fast as still allows it to stop at the goal: a glide has a definite end.
        let acceleration = match state.phase {
            Phase::Top => acceleration * 0.4,
            _ if is_falling => acceleration + 0.5,
            _ => acceleration,
        };
        let distance = self.goal - self.y;
        let wanted = (1.8 * acceleration * distance.abs()).sqrt().copysign(distance);
        self.speed += (wanted - self.speed).clamp(-acceleration, acceleration);
        if distance.abs() <= acceleration && self.speed.abs() <= 2.0 * acceleration {
            (self.y, self.speed) = (self.goal, 0.0);
        }
        self.y += self.speed;
    }

    /// Goes straight to where it would glide.
    pub(super) fn jump_to(&mut self, state: &State<'_>, top: f32) {
        self.follow(state, top);
        (self.y, self.speed) = (self.goal, 0.0);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Framing {
    Following,
    Whole,
    /// From far off, with this height at the middle.
    Wide(f32),
}

/// How one view sees one crag.
#[derive(Clone, Copy)]
pub(super) struct Lens {
    pub view: View,
    /// Which of [`SHOTS`] it uses.
    pub shot: usize,
    /// Pixels to a unit.
    pub scale: f32,
    /// The column of x = 0.
    pub origin: f32,
    framing: Framing,
}

impl Lens {
    pub(super) fn new(view: View, site: &Site) -> Self {
        Self::standing_back(view, site, 1.0, ASIDE)
    }

    /// For the modern look: a smaller climber and more sky, as far as there are pixels for that.
    pub(super) fn roomy(view: View, site: &Site) -> Self {
        let room = 1.0 + 0.32 * ease((view.height as f32 - 260.0) / 400.0);
        Self::standing_back(
            view,
            site,
            room,
            if site.is_tower || view.height > view.width { ASIDE } else { 0.27 },
        )
    }

    fn standing_back(view: View, site: &Site, room: f32, aside: f32) -> Self {
        let shot = usize::from(view.height < 260);
        let span = SHOTS[shot].span * if (80..260).contains(&view.height) { 1.1 } else { room };
        if site.height <= FRAMED_WHOLE[shot] {
            let span = span.max((site.height + HEADROOM) / (1.0 - GROUND));
            return Self::showing(view, site, span, aside, Framing::Whole);
        }
        Self::showing(view, site, span, aside, Framing::Following)
    }

    /// The summit, and the land around it.
    pub(super) fn wide(view: View, site: &Site) -> Self {
        let span = WIDE_SPANS[usize::from(view.height < 260)];
        Self::showing(view, site, span, ASIDE, Framing::Wide(site.height - 0.04 * span))
    }

    fn showing(view: View, site: &Site, span: f32, aside: f32, framing: Framing) -> Self {
        let (width, height) = (view.width as f32, view.height as f32);
        let (shot, [left, right]) = (usize::from(view.height < 260), site.route);
        let is_wide = matches!(framing, Framing::Wide(_));
        let least_width = if is_wide { 0.8 * span } else { SHOTS[shot].width };
        let scale = (height / span).min(width / least_width.max(right - left + 130.0));
        // The route stands off centre, to leave room for the view.
        let spare = (width / scale - (right - left)) / 2.0;
        let aside = (spare - 70.0).clamp(0.0, aside * width / scale);
        let origin = width / 2.0 - ((left + right) / 2.0 + site.open_side * aside) * scale;
        Self { view, shot, scale, origin, framing }
    }

    pub(super) fn is_wide(&self) -> bool {
        matches!(self.framing, Framing::Wide(_))
    }

    /// The same view with another scale, and x = 0 in the middle.
    pub(super) fn centred(&self, scale: f32) -> Self {
        Self { scale, origin: self.view.width as f32 / 2.0, ..*self }
    }

    /// The row at the top of the frame, counting down from the ground.
    pub(super) fn top_row(&self, camera: &Camera) -> i32 {
        let height = self.view.height as f32;
        let middle = match self.framing {
            Framing::Following => camera.y,
            Framing::Whole => 0.0,
            Framing::Wide(middle) => middle,
        };
        -(middle * self.scale + height / 2.0).max(height * (1.0 - GROUND)) as i32
    }

    /// The same at the foot of the crag.
    pub(super) fn first_top_row(&self) -> i32 {
        self.top_row(&Camera::new(SHOTS[self.shot]))
    }

    /// How far up the crag the camera is, from 0 to about 1.
    pub(super) fn progress(&self, camera: &Camera, site: &Site) -> f32 {
        if self.is_wide() {
            return 0.6;
        }
        (self.first_top_row() - self.top_row(camera)) as f32 / (site.height.max(900.0) * self.scale)
    }

    /// Whether small things are worth drawing.
    pub(super) fn is_fine(&self) -> bool {
        self.scale > 0.45
    }

    /// The noise that hides the steps in a gradient. It would cost a terminal many bytes.
    pub(super) fn dither(&self) -> f32 {
        if self.view.is_coarse() { 0.0 } else { 1.0 }
    }

    /// The x at the middle of a column.
    #[inline]
    pub(super) fn x(&self, column: usize) -> f32 {
        (column as f32 + 0.5 - self.origin) / self.scale
    }

    /// The column that holds an x, or else the nearer edge of the frame.
    pub(super) fn column(&self, x: f32) -> usize {
        ((self.origin + x * self.scale) as usize).min(self.view.width as usize)
    }

    /// The y at the middle of a row.
    #[inline]
    pub(super) fn y(&self, row: i32) -> f32 {
        -(row as f32 + 0.5) / self.scale
    }

    /// A row from which all are wholly below a height.
    pub(super) fn first_row_below(&self, y: f32) -> i32 {
        floor(1.0 - y * self.scale) as i32
    }

    /// How many rows of an image that starts at `top_row` are not wholly below a height.
    pub(super) fn rows_above(&self, y: f32, image: &Image, top_row: i32) -> usize {
        (self.first_row_below(y) - top_row).clamp(0, image.height() as i32) as usize
    }

    /// Where a point is, in an image that starts at `top_row`.
    pub(super) fn project(&self, point: Vec2, top_row: i32) -> Vec2 {
        Vec2::new(self.origin + point.x * self.scale, -point.y * self.scale - top_row as f32)
    }
}

#[cfg(test)]
mod tests {
    use climber_ik::{Climber, Config, Input, RouteHold, Shape};

    use super::super::looks::Looks;
    use super::*;

    #[test]
    fn the_climber_stays_in_view_and_the_camera_mostly_rests() {
        [Config::default(), Config::modern()].iter().for_each(follow_for_twenty_minutes);
    }

    #[test]
    fn a_short_wall_is_framed_whole_wherever_it_is() {
        let mut config = Config::modern();
        let corners = [(3000.0, 20.0), (3700.0, 160.0), (3100.0, 480.0)];
        config.route = Some(corners.map(|(x, y)| RouteHold::new(x, y, Shape::Jug)).into());
        let climber = Climber::new(&config, 0).unwrap();
        for (seed, [width, height]) in (0..).zip([[1920, 1080], [1080, 1920], [80, 48]]) {
            let site = Site::new(&Looks::modern(), seed, &climber.state());
            let lens = Lens::roomy(View::full(width, height), &site);
            let high = Camera { y: 400.0, ..Camera::new(SHOTS[lens.shot]) };
            assert_eq!(lens.top_row(&high), lens.first_top_row());
            let on_top = Vec2::from(site.holds[2].from) + Vec2::Y * 190.0;
            for point in site.holds.iter().map(|hold| hold.from.into()).chain([on_top]) {
                let at = lens.project(point, lens.first_top_row());
                assert!(
                    (0.0..width as f32).contains(&at.x) && (0.0..height as f32).contains(&at.y)
                );
            }
        }
    }

    #[test]
    fn it_holds_still_while_a_climber_drops_through_the_view() {
        let (mut climber, mut camera) =
            (Climber::new(&Config::modern(), 2).unwrap(), Camera::new(SHOTS[0]));
        let (mut dropped, mut followed) = (0.0, 0.0);
        for _ in 0..30 * 3600 {
            let before = (climber.state().joints.pelvis[1], camera.y);
            climber.step(&Input::default());
            let state = climber.state();
            camera.follow(&state, Config::modern().height);
            if state.phase == Phase::Fall && state.joints.pelvis[1] < before.0 - 1.0 {
                dropped += before.0 - state.joints.pelvis[1];
                followed += before.1 - camera.y;
            }
        }
        assert!(dropped > 500.0 && followed < 0.25 * dropped, "{followed} of {dropped}");
    }

    fn follow_for_twenty_minutes(config: &Config) {
        const TICKS: u32 = 20 * 3600;
        let mut climber = Climber::new(config, 2).unwrap();
        let (mut cameras, mut moving, mut falls) = (SHOTS.map(Camera::new), [0; 2], 0);
        for _ in 0..TICKS {
            let crag = climber.state().crag;
            climber.step(&Input::default());
            let state = climber.state();
            if state.crag != crag {
                cameras = SHOTS.map(Camera::new);
            }
            falls = falls.max(state.falls);
            for (camera, moving) in cameras.iter_mut().zip(&mut moving) {
                camera.follow(&state, config.height);
                *moving += u32::from(camera.speed != 0.0);
                for [_, y] in [state.joints.head, state.joints.pelvis] {
                    assert!((y - camera.y).abs() < camera.shot.span / 2.0, "tick {}", state.tick);
                }
            }
        }
        assert!(falls >= 2);
        assert!(moving.iter().all(|&ticks| ticks < TICKS / 10), "{moving:?}");
    }
}
