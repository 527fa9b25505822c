//! Moving, gems, monsters, endings and the report.

use cave_walk::{Action, Cave, Config, Event, Phase, Pilot};

use crate::geometry::distance;
use crate::support::{corridor, hold, keys, quiet};

fn in_corridor(gems: u32, monsters: u32) -> Cave {
    let mut config = quiet(Some(corridor(3.0, 4.0, 60.0)));
    (config.gems, config.monsters) = (gems, monsters);
    Cave::new(&config, 1).unwrap()
}

#[test]
fn the_legs_keep_pace_with_the_ground() {
    for (held, speed, stride_length) in [("w", 2.0, 1.6), ("w^e", 4.4, 2.8)] {
        let mut cave = in_corridor(0, 0);
        hold(&mut cave, held, 60);
        let before = cave.state().hero;
        hold(&mut cave, held, 12);
        let hero = cave.state().hero;
        assert!((distance(before.position, hero.position) - speed / 5.0).abs() < 1e-3);
        let stepped = (hero.stride - before.stride).rem_euclid(1.0);
        assert!((stepped * stride_length - speed / 5.0).abs() < 1e-3);
    }
}

#[test]
fn the_hero_slides_along_a_wall_and_cannot_go_back_out() {
    let mut cave = in_corridor(0, 0);
    hold(&mut cave, "s^_", 300);
    assert!((cave.state().hero.position[2] - 0.35).abs() < 0.02);
    hold(&mut cave, "", 60);
    hold(&mut cave, "a", 20);
    hold(&mut cave, "w", 300);
    let [x, _, z] = cave.state().hero.position;
    assert!((x - 1.15).abs() < 0.02 && z > 6.0, "{x}, {z}");
}

#[test]
fn a_jump_and_a_flip_rise_and_end_on_the_floor() {
    for (key, action) in [("_", Action::Jump), ("w_", Action::Jump), ("b", Action::Flip)] {
        let mut cave = in_corridor(0, 0);
        hold(&mut cave, key, 22);
        let hero = cave.state().hero;
        assert!(hero.action == action && hero.position[1] > 0.9, "{hero:?}");
        hold(&mut cave, "", 40);
        let hero = cave.state().hero;
        assert!(hero.action == Action::Idle && hero.position[1].abs() < 1e-4, "{hero:?}");
    }
}

#[test]
fn gems_are_grabbed_and_not_walked_into() {
    let mut cave = in_corridor(3, 0);
    let mut grabbing = cave.clone();
    hold(&mut cave, "w", 1750);
    hold(&mut grabbing, "we", 1750);
    assert_eq!((cave.state().gems_taken, grabbing.state().gems_taken), (0, 3));
}

#[test]
fn two_kicks_fell_a_monster_and_five_bites_end_the_game() {
    let mut cave = in_corridor(0, 1);
    while !cave.events().contains(&Event::Hurt) {
        cave.step(&keys("w"));
    }
    let mut fighting = cave.clone();
    assert!(matches!(hold(&mut fighting, "f", 300)[..], [Event::MonsterDown { .. }]));
    use Event::{Died, Hurt, NewGame};
    assert_eq!(hold(&mut cave, "", 600), [Hurt, Hurt, Hurt, Hurt, Died, NewGame]);
    assert_eq!((cave.state().health, cave.state().progress), (5, 0.0));
}

#[test]
fn alice_follows_to_the_exit_and_then_comes_a_new_cave() {
    let mut config = quiet(None);
    config.pilot = Pilot::Auto;
    let mut cave = Cave::new(&config, 5).unwrap();
    let first = cave.state().tunnel.fingerprint();
    while cave.state().phase != Phase::Escaped {
        hold(&mut cave, "", 1);
        let state = cave.state();
        assert!(
            !state.alice.following || distance(state.alice.position, state.hero.position) < 3.5
        );
    }
    assert!(cave.state().alice.following);
    assert_eq!(hold(&mut cave, "", 331), [Event::NewGame]);
    assert_ne!(cave.state().tunnel.fingerprint(), first);
}

#[test]
fn a_clone_goes_where_its_original_goes_and_another_seed_does_not() {
    let start = |seed| Cave::new(&quiet(None), seed).unwrap();
    let (mut cave, mut other) = (start(1), start(2));
    hold(&mut cave, "w", 300);
    hold(&mut other, "w", 300);
    assert_ne!(cave.state_hash(), other.state_hash());
    let mut rewound = cave.clone();
    hold(&mut cave, "wa_", 300);
    assert_ne!(cave.state_hash(), rewound.state_hash());
    hold(&mut rewound, "wa_", 300);
    assert_eq!(cave.state_hash(), rewound.state_hash());
}

#[test]
fn settings_run_at_both_ends_of_their_ranges() {
    for (length, gems, monsters, lamps) in [(30, 0, 0, 0), (30, 200, 100, 10_000), (2000, 0, 1, 1)]
    {
        let mut config = Config::default();
        (config.length, config.gems) = (length, gems);
        (config.monsters, config.lamps) = (monsters, Some(lamps));
        let mut cave = Cave::new(&config, 9).unwrap();
        hold(&mut cave, "", 1200);
        assert_eq!(cave.state().length, length as f32);
        assert_eq!(cave.state().lamps.iter().len(), lamps as usize);
    }
}

#[test]
fn the_report_has_its_fixed_names() {
    let report = serde_json::to_value(in_corridor(0, 0).state()).unwrap();
    let numbers = ["/hero/position/2", "/hero/heading", "/camera/position/0", "/lamps/0/at"];
    for name in
        numbers.into_iter().chain(["/progress", "/length", "/lamp_range", "/gems", "/health"])
    {
        assert!(report.pointer(name).is_some_and(|value| value.is_number()), "{name}");
    }
    assert_eq!(report["hero"]["action"], "idle");
    assert_eq!(report["hero"]["grounded"], true);
    assert_eq!(report["camera"]["view"], "front");
    assert_eq!(report["lamps"][0]["on"], true);
}
