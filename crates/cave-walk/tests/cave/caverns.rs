//! Caverns, and the autopilot's tour of them.

use std::collections::BTreeSet;

use cave_walk::{Cave, Config, Sight, Tunnel};

use crate::calm::Log;
use crate::geometry::{above, distance};
use crate::support::{hold, play_out, quiet_modern};

fn cave(length: u32, seed: u64) -> Cave {
    let mut config = Config::modern();
    config.length = length;
    Cave::new(&config, seed).unwrap()
}

fn width(tunnel: &Tunnel, at: f32) -> f32 {
    let [x, y, z] = above(tunnel.middle(at), 2.0);
    [-30.0, 30.0].map(|side| 30.0 * tunnel.ray([x, y, z], [x + side, y, z]).unwrap()).iter().sum()
}

#[test]
fn caves_have_chambers_slopes_hidden_gems_and_different_sights() {
    let mut seen = BTreeSet::new();
    for seed in 0..8 {
        let cave = cave(360, seed);
        let (state, tunnel) = (cave.state(), cave.state().tunnel);
        let sights: BTreeSet<_> = state.set_pieces.iter().map(|it| it.sight as u8).collect();
        assert!(sights.len() >= 5 && sights.len() == state.set_pieces.len());
        seen.extend(sights);

        let metres = (0..359_u16).map(f32::from);
        let widths: Vec<_> = metres.clone().map(|at| width(tunnel, at)).collect();
        assert!(widths.iter().any(|&it| it > 18.0) && widths.iter().any(|&it| it < 10.0));
        let slope = |at: f32| (tunnel.middle(at + 1.0)[1] - tunnel.middle(at)[1]).abs();
        assert!((0.12..0.45).contains(&metres.map(slope).fold(0.0, f32::max)), "seed {seed}");

        let is_hidden = |gem: &&cave_walk::Gem| {
            tunnel.ray(above(tunnel.middle(gem.at - 10.0), 1.5), gem.position).is_some()
                && distance(tunnel.middle(gem.at), gem.position) > 10.0
        };
        assert!(state.gems.len() == 12 && state.gems.iter().filter(is_hidden).count() >= 2);
    }
    assert_eq!(seen.len(), 10);
}

#[test]
fn any_length_is_exact_and_has_a_floor_and_a_roof() {
    for length in [30, 31, 77, 78, 129, 131, 700] {
        let cave = cave(length, length.into());
        let tunnel = cave.state().tunnel;
        assert_eq!(cave.state().length, length as f32);
        for middle in (0..=2 * length).map(|step| tunnel.middle(step as f32 / 2.0)) {
            assert!(tunnel.ray(above(middle, 0.7), above(middle, -0.3)).is_some(), "{middle:?}");
            assert!(
                tunnel.ray(above(middle, 1.0), above(middle, 25.0)).is_some_and(|it| it > 0.1),
                "{middle:?}"
            );
        }
    }
}

#[test]
fn nobody_falls_off_a_bridge() {
    let mut config = quiet_modern(None);
    config.length = 80;
    let has_bridge = |cave: &Cave| cave.state().set_pieces[0].sight == Sight::Bridge;
    let mut cave = (0..).map(|seed| Cave::new(&config, seed).unwrap()).find(has_bridge).unwrap();
    let bridge = cave.state().set_pieces[0].at;
    while cave.state().progress < bridge {
        hold(&mut cave, "w", 1);
    }
    let deck = cave.state().hero.position[1];
    for held in ["z^_", "c^_", "wa^_", "sd^b"].repeat(3) {
        for _ in 0..100 {
            hold(&mut cave, held, 1);
            assert!(cave.state().hero.position[1] > deck - 0.6, "{held}");
        }
    }
    hold(&mut cave, "", 60);
    assert!(cave.state().hero.grounded);
}

#[test]
fn caverns_are_played_again_as_a_model_at_their_own_size() {
    let first = cave(360, 5);
    let mut config = Config::modern();
    config.model = Some(first.state().tunnel.mesh().clone());
    let mut again = Cave::new(&config, 5).unwrap();
    assert!((again.state().length - 360.0).abs() < 25.0, "{}", again.state().length);
    assert!(play_out(&mut again, "", |_| {}).is_some());
}

/// The seconds of an escape, and how far the hero strayed from the way.
fn tour(seed: u64) -> (Option<u32>, f32) {
    let (mut cave, mut log, mut strayed) = (cave(360, seed), Log::default(), 0.0_f32);
    let seconds = play_out(&mut cave, "", |cave| {
        log.note(cave);
        let state = cave.state();
        strayed = strayed.max(distance(state.hero.position, state.tunnel.middle(state.progress)));
    });
    assert!(log.is_calm(), "seed {seed}: {}", log.summary());
    (seconds.filter(|_| cave.state().alice.following), strayed)
}

#[test]
fn the_autopilot_explores_and_brings_alice_out() {
    let tours: Vec<_> = (0..4).map(tour).collect();
    assert!(
        tours.iter().all(|it| it.0.is_some()) && tours.iter().any(|it| it.1 > 9.0),
        "{tours:?}"
    );
}

#[test]
#[ignore = "plays eight hours of games"]
fn it_escapes_95_of_100_caverns_in_games_of_many_lengths() {
    let mut seconds: Vec<_> = (100..200).filter_map(|seed| tour(seed).0).collect();
    seconds.sort_unstable();
    let (shortest, longest) = (seconds[0], seconds[seconds.len() - 1]);
    println!("{} escapes, in {shortest} to {longest} seconds", seconds.len());
    assert!(seconds.len() >= 95 && 2 * longest >= 3 * shortest);
}
