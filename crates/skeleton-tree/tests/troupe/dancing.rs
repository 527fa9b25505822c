use proptest::prelude::*;
use skeleton_tree::{Dancer, Event, Figure, Input, Mode, Part, Troupe};

use crate::{any_figure, distance, seeded, troupe, wait};

fn man(seed: u64) -> Troupe {
    troupe(Figure::built_in("man").unwrap(), Mode::Boogie, seed)
}

/// A tick of music whose beats fall on the nearest ticks.
fn music(tick: u32, bpm: f64, loudness: f32) -> Input {
    let beats_by = |tick: u32| ((f64::from(tick) + 7.5) * bpm / 3600.0).floor();
    let mut input = Input::default();
    (input.beat, input.loudness) = (beats_by(tick + 1) > beats_by(tick), loudness);
    input
}

/// How far the joints go in a step.
fn travel(troupe: &mut Troupe, input: &Input) -> f32 {
    let before = troupe.state().joints.to_vec();
    troupe.step(input);
    before.iter().zip(troupe.state().joints).map(|(&a, &b)| distance(a, b)).sum()
}

fn lowest_point(dancer: &Dancer<'_>) -> f32 {
    let ends = dancer.joints.iter().zip(dancer.figure.segments());
    dancer.shift[1]
        + ends.map(|(end, segment)| end[1] - segment.length.min(0.0)).fold(0.0, f32::max)
}

#[test]
fn in_silence_beats_follow_bpm_exactly() {
    let mut dancing = man(0);
    for tick in 1..=36_000 {
        dancing.step(&Input::default());
        assert_eq!(dancing.events() == [Event::Beat], tick % 30 == 0, "tick {tick}");
    }
}

#[test]
fn poses_land_on_the_beat_for_ten_minutes() {
    for bpm in [80.0, 97.3, 131.0, 160.0] {
        let mut dancing = man(1);
        let (mut on_beat, mut between) = (0.0, 0.0);
        for tick in 0..36_000 {
            let input = music(tick, bpm, 0.8);
            let moved = travel(&mut dancing, &input);
            let phase = dancing.state().beat_phase;
            if tick > 300 {
                assert_eq!(dancing.events() == [Event::Beat], input.beat);
                let ticks_off = f64::from(phase.min(1.0 - phase)) * 3600.0 / bpm;
                assert!(!input.beat || ticks_off < 1.5, "{ticks_off} at {bpm} bpm, tick {tick}");
                on_beat += if input.beat { moved } else { 0.0 };
                between +=
                    if music(tick + (1800.0 / bpm) as u32, bpm, 0.0).beat { moved } else { 0.0 };
            }
        }
        assert!(on_beat < 0.2 * between, "{on_beat} against {between} at {bpm} bpm");
        assert!((f64::from(dancing.state().bpm) - bpm).abs() < 0.01 * bpm);
    }
}

#[test]
fn a_missed_or_stray_beat_leaves_the_tempo_alone_and_silence_brings_back_bpm() {
    let mut dancing = man(2);
    for tick in 0..1200 {
        let mut input = music(tick, 90.0, 0.8);
        input.beat = (input.beat && !(600..640).contains(&tick)) || tick == 890;
        dancing.step(&input);
        assert!(tick < 200 || dancing.state().bpm == 90.0, "tick {tick}");
    }
    wait(&mut dancing, 180);
    assert_eq!(dancing.state().bpm, 120.0);
}

#[test]
fn moves_grow_with_the_loudness() {
    let [quiet, middling, loud] = [0.1, 0.5, 1.0].map(|loudness| {
        let mut dancing = man(3);
        (0..1800).map(|tick| travel(&mut dancing, &music(tick, 120.0, loudness))).sum::<f32>()
    });
    assert!(1.3 * quiet < middling && 1.3 * middling < loud, "{quiet} {middling} {loud}");
}

#[test]
fn bars_repeat_and_vary_and_the_seed_decides_how() {
    let downbeats = |seed| {
        let mut dancing = man(seed);
        let each = (0..128).map(|_| {
            wait(&mut dancing, 120);
            dancing.state().angles.iter().map(|angle| angle.round() as i32).collect::<Vec<_>>()
        });
        each.collect::<Vec<_>>()
    };
    let kinds = downbeats(4).into_iter().collect::<std::collections::BTreeSet<_>>().len();
    assert!((16..100).contains(&kinds), "{kinds}");
    assert_eq!(downbeats(4), downbeats(4));
    assert_ne!(downbeats(4), downbeats(5));
}

#[test]
fn built_in_figures_stay_on_their_feet_and_never_twitch() {
    for name in Figure::BUILT_IN {
        let mut dancing = troupe(Figure::built_in(name).unwrap(), Mode::Boogie, 6);
        for tick in 0..7200 {
            let before = dancing.state().joints.to_vec();
            wait(&mut dancing, 1);
            let lead = dancing.state().lead();
            let [left, top, right, floor] = lead.bounds;
            let size = (right - left).max(floor - top);
            let parts = lead.joints.iter().zip(lead.parts);
            let feet = parts.filter(|(_, part)| matches!(part, Part::Leg | Part::Foot));
            let lowest_foot = feet.map(|(end, _)| lead.shift[1] + end[1]).fold(f32::MIN, f32::max);
            assert!(floor - lowest_foot < 0.01 * size, "the {name} is off its feet at {tick}");
            let jumps = before.iter().zip(lead.joints).map(|(&a, &b)| distance(a, b));
            assert!(jumps.fold(0.0, f32::max) < 0.14 * size, "the {name} twitches at {tick}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_figure_dances_on_the_floor_and_a_clone_keeps_step(
        figure in any_figure(),
        seed: u64,
        sounds in prop::collection::vec((prop::bool::weighted(0.1), prop::num::f32::ANY), 150),
    ) {
        let mut dancing = troupe(figure, Mode::Boogie, seed);
        let (mut twin, first) = (dancing.clone(), dancing.state().angles.to_vec());
        let mut has_moved = false;
        for (beat, loudness) in sounds {
            let mut input = Input::default();
            (input.beat, input.loudness) = (beat, loudness);
            dancing.step(&input);
            twin.step(&input);
            let lead = dancing.state().lead();
            prop_assert!(lead.joints.as_flattened().iter().all(|number| number.is_finite()));
            prop_assert!((lowest_point(&lead) - lead.bounds[3]).abs() < 1e-3);
            has_moved |= dancing.state().angles != first;
        }
        prop_assert!(has_moved);
        prop_assert_eq!(dancing.state_hash(), twin.state_hash());
    }
}
