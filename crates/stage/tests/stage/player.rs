//! Time, the viewer's keys and the playlist.

use std::time::Duration;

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

#[test]
fn a_playlist_moves_on_through_black_and_a_single_scene_stays() {
    let (mut listed, mut single) =
        (play("bugs,bugs", &[("cycle", "0.01")]), play("bugs", &[("cycle", "0.01")]));
    while listed.run().start().seed == 5 {
        listed.pass(Duration::from_secs(1) / 60, &mut Nowhere);
        assert!(listed.run().tick() < 100);
    }
    assert_eq!(listed.draw().image, Image::new(320, 180));
    pass_frames(&mut single, 100);
    assert_eq!(single.run().tick(), 200);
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
