//! The calm camera.

use std::f32::consts::{FRAC_PI_4, PI, TAU};

use cave_walk::{Cave, Config, Mesh, View};
use sim_kit::math;

use crate::geometry::{above, distance};
use crate::support::{add_block, corridor, dog_leg, hold, pillared_hall, play_out, quiet_modern};

/// What the camera did in a game.
#[derive(Debug, Default)]
pub(crate) struct Log {
    /// Its bearing from the hero at each tick.
    bearings: Vec<f32>,
    view: Option<View>,
    /// A swing of more than 45 degrees in a second counts as one too.
    changes: u32,
    last_change: usize,
    close_ticks: u32,
    hidden_ticks: u32,
}

impl Log {
    pub(crate) fn note(&mut self, cave: &Cave) {
        let (state, tick) = (cave.state(), self.bearings.len());
        let (head, [x, _, z]) = (above(state.hero.position, 1.5), state.camera.position);
        self.bearings.push(math::atan2(x - head[0], z - head[2]));
        let swing = (self.bearings[tick] - self.bearings[tick.saturating_sub(60)] + PI)
            .rem_euclid(TAU)
            - PI;
        let has_swung = swing.abs() > FRAC_PI_4 && tick > self.last_change + 60;
        if has_swung || self.view.is_some_and(|view| view != state.camera.view) {
            (self.changes, self.last_change) = (self.changes + 1, tick);
        }
        self.view = Some(state.camera.view);
        let is_close = distance(head, state.camera.position) < 1.0;
        self.close_ticks += u32::from(is_close && state.camera.view != View::Eye);
        self.hidden_ticks += u32::from(state.tunnel.ray(state.camera.position, head).is_some());
    }

    pub(crate) fn is_calm(&self) -> bool {
        let ticks = self.bearings.len() as u32;
        self.changes * 1200 <= ticks.max(3600)
            && self.close_ticks * 500 < ticks
            && self.hidden_ticks == 0
    }

    pub(crate) fn summary(&self) -> String {
        let Self { changes, close_ticks, hidden_ticks, .. } = self;
        format!(
            "{changes} changes, {close_ticks} close, {hidden_ticks} hidden in {}",
            self.bearings.len()
        )
    }
}

fn watched(model: Mesh) -> Log {
    let mut config = Config::modern();
    (config.model, config.monsters) = (Some(model), 1);
    let (mut cave, mut log) = (Cave::new(&config, 1).unwrap(), Log::default());
    assert!(play_out(&mut cave, "", |cave| log.note(cave)).is_some());
    log
}

#[test]
fn it_is_calm_in_narrow_models() {
    let tube = Cave::new(&Config::default(), 7).unwrap().state().tunnel.mesh().clone();
    for log in [tube, corridor(2.0, 2.6, 360.0)].map(watched) {
        assert!(log.is_calm(), "{}", log.summary());
    }
}

#[test]
fn it_keeps_him_in_sight_round_corners_and_among_pillars() {
    for log in [dog_leg(), pillared_hall()].map(watched) {
        assert_eq!(log.hidden_ticks, 0);
    }
}

fn at_rest(model: Mesh, moves: &[(&str, u32)]) -> Cave {
    let mut cave = Cave::new(&quiet_modern(Some(model)), 0).unwrap();
    for &(held, ticks) in moves.iter().chain(&[("", 600)]) {
        hold(&mut cave, held, ticks);
    }
    cave
}

#[test]
fn it_pulls_in_rises_or_slides_before_it_leaves_the_back_view() {
    let place = |obstacle: Option<[[f32; 3]; 2]>| {
        let mut model = corridor(12.0, 8.0, 60.0);
        obstacle.into_iter().for_each(|[low, high]| add_block(&mut model, low, high));
        // He walks past it, and then steps across to stand before it.
        let cave = at_rest(model, &[("w", 500), ("z", 110)]);
        let (hero, camera) = (cave.state().hero.position, cave.state().camera);
        assert_eq!(camera.view, View::Back);
        [0, 1, 2].map(|axis| camera.position[axis] - hero[axis])
    };
    let free = place(None);
    assert!(free[2] < -5.0, "{free:?}");
    let slid = place(Some([[2.3, 0.0, 12.0], [3.1, 8.0, 12.4]]));
    assert!((slid[0] - free[0]).abs() > 0.8 && slid[2] < -4.0, "{slid:?}");
    let risen = place(Some([[0.9, 0.0, 12.0], [6.0, 2.0, 12.4]]));
    assert!(risen[1] > free[1] + 1.0 || risen[0] < free[0] - 2.0, "{risen:?}");

    let cave = at_rest(corridor(1.5, 2.4, 60.0), &[("w", 70)]);
    let (hero, camera) = (cave.state().hero.position, cave.state().camera);
    assert!(
        camera.view == View::Back && (2.0..3.2).contains(&(hero[2] - camera.position[2])),
        "{camera:?}"
    );
}

#[test]
fn with_no_room_it_falls_back_in_order() {
    const QUARTER_TURN: u32 = 43;
    let view = |model, moves| at_rest(model, moves).state().camera.view;
    let narrow = || corridor(1.2, 2.4, 40.0);
    assert_eq!(view(narrow(), &[("w", 200)]), View::Back);
    assert_eq!(view(narrow(), &[]), View::Front, "the seal is behind him");
    assert_eq!(view(narrow(), &[("w", 200), ("a", QUARTER_TURN)]), View::Left);
    assert_eq!(view(narrow(), &[("a", QUARTER_TURN)]), View::Right);

    // He starts between the seal and two baffles, with room only above him, or none at all.
    let closet = |height: f32| {
        let mut model = corridor(2.2, height, 40.0);
        add_block(&mut model, [-1.1, 0.0, 2.0], [0.1, height, 2.2]);
        add_block(&mut model, [-0.1, 0.0, 3.3], [1.1, height, 3.5]);
        model
    };
    assert_eq!(view(closet(8.0), &[]), View::Top);
    assert_eq!(view(closet(2.2), &[]), View::Eye);
}
