//! What a player is told. While the autopilot plays, there is nothing over the picture.

use std::fmt::Write;

use cave_walk::{Controls, Event, Mood, Phase, State};
use glam::Vec2;
use raster::colour::{BLACK, Colour, Weight, from_tone, hex};
use raster::two_d::{Coat, Disc};
use raster::{Frame, Rect};

use crate::cycle::wave;
use crate::daylight::{ACCENT, LAMPLIGHT};

const PAPER: Colour = hex(0xf4ecdc);
const KEYS_TICKS: u64 = 480;
const CAPTION_TICKS: u64 = 240;
const BASIC_KEYS: &[&str] = &["W S walk   A D turn   Shift hurry", "Space jump   E grab"];
const FULL_KEYS: &[&str] = &["W S walk   A D turn   Shift hurry", "Space jump   E grab   F kick"];
const ASSISTED_KEYS: &[&str] =
    &["W S walk   A D turn   Z C sidestep", "Shift hurry   Space jump   E grab   F kick"];

#[derive(Debug, Default)]
pub(super) struct Overlay {
    /// Some lines, and the tick at which they go.
    caption: (&'static [&'static str], u64),
    /// A heading and the lines under it, while a game ends.
    tally: Vec<String>,
    is_played: bool,
}

impl Overlay {
    pub(super) fn advance(&mut self, state: &State, events: &[Event]) {
        if !state.autopilot && !self.is_played {
            let keys = match state.controls {
                Controls::Basic => BASIC_KEYS,
                Controls::Assisted => ASSISTED_KEYS,
                _ => FULL_KEYS,
            };
            self.caption = (keys, state.tick + KEYS_TICKS);
        }
        self.is_played = !state.autopilot;
        let has_fallen =
            state.phase == Phase::Opening && state.phase_ticks == state.rockfall_ticks[1];
        if has_fallen && state.tick >= self.caption.1 {
            let goal: &[_] = match state.alice.present {
                true => &["No way back. Find Alice, and the way out."],
                false => &["No way back. Follow the arrows."],
            };
            self.caption = (goal, state.tick + CAPTION_TICKS);
        }
        for event in events {
            match event {
                Event::Rescued => {
                    self.caption =
                        (&["Alice is found. Now for daylight!"], state.tick + CAPTION_TICKS)
                }
                Event::Escaped { .. } | Event::Died if self.is_played => self.tally = tally(state),
                Event::NewGame => self.tally.clear(),
                _ => {}
            }
        }
    }

    /// `line` is scratch space.
    pub(super) fn draw(&self, state: &State, frame: &mut Frame, line: &mut String) {
        let view = frame.view();
        let (width, height) = (view.width as f32, view.height as f32);
        let size = if view.is_coarse() { 2.0 } else { (height.min(width * 1.2) / 32.0).max(8.0) };
        if !self.tally.is_empty() {
            return draw_card(frame, 0.08 * height, size, from_tone(LAMPLIGHT), &self.tally);
        }
        if state.autopilot {
            return;
        }
        if !state.gems.is_empty() || !state.monsters.is_empty() {
            draw_counters(state, frame, size, line);
        }
        let lines = match (state.monster_in_reach, state.gem_in_reach) {
            (Some(_), _) if state.controls != Controls::Basic => &["F kick"],
            (_, Some(_)) => &["E grab"],
            _ if state.tick < self.caption.1 => self.caption.0,
            _ => return,
        };
        draw_card(
            frame,
            height - pitch(frame, size) * (lines.len() as f32 + 1.5),
            size,
            PAPER,
            lines,
        );
    }
}

fn tally(state: &State) -> Vec<String> {
    let heading = match (state.phase, state.alice.present, state.alice.following) {
        (Phase::Died, ..) => "The cave wins.",
        (_, false, _) => "Out!",
        (_, true, true) => "Out, with Alice!",
        (_, true, false) => "Out, but Alice is not.",
    };
    let felled = state.monsters.iter().filter(|monster| monster.mood == Mood::Down).count();
    let count = |some: usize, all: usize| (all > 0).then(|| format!("{some} of {all}"));
    let rows = [
        ("gems", count(state.gems_taken as usize, state.gems.len())),
        ("spiders", count(felled, state.monsters.len())),
        ("time", Some(format!("{}:{:02}", state.seconds / 60, state.seconds % 60))),
        ("score", state.score.map(|score| score.to_string())),
    ];
    let rows =
        rows.into_iter().filter_map(|(name, value)| Some(format!("{name:10}{:>10}", value?)));
    [heading.into()].into_iter().chain(rows).collect()
}

/// The distance from one line to the next.
fn pitch(frame: &Frame, size: f32) -> f32 {
    if frame.view().is_coarse() { size } else { 1.35 * size }
}

/// Centred lines on a dark ground. The first has a colour of its own.
fn draw_card(frame: &mut Frame, top: f32, size: f32, first: Colour, lines: &[impl AsRef<str>]) {
    let (view, pitch) = (frame.view(), pitch(frame, size));
    let half = |line: &str| line.len() as f32 * view.character(size)[0] / 2.0;
    let widest = lines.iter().map(|line| half(line.as_ref())).fold(0.0, f32::max) + size;
    let (middle, bottom) =
        (view.width as f32 / 2.0, top + pitch * (lines.len() as f32 - 1.0) + size);
    let ground =
        Rect::around(middle - widest, top - 0.5 * size, middle + widest, bottom + 0.5 * size);
    frame.canvas().tint(ground, BLACK, Weight::new(130));
    for (row, line) in lines.iter().map(AsRef::as_ref).enumerate() {
        let corner = [(middle - half(line)).max(0.0), top + pitch * row as f32];
        frame.canvas().text(corner, size, if row == 0 { first } else { PAPER }, line);
    }
}

/// Health, gems and the score.
fn draw_counters(state: &State, frame: &mut Frame, size: f32, line: &mut String) {
    let is_coarse = frame.view().is_coarse();
    line.clear();
    if is_coarse {
        let _ = write!(line, "health {}   ", state.health);
    }
    let _ = write!(line, "gems {}/{}", state.gems_taken, state.gems.len());
    if let Some(score) = state.score {
        let _ = write!(line, "   score {score}");
    }
    if is_coarse {
        return frame.canvas().text([1.0, 0.0], size, PAPER, line);
    }
    // It wanders, so that no pixel stays bright for long.
    let drift = Vec2::new(wave(state.tick, 41_000, 0.0), wave(state.tick, 26_000, 0.0));
    let corner = ((drift * 0.6 + 1.6) * size).round();
    for life in 0..state.full_health {
        let colour = from_tone(ACCENT * if life < state.health { 1.0 } else { 0.3 });
        let centre = corner + Vec2::X * (life as f32 * 0.8 * size);
        frame.canvas().draw(Disc { centre, radius: 0.26 * size }, Coat::paint(colour, 1.0));
    }
    frame.canvas().text((corner + Vec2::new(4.6, -0.5) * size).into(), size, PAPER, line);
}
