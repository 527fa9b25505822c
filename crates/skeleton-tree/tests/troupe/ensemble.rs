//! The dance on a shared floor.

use std::collections::BTreeSet;

use glam::Vec3;
use proptest::prelude::*;
use skeleton_tree::{Config, Figure, Input, OnFloor, Passage, Style, Troupe};

use crate::{any_figure, seeded};

fn ensemble(figure: Figure, dancers: u32, seed: u64) -> Troupe {
    let mut config = Config::modern();
    (config.figure, config.dancers) = (figure, dancers);
    Troupe::new(&config, seed).unwrap()
}

fn people(dancers: u32, seed: u64) -> Troupe {
    ensemble(Figure::built_in("man").unwrap(), dancers, seed)
}

fn on_floor(troupe: &Troupe) -> impl Iterator<Item = OnFloor<'_>> {
    troupe.state().dancers().map(|dancer| dancer.on_floor.unwrap())
}

/// Checks at each tick that bones keep their lengths, and that feet that are down keep their
/// places. Returns the share of ticks with a foot down, and the largest move of a joint in a tick.
fn watch(mut troupe: Troupe, ticks: u32) -> (f32, f32) {
    let (mut grounded, mut fastest) = (0, 0.0_f32);
    for _ in 0..ticks {
        let before = troupe.clone();
        troupe.step(&Input::default());
        let [old, new] = [&before, &troupe].map(|it| on_floor(it).next().unwrap());
        for (old, new) in
            old.bones.iter().zip(new.bones).map(|(a, b)| (a.map(Vec3::from), b.map(Vec3::from)))
        {
            assert!(
                (old[0].distance(old[1]) - new[0].distance(new[1])).abs() < 2e-3,
                "{old:?} {new:?}"
            );
            assert!(new[1].y > -0.025, "{new:?} is under the floor");
            fastest = fastest.max(old[1].distance(new[1]));
        }
        for (old, new) in old.feet.iter().zip(new.feet).filter_map(|(old, new)| old.zip(*new)) {
            assert_eq!((new, new[1]), (old, 0.0));
        }
        grounded += u32::from(new.feet.iter().any(Option::is_some));
    }
    (grounded as f32 / ticks as f32, fastest)
}

#[test]
fn every_built_in_figure_stands_on_feet_that_do_not_slide_and_no_joint_jumps() {
    for (seed, name) in (0..).zip(Figure::BUILT_IN) {
        let (grounded, fastest) = watch(ensemble(Figure::built_in(name).unwrap(), 2, seed), 7000);
        assert!(grounded > 0.85 && fastest < 0.25, "{name}: {grounded}, {fastest}");
    }
}

#[test]
fn a_persons_toes_are_where_the_foot_is_said_to_stand() {
    let mut troupe = people(1, 4);
    for _ in 0..7000 {
        troupe.step(&Input::default());
        let dancer = on_floor(&troupe).next().unwrap();
        for (stands, toes) in dancer.feet.iter().zip([3, 6]) {
            assert!(
                stands
                    .is_none_or(|at| Vec3::from(at).distance(dancer.bones[toes][1].into()) < 2e-3)
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_figure_dances(figure in any_figure(), seed: u64) {
        let troupe = ensemble(figure, 2, seed);
        watch(troupe.clone(), 700);
        prop_assert!(troupe.state().joints.as_flattened().iter().all(|it| it.is_finite()));
    }
}

#[test]
fn dancers_never_meet_and_keep_to_the_floor() {
    for (seed, count) in [(1, 2), (2, 3), (3, 6), (4, 7), (5, 12)] {
        let mut troupe = people(count, seed);
        for tick in 0..9000 {
            troupe.step(&Input::default());
            let dancers: Vec<_> = on_floor(&troupe).filter(|_| tick % 5 == 0).collect();
            for (index, one) in dancers.iter().enumerate() {
                assert!(one.bones[0][0][0].abs() < troupe.state().phrase.unwrap().floor[0]);
                for other in &dancers[..index] {
                    let pairs = one
                        .bones
                        .iter()
                        .flat_map(|a| other.bones.iter().map(move |b| (a[1], b[1])));
                    let nearest =
                        pairs.map(|(a, b)| Vec3::from(a).distance(b.into())).fold(9.0, f32::min);
                    assert!(nearest > 0.1, "{count} dancers come within {nearest} at tick {tick}");
                }
            }
        }
    }
}

#[test]
fn in_five_minutes_they_turn_trade_places_take_solos_and_dance_every_style() {
    for seed in 0..3 {
        let mut troupe = people(3, seed);
        let (mut styles, mut orders, mut soloists, mut turned) =
            (BTreeSet::new(), BTreeSet::new(), BTreeSet::new(), 0);
        for _ in 0..18_000 {
            troupe.step(&Input::default());
            let (phrase, dancers) =
                (troupe.state().phrase.unwrap(), Vec::from_iter(on_floor(&troupe)));
            styles.insert(phrase.style as u8);
            soloists.extend(phrase.soloist);
            orders.insert(
                [(0, 1), (1, 2), (0, 2)]
                    .map(|(a, b)| dancers[a].bones[0][0][0] < dancers[b].bones[0][0][0]),
            );
            turned += u32::from(dancers[0].facing[2] < -0.5);
        }
        let counts = [styles.len(), orders.len(), soloists.len()];
        assert!(
            counts[0] == 5 && counts[1] >= 3 && counts[2] >= 2 && turned > 60,
            "{counts:?} {turned}"
        );
    }
}

/// Plays bars at 120 beats a minute, each at its loudness, from the last beat of one. Returns each
/// bar's passage at its end.
fn play(
    troupe: &mut Troupe,
    beats_in_bar: u8,
    bars: &[f32],
    mut check: impl FnMut(&Troupe, u8),
) -> Vec<Passage> {
    let mut passages = Vec::new();
    for &loudness in bars {
        for (in_bar, tick) in
            (1..=beats_in_bar).flat_map(|beat| (0..30).map(move |tick| (beat, tick)))
        {
            let mut input = Input::default();
            (input.beat, input.loudness, input.in_bar) =
                (tick == 0, loudness, if tick == 0 { in_bar } else { 0 });
            troupe.step(&input);
            check(troupe, if tick < 25 { in_bar } else { in_bar % beats_in_bar + 1 });
        }
        passages.push(troupe.state().phrase.unwrap().passage);
    }
    passages
}

#[test]
fn phrases_start_on_the_first_beat_of_a_bar_in_threes_and_fours() {
    for (beats_in_bar, wait) in [(4, 40), (3, 77), (4, 100)] {
        let mut troupe = people(1, 0);
        crate::wait(&mut troupe, wait);
        play(&mut troupe, beats_in_bar, &[0.8; 3], |_, _| {});
        let (mut bar, mut phrases) = (troupe.state().phrase.unwrap().bar, 0);
        play(&mut troupe, beats_in_bar, &[0.8; 16], |troupe, nearest| {
            let state = troupe.state();
            let now = state.phrase.unwrap().bar;
            if std::mem::replace(&mut bar, now) != now {
                assert_eq!(nearest, 1);
                phrases += u32::from(now == 1);
            }
            assert!(troupe.events().is_empty() || state.in_bar == nearest);
        });
        assert_eq!(phrases, 4);
    }
}

#[test]
fn quiet_passages_builds_and_drops_are_heard() {
    let bars =
        [[0.8; 6].as_slice(), &[0.5; 4], &[0.53, 0.56, 0.59, 0.62, 0.65], &[0.9; 8]].concat();
    let heard = play(&mut people(1, 0), 4, &bars, |_, _| {});
    let expected =
        [Passage::Steady, Passage::Quiet, Passage::Build, Passage::Drop, Passage::Steady];
    assert_eq!([5, 9, 14, 15, 22].map(|bar| heard[bar]), expected, "{heard:?}");
}

#[test]
fn they_sway_while_a_source_has_no_beat_and_dance_when_there_is_no_source() {
    for (has_source, loudness, sways) in
        [(true, 0.0, true), (false, 0.6, true), (false, 0.0, false)]
    {
        let (mut troupe, mut input, mut beats) = (people(1, 0), Input::default(), 0);
        (input.has_source, input.loudness) = (has_source, loudness);
        let mut hips = Vec::new();
        for _ in 0..600 {
            troupe.step(&input);
            beats += troupe.events().len();
            hips.push(on_floor(&troupe).next().unwrap().bones[0][0][0]);
        }
        assert_eq!(
            (troupe.state().phrase.unwrap().style == Style::Sway, beats),
            (sways, if sways { 0 } else { 20 })
        );
        assert!(hips.iter().any(|&x| x > 0.02) && hips.iter().any(|&x| x < -0.02));
    }
}
