//! Health, gems and the few lines of the story, over the picture.

use std::fmt::Write;

use cave_walk::{Controls, Event, Phase, State};
use glam::Vec2;
use raster::colour::{self, Colour, WHITE, Weight, hex};
use raster::{Frame, Rect};
use sim_kit::math;

use crate::cycle::wave;

const PAPER: Colour = hex(0xf4e8d0);
const RED: Colour = hex(0xf04858);
const CYAN: Colour = hex(0x68e0f0);
const CAPTION_TICKS: u64 = 200;

/// What there is to tell.
#[derive(Debug, Default)]
pub(super) struct Overlay {
    /// A line, and the tick at which it appeared.
    caption: Option<(&'static str, u64)>,
    /// A heading and the lines under it, while a game ends.
    tally: Vec<String>,
    monsters_down: u32,
    was_autopilot: Option<bool>,
}

impl Overlay {
    pub(super) fn advance(&mut self, state: &State, events: &[Event]) {
        let mut say = |line| self.caption = Some((line, state.tick));
        if state.phase == Phase::Opening && state.phase_ticks == state.rockfall_ticks[1] + 10 {
            say(match state.alice.present {
                true => "No way back. Find Alice, and the way out.",
                false => "No way back. Follow the arrows.",
            });
        }
        match (self.was_autopilot.replace(state.autopilot), state.autopilot) {
            (Some(true), false) if state.controls == Controls::Basic => {
                say("W A S D move   Shift hurry   Space jump")
            }
            (Some(true), false) => say("W A S D move   Space jump   E grab   F kick"),
            (Some(false), true) => say("The autopilot takes over."),
            _ => {}
        }
        for event in events {
            match *event {
                Event::Rescued => say("Alice is found. Now for daylight!"),
                Event::MonsterDown { .. } => self.monsters_down += 1,
                Event::Escaped { with_alice, gems, seconds, .. } => {
                    let heading = match (state.alice.present, with_alice) {
                        (false, _) => "Out!",
                        (true, true) => "Out, with Alice!",
                        (true, false) => "Out, but Alice is not.",
                    };
                    let counts = [
                        ("gems", gems, state.gems.len()),
                        ("monsters", self.monsters_down, state.monsters.len()),
                    ];
                    let counts =
                        counts.into_iter().filter(|count| count.2 > 0).map(|(name, some, all)| {
                            format!("{name:10}{:>9}", format!("{some} of {all}"))
                        });
                    let time = format!("time      {:>6}:{:02}", seconds / 60, seconds % 60);
                    self.tally = [heading.into()].into_iter().chain(counts).chain([time]).collect();
                }
                Event::Died => {
                    let how_far = format!("{:.0} m of {:.0}", state.progress, state.length);
                    self.tally = vec!["The cave wins.".into(), how_far];
                }
                _ => {}
            }
        }
    }

    /// `line` is scratch space.
    pub(super) fn draw(&self, state: &State, frame: &mut Frame, line: &mut String) {
        let view = frame.view();
        let (width, height) = (view.width as f32, view.height as f32);
        let size = if view.is_coarse() { 2.0 } else { (height.min(width * 0.75) / 28.0).max(8.0) };
        if !state.gems.is_empty() || !state.monsters.is_empty() {
            draw_counters(state, frame, size, line);
        }
        if !self.tally.is_empty() {
            self.draw_tally(frame, size);
        } else if let Some((caption, _)) =
            self.caption.filter(|it| state.tick < it.1 + CAPTION_TICKS)
        {
            centred(frame, height - 2.0 * size, size, PAPER, caption);
        }
    }

    fn draw_tally(&self, frame: &mut Frame, size: f32) {
        let view = frame.view();
        let (pitch, bottom) =
            (if view.is_coarse() { 2.0 } else { 1.3 * size }, 0.97 * view.height as f32);
        let (middle, half) = (view.width as f32 / 2.0, 18.0 * view.character(size)[0]);
        let top = bottom - pitch * (self.tally.len() as f32 + 2.0);
        frame.canvas().tint(
            Rect::around(middle - half, top, middle + half, bottom),
            hex(0x0c0a10),
            Weight::new(190),
        );
        centred(frame, top + 0.5 * pitch, 1.4 * size, hex(0xffd070), &self.tally[0]);
        for (row, line) in self.tally.iter().enumerate().skip(1) {
            centred(frame, top + pitch * (row as f32 + 1.3), size, PAPER, line);
        }
    }
}

/// Health and gems.
fn draw_counters(state: &State, frame: &mut Frame, size: f32, line: &mut String) {
    let (gems, hidden) = (state.gems_taken, state.gems.len());
    line.clear();
    if frame.view().is_coarse() {
        let _ = write!(line, "health {}  gems {gems}/{hidden}", state.health);
        frame.canvas().text([1.0, 0.0], size, PAPER, line);
    } else {
        // It wanders, so that no pixel stays bright for long.
        let drift = Vec2::new(wave(state.tick, 41_000, 0.0), wave(state.tick, 26_000, 0.0));
        let corner = ((drift * 0.8 + 1.6) * size).round();
        for heart in 0..state.full_health {
            let colour = if heart < state.health { RED } else { hex(0x40282c) };
            let centre = corner + Vec2::X * (heart as f32 * 1.15 * size);
            icon(frame, centre, 0.5 * size, colour, heart_shape);
        }
        let centre = corner + Vec2::X * (6.4 * size);
        icon(frame, centre, 0.5 * size, CYAN, gem_shape);
        let _ = write!(line, "{gems}/{hidden}");
        shadowed(frame, centre + Vec2::new(0.8, -0.5) * size, size, PAPER, line);
    }
}

fn centred(frame: &mut Frame, top: f32, size: f32, colour: Colour, text: &str) {
    let length = text.len() as f32 * frame.view().character(size)[0];
    let left = ((frame.view().width as f32 - length) / 2.0).max(0.0);
    shadowed(frame, Vec2::new(left, top), size, colour, text);
}

fn shadowed(frame: &mut Frame, at: Vec2, size: f32, colour: Colour, text: &str) {
    if !frame.view().is_coarse() {
        frame.canvas().text((at + (0.07 * size).max(1.0)).into(), size, hex(0x080608), text);
    }
    frame.canvas().text(at.into(), size, colour, text);
}

/// Draws a shape with a dark rim. `distance` is how far a point is outside it, at unit size.
fn icon(
    frame: &mut Frame,
    centre: Vec2,
    radius: f32,
    colour: Colour,
    distance: impl Fn(Vec2) -> f32,
) {
    let (low, high) = (centre - 1.3 * radius, centre + 1.3 * radius);
    frame.canvas().edit(Rect::around(low.x, low.y, high.x, high.y), |image, area| {
        for y in area.rows() {
            let down = (y as f32 + 0.5 - centre.y) / radius;
            let fill = colour::mix(colour, WHITE, math::ease(-down) * 0.4);
            for (x, pixel) in area.columns().zip(&mut image.row_mut(y)[area.columns()]) {
                let outside =
                    distance(Vec2::new((x as f32 + 0.5 - centre.x) / radius, down)) * radius;
                let rim = 0.5 + 0.14 * radius - outside;
                if outside < -0.5 {
                    *pixel = fill;
                } else if rim > 0.0 {
                    *pixel =
                        colour::mix(colour::mix(*pixel, hex(0x100810), rim), fill, 0.5 - outside);
                }
            }
        }
    });
}

/// Two discs on the upper sides of a square that stands on its corner.
fn heart_shape(point: Vec2) -> f32 {
    let point = point.with_x(point.x.abs());
    let lobe = point.distance(Vec2::new(0.38, -0.3)) - 0.54;
    lobe.min((point.x + (point.y - 0.08).abs() - 0.76) * 0.707)
}

fn gem_shape(point: Vec2) -> f32 {
    let pavilion = point.x.abs() * 0.76 + point.y * 0.65 - 0.58;
    let crown = point.x.abs() * 0.76 - point.y * 0.65 - 0.88;
    pavilion.max(crown).max(-point.y - 0.72)
}
