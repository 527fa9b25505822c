//! The autopilot gets out, and is worth watching.

use cave_walk::{Action, Cave, Config, Event, Input, Pilot};

use crate::geometry::distance;
use crate::support::{hold, quiet};

/// How one game went.
#[derive(Debug, Default)]
pub(crate) struct Story {
    /// Whether Alice came, the gems, and the seconds.
    pub(crate) escape: Option<(bool, u32, u32)>,
    actions: Vec<Action>,
    view_changes: u32,
    /// The most ticks spent within a metre of one place.
    longest_stay: u32,
}

pub(crate) fn play(config: &Config, seed: u64) -> Story {
    let mut cave = Cave::new(config, seed).unwrap();
    let (mut story, mut place, mut stay) = (Story::default(), [0.0; 3], 0);
    for _ in 0..8 * 3600 {
        let view = cave.state().camera.view;
        cave.step(&Input::default());
        let state = cave.state();
        story.view_changes += u32::from(state.camera.view != view);
        if !story.actions.contains(&state.hero.action) {
            story.actions.push(state.hero.action);
        }
        stay += 1;
        if distance(place, state.hero.position) > 1.0 {
            (place, stay) = (state.hero.position, 0);
        }
        story.longest_stay = story.longest_stay.max(stay);
        match cave.events().last() {
            Some(&Event::Escaped { with_alice, gems, seconds, .. }) => {
                return Story { escape: Some((with_alice, gems, seconds)), ..story };
            }
            Some(Event::Died) => break,
            _ => {}
        }
    }
    story
}

fn is_good(story: &Story) -> bool {
    let shown = [Action::Jump, Action::Grab, Action::Kick, Action::Run];
    matches!(story.escape, Some((true, 3.., 120..=360)))
        && shown.iter().all(|action| story.actions.contains(action))
        && story.view_changes >= 4
        && story.longest_stay < 15 * 60
}

#[test]
fn it_brings_alice_and_gems_out_in_a_few_minutes() {
    for seed in 0..6 {
        let story = play(&Config::default(), seed);
        assert!(is_good(&story), "seed {seed}: {story:?}");
    }
}

#[test]
#[ignore = "plays five hours of games"]
fn it_wins_at_least_95_of_100_caves() {
    let stories: Vec<_> = (100..200).map(|seed| play(&Config::default(), seed)).collect();
    let range = |of: fn(&Story) -> Option<u32>| {
        (stories.iter().filter_map(of).min(), stories.iter().filter_map(of).max())
    };
    stories.iter().filter(|story| !is_good(story)).for_each(|story| println!("{story:?}"));
    let good = stories.iter().filter(|story| is_good(story)).count();
    println!("{good} good games; seconds {:?}", range(|story| story.escape.map(|e| e.2)));
    println!("gems {:?}", range(|story| story.escape.map(|escape| escape.1)));
    println!("changes of viewpoint {:?}", range(|story| Some(story.view_changes)));
    println!("longest stay in ticks {:?}", range(|story| Some(story.longest_stay)));
    assert!(good >= 95);
}

#[test]
fn it_takes_over_ten_seconds_after_the_last_key_and_still_gets_out() {
    let mut config = quiet(None);
    config.pilot = Pilot::Auto;
    let mut cave = Cave::new(&config, 2).unwrap();
    hold(&mut cave, "", 900);
    hold(&mut cave, "a", 60);
    hold(&mut cave, "w^", 200);
    hold(&mut cave, "", 30);
    let left_at = cave.state().hero.position;
    hold(&mut cave, "", 569);
    assert_eq!((cave.state().autopilot, cave.state().hero.position), (false, left_at));
    let events = hold(&mut cave, "", 6000);
    assert!(events.iter().any(|event| matches!(event, Event::Escaped { .. })), "{events:?}");
}

#[test]
fn a_manual_hero_walks_in_and_then_waits_for_ever() {
    let mut cave = Cave::new(&quiet(None), 2).unwrap();
    hold(&mut cave, "", 210);
    let inside = cave.state().progress;
    hold(&mut cave, "", 3000);
    assert!((3.0..4.5).contains(&inside));
    assert_eq!(cave.state().progress, inside);
}
