//! Internal to idlewild: runs all five cores, and ends with status 0 if each reaches its golden
//! hash. It needs no files and no arguments, so the same program runs on bare wasm32.

#![forbid(unsafe_code)]

use std::process::ExitCode;

use sim_kit::settings::Settings;
use sim_kit::{Rng, Simulation};

const GOLDEN: &str = include_str!("../../fixtures/frozen/cores.txt");

/// Runs a core, and gives a line with its hash and a milestone that a person can read.
fn line<S: Simulation<Config: Settings>>(
    name: &str,
    mut config: S::Config,
    settings: &[(&str, &str)],
    ticks: u32,
    mut control: impl FnMut(&mut S::Input, &mut Rng),
) -> String {
    for (key, text) in settings {
        config.set(key, text).expect("a valid setting");
    }
    let mut simulation = S::new(&config, 2024).expect("a valid config");
    let (mut input, mut rng, mut events) = (S::Input::default(), Rng::new(1, 1), 0);
    for _ in 0..ticks {
        control(&mut input, &mut rng);
        simulation.step(&input);
        events += simulation.events().len();
    }
    format!("{name}: {events} events in {ticks} ticks, hash {:016x}\n", simulation.state_hash())
}

fn unattended<S: Simulation<Config: Settings>>(
    name: &str,
    settings: &[(&str, &str)],
    ticks: u32,
) -> String {
    line::<S>(name, S::Config::default(), settings, ticks, |_, _| {})
}

fn lines() -> String {
    use {
        cave_walk::Cave, chase_boids::Chase, climber_ik::Climber, pixel_bugs::Colony,
        skeleton_tree::Troupe,
    };

    let mut large = pixel_bugs::Config::default();
    let shades = |x, y| [x as u8, y as u8, (x ^ y) as u8];
    large.picture = pixel_bugs::Picture::from_fn(900, 600, shades).expect("a valid size");
    let crowd =
        [("start_bugs", "60000"), ("max_bugs", "60000"), ("sustenance", "8"), ("speed", "1.5")];
    let drummer = |input: &mut skeleton_tree::Input, rng: &mut Rng| {
        (input.beat, input.loudness) = (rng.chance(0.03), rng.unit());
    };
    let player = |input: &mut cave_walk::Input, rng: &mut Rng| {
        let held = [&mut input.forward, &mut input.left, &mut input.right, &mut input.fast];
        for key in held.into_iter().chain([&mut input.jump, &mut input.kick, &mut input.flip]) {
            *key ^= rng.chance(0.02);
        }
    };
    [
        unattended::<Colony>("bugs", &[], 16_000),
        line::<Colony>("bugs, a crowd", large, &crowd, 50, |_, _| {}),
        unattended::<Climber>("climber", &[], 20_000),
        unattended::<Chase>(
            "escapist",
            &[("preset", "deluxe"), ("moods", "on"), ("tag", "on")],
            10_000,
        ),
        unattended::<Chase>("escapist, a swarm", &[("preset", "swarm")], 20),
        unattended::<Troupe>("blitzman", &[], 3000),
        line::<Troupe>("blitzman, with beats", Default::default(), &[], 3000, drummer),
        unattended::<Cave>("cave", &[("length", "100")], 8000),
        line::<Cave>("cave, by hand", Default::default(), &[("pilot", "manual")], 2000, player),
    ]
    .concat()
}

fn main() -> ExitCode {
    let lines = lines();
    print!("{lines}");
    if lines == GOLDEN { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

#[test]
fn every_core_reaches_its_golden_hash() {
    assert_eq!(lines(), GOLDEN, "new rules must go behind a setting");
}
