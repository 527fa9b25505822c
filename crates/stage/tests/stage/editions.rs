//! Which defaults a run gets.

use raster::View;
use stage::outside::Nowhere;
use stage::{Edition, Player, Preferences, Role, Run, SCENES, SceneInfo, Show, Start};

fn chosen(pairs: &[(&str, &str)]) -> Preferences {
    let mut preferences = Preferences::default();
    for (key, text) in pairs {
        let (setting, values) = preferences.resolve(key).unwrap();
        values.set(&setting, text).unwrap();
    }
    preferences
}

fn start(scene: &'static SceneInfo, pairs: &[(&str, &str)]) -> Run {
    let values = chosen(pairs).values_in_edition(scene, Edition::Standard);
    Run::new(scene, Start { seed: 1, view: View::full(64, 36), values }, false, &mut Nowhere)
        .unwrap()
}

fn hash_after_a_second(mut run: Run) -> u64 {
    (0..60).for_each(|_| run.step(&mut Nowhere));
    run.scene().hash()
}

#[test]
fn a_value_wins_over_the_scenes_edition_and_that_over_the_general_one() {
    let climber = stage::find_scene("climber").unwrap();
    for (pairs, feet) in [
        (&[][..], "toes"),
        (&[("edition", "Original")], "heels"),
        (&[("edition", "original"), ("climber.edition", "auto")], "heels"),
        (&[("edition", "original"), ("climber.edition", "standard")], "toes"),
        (&[("edition", "original"), ("climber.feet", "toes")], "toes"),
        (&[("cave.edition", "original")], "toes"),
    ] {
        let run = start(climber, pairs);
        assert_eq!(run.start().values.get("feet"), Some(feet), "{pairs:?}");
        let joints = &run.scene().state(true)["joints"];
        assert_eq!(joints["left_heel"][1] == 0.0, feet == "heels", "{pairs:?}");
    }
}

#[test]
fn people_are_shown_the_modern_edition() {
    let (preferences, view) = (Preferences::default(), View::full(64, 36));
    let show = Show { preferences, seed: 1, view, role: Role::Viewer, fps: 30, record: false };
    let player = Player::new(show, None, &mut Nowhere).unwrap();
    assert_eq!(player.run().start().values.get("edition"), Some("modern"));
}

#[test]
fn any_look_draws_any_edition_and_changes_no_hash() {
    for (&scene, edition) in
        SCENES.iter().flat_map(|it| ["original", "standard", "modern"].map(|name| (it, name)))
    {
        let key = format!("{}.look", scene.name);
        let hashes = ["auto", "original", "modern"].map(|look| {
            let run = start(scene, &[("edition", edition), (&key, look)]);
            assert_eq!(run.picture().image.size(), [64, 36]);
            hash_after_a_second(run)
        });
        assert_eq!(hashes, [hashes[0]; 3], "{} in {edition}", scene.name);
    }
}

/// The escapist's preset fills in what is `auto`, so it wins over an edition only if that leaves those alone.
#[test]
fn no_edition_sets_what_a_preset_does() {
    for setting in SCENES.iter().find(|scene| scene.name == "escapist").unwrap().settings() {
        assert!(!setting.auto || setting.editions.is_empty(), "{}", setting.key);
    }
}
