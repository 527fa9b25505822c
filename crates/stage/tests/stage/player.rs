//! Time, the viewer's keys and the playlist.

use std::time::Duration;

use raster::colour::{self, Weight};
use raster::{Image, View};
use stage::Role;
use stage::outside::Nowhere;
use stage::{Event, Key, Player, Preferences, Request, SCENES, Show};

fn show(scenes: &str, settings: &[(&str, &str)]) -> Show {
    let mut preferences = Preferences::default();
    preferences.set_playlist([scenes]).unwrap();
    for (key, text) in settings {
        let (setting, values) = preferences.resolve(key).unwrap();
        values.set(&setting, text).unwrap();
    }
    Show {
        preferences,
        seed: 5,
        view: View::full(320, 180),
        role: Role::Viewer,
        fps: 30,
        record: false,
    }
}

fn play(scenes: &str, settings: &[(&str, &str)]) -> Player {
    Player::new(show(scenes, settings), None, &mut Nowhere).unwrap()
}

fn press(player: &mut Player, key: &str) -> Option<Request> {
    player.handle(Event::KeyDown(Key::new(key).unwrap()), &mut Nowhere)
}

fn pass_frames(player: &mut Player, frames: u32) {
    for _ in 0..frames {
        player.pass(Duration::from_secs(1) / 30, &mut Nowhere);
    }
}

#[test]
fn a_second_is_sixty_ticks_and_lost_hours_are_not_caught_up() {
    let mut player = play("bugs", &[]);
    pass_frames(&mut player, 30);
    assert_eq!((player.run().tick(), player.run().start().seed), (60, 5));
    player.pass(Duration::from_secs(8 * 3600), &mut Nowhere);
    assert_eq!(player.run().tick(), 66);
}

#[test]
fn a_pause_rests_and_steps_one_tick_at_a_time() {
    let mut player = play("bugs", &[]);
    press(&mut player, "p");
    player.draw().damage.clear();
    pass_frames(&mut player, 10);
    assert!(player.run().tick() == 0 && player.is_resting() && player.draw().damage.is_empty());
    press(&mut player, ".");
    pass_frames(&mut player, 10);
    assert_eq!(player.run().tick(), 1);
    press(&mut player, "p");
    pass_frames(&mut player, 10);
    assert_eq!(player.run().tick(), 21);
}

#[test]
fn help_covers_the_scene_and_escape_closes_it_before_quitting() {
    let mut player = play("bugs", &[]);
    let scene = player.draw().image.clone();
    press(&mut player, "?");
    assert_ne!(player.draw().image, scene);
    player.draw().damage.clear();
    assert_eq!(press(&mut player, "escape"), None);
    assert!(player.draw().image == scene && !player.draw().damage.is_empty());
    assert_eq!(press(&mut player, "escape"), Some(Request::Quit));
}

#[test]
fn f5_takes_a_new_seed_and_tab_visits_every_scene() {
    let mut player = play("bugs", &[]);
    press(&mut player, "f5");
    assert!(player.run().info().name == "bugs" && player.run().start().seed != 5);
    for scene in SCENES {
        assert_eq!(player.run().info().name, scene.name);
        press(&mut player, "tab");
    }
}

/// The largest difference in any channel of any pixel.
fn difference(a: &Image, b: &Image) -> u8 {
    let [a, b] = [a, b].map(|image| image.pixels().iter().flat_map(|&it| colour::channels(it)));
    a.zip(b).map(|(a, b)| a.abs_diff(b)).max().unwrap()
}

#[test]
fn a_playlist_dissolves_into_the_next_scene_over_four_seconds() {
    // The cave is drawn over in place, and the others on a copy.
    for next in ["climber", "cave"] {
        let show = show(&format!("blitzman,{next}"), &[("cycle", "0.1")]);
        let mut player =
            Player::new(Show { role: Role::Saver, ..show }, None, &mut Nowhere).unwrap();
        pass_frames(&mut player, 179);
        let mut last = player.draw().image.clone();
        pass_frames(&mut player, 1);
        assert_eq!((player.run().info().name, player.run().tick()), (next, 0));
        // It is kept at five bits a channel.
        assert!(difference(&player.draw().image, &last) <= 8);
        pass_frames(&mut player, 60);
        last.blend_with(&player.run().picture().image, last.bounds(), Weight::HALF);
        assert!(difference(&player.draw().image, &last) <= 5);
        pass_frames(&mut player, 60);
        let alone = player.run().picture().image;
        assert!(player.draw().image == alone);
    }
}

#[test]
fn a_single_scene_stays_and_so_does_one_that_is_told_to() {
    for (scenes, stays) in [("bugs", false), ("bugs,cave", true)] {
        let mut player = play(scenes, &[("cycle", "0.01")]);
        player.stay(stays);
        pass_frames(&mut player, 100);
        assert_eq!(player.run().tick(), 200);
    }
}

#[test]
fn a_viewer_comes_back_to_the_run_that_it_left_and_a_saver_to_a_new_one() {
    for (role, resumes) in [(Role::Viewer, true), (Role::Saver, false)] {
        let mut player =
            Player::new(Show { role, ..show("cave", &[]) }, None, &mut Nowhere).unwrap();
        pass_frames(&mut player, 20);
        let left = (player.run().tick(), player.run().scene().hash());
        for _ in SCENES {
            press(&mut player, "tab");
        }
        assert_eq!(player.run().info().name, "cave");
        assert_eq!((player.run().tick(), player.run().scene().hash()) == left, resumes);
    }
}

#[test]
fn a_key_that_was_held_on_leaving_is_let_go() {
    let (mut leaves, mut stays) = (play("cave,bugs", &[]), play("cave,bugs", &[]));
    for player in [&mut leaves, &mut stays] {
        pass_frames(player, 150);
        press(player, "a");
        pass_frames(player, 5);
    }
    press(&mut leaves, "tab");
    press(&mut leaves, "tab");
    stays.handle(Event::KeyUp(Key::new("a").unwrap()), &mut Nowhere);
    stays.pass(Duration::from_secs(1) / 60, &mut Nowhere);
    let [left, stayed] = [leaves, stays].map(|mut player| {
        pass_frames(&mut player, 30);
        player.run().scene().hash()
    });
    assert_eq!(left, stayed);
}

#[test]
fn a_look_applies_at_once_and_a_rule_starts_the_same_seed_again() {
    for scene in SCENES {
        let (mut player, mut untouched) = (play(scene.name, &[]), play(scene.name, &[]));
        for player in [&mut player, &mut untouched] {
            pass_frames(player, 20);
            player.draw();
        }
        for look in ["original", "modern"] {
            let before = player.draw().image.clone();
            player.prefer(show(scene.name, &[("look", look)]).preferences, &mut Nowhere);
            let whole = player.run().picture().image;
            assert!(player.draw().image == whole && whole != before, "{}", scene.name);
            pass_frames(&mut player, 5);
            pass_frames(&mut untouched, 5);
            assert_eq!(player.run().scene().hash(), untouched.run().scene().hash());
        }
        let original = [("edition", "original")];
        player.prefer(show(scene.name, &original).preferences, &mut Nowhere);
        assert_eq!(player.run().scene().hash(), play(scene.name, &original).run().scene().hash());
    }
}

#[test]
fn a_run_that_was_left_takes_up_new_settings_and_a_new_size_on_its_return() {
    let mut player = play("climber,bugs", &[]);
    pass_frames(&mut player, 20);
    press(&mut player, "tab");
    player.handle(Event::Resize(200, 100), &mut Nowhere);
    player.prefer(show("climber,bugs", &[("climber.gauges", "off")]).preferences, &mut Nowhere);
    press(&mut player, "tab");
    assert_eq!((player.run().tick(), player.draw().image.size()), (41, [200, 100]));
    assert_eq!(player.run().start().values.get("gauges"), Some("false"));
}

#[test]
fn a_missing_picture_stops_a_viewer_but_not_a_saver() {
    let mut show = show("bugs", &[("picture", "gone.png")]);
    assert!(Player::new(show.clone(), None, &mut Nowhere).is_err());
    show.role = Role::Saver;
    assert_ne!(Player::new(show, None, &mut Nowhere).unwrap().draw().image, Image::new(320, 180));
}

#[test]
fn help_shows_every_setting_in_a_usual_terminal() {
    for scene in SCENES {
        let view = View::new(80, 48, raster::Quality::Coarse);
        let mut player =
            Player::new(Show { view, ..show(scene.name, &[]) }, None, &mut Nowhere).unwrap();
        press(&mut player, "?");
        let labels = &player.draw().labels.shown;
        for setting in scene.settings() {
            let label = labels.iter().find(|label| label.text == setting.key).unwrap();
            assert!(label.row < 24 && label.column as usize + setting.key.len() < 80, "{label:?}");
        }
    }
}

#[test]
fn a_saver_draws_the_original_cave_at_half_its_rate_unless_a_rate_is_chosen() {
    for (role, look, fps, expected) in [
        (Role::Saver, "original", "auto", 15),
        (Role::Saver, "original", "30", 30),
        (Role::Saver, "modern", "auto", 30),
        (Role::Viewer, "original", "auto", 30),
    ] {
        let show = Show { role, ..show("cave", &[("look", look), ("fps", fps)]) };
        let mut player = Player::new(show, None, &mut Nowhere).unwrap();
        let drawn = (0..30).filter(|_| {
            player.pass(Duration::from_secs(1) / 30, &mut Nowhere);
            let damage = &mut player.draw().damage;
            let has_changed = !damage.is_empty();
            damage.clear();
            has_changed
        });
        assert_eq!(drawn.count(), expected, "{role:?}, {look}, {fps}");
    }
}
