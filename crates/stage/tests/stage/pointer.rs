//! Playing with the bugs and the fish, as a person does in a window.

use raster::View;
use stage::outside::Nowhere;
use stage::{Event, Run, Start, Values};

fn start(scene: &str, settings: &[(&str, &str)]) -> Run {
    let (info, mut values) =
        (stage::SCENES.iter().find(|it| it.name == scene).unwrap(), Values::default());
    for (key, text) in settings {
        values.set(Values::find(&info.settings(), key).unwrap(), text).unwrap();
    }
    Run::new(info, Start { seed: 1, view: View::full(640, 360), values }, false, &mut Nowhere)
        .unwrap()
}

fn act(run: &mut Run, events: &[Event], ticks: u32) {
    events.iter().for_each(|event| run.feed(event.clone()));
    (0..ticks).for_each(|_| run.step(&mut Nowhere));
}

const PRESS: [Event; 2] = [Event::PointerMove(160.0, 90.0), Event::PointerDown];

#[test]
fn the_standard_edition_ignores_the_pointer() {
    for scene in ["bugs", "escapist"] {
        let [mut pressed, mut left_alone] = [(); 2].map(|()| start(scene, &[]));
        act(&mut pressed, &PRESS, 60);
        act(&mut left_alone, &[], 60);
        assert!(
            pressed.scene().hash() == left_alone.scene().hash() && !pressed.scene().uses_pointer()
        );
    }
}

#[test]
fn a_click_feeds_the_fish_there_and_a_hold_leads_one() {
    let mut run = start("escapist", &[("edition", "modern")]);
    act(&mut run, &PRESS, 5);
    act(&mut run, &[Event::PointerUp], 1);
    let state = run.scene().state(false);
    let crumb = |axis: usize| state["food"][0][axis].as_f64().unwrap();
    assert!(
        (crumb(0) - 320.0).abs() < 35.0
            && (crumb(1) - 180.0).abs() < 35.0
            && state["play"].is_null()
    );

    let mut run = start("escapist", &[("edition", "modern")]);
    act(&mut run, &PRESS, 45);
    assert!(run.scene().is_attended());
    act(&mut run, &[Event::PointerUp], 1);
    let state = run.scene().state(false);
    assert!(
        state["play"]["ticks"] == 30 && state["play"]["is_over"] == true && state["food"].is_null()
    );
}

#[test]
fn a_drag_gives_the_bugs_food_back() {
    let settings =
        [("edition", "modern"), ("speed", "2"), ("start_bugs", "200"), ("eat_all", "on")];
    let mut run = start("bugs", &settings);
    let eaten = |run: &Run| run.scene().state(true)["eaten_fraction"].as_f64().unwrap();
    act(&mut run, &[], 600);
    let before = eaten(&run);
    act(&mut run, &PRESS, 1);
    act(&mut run, &[Event::PointerMove(480.0, 90.0)], 1);
    // The band is half as wide as the picture, and 8% as high.
    assert!((0.03..0.05).contains(&(before - eaten(&run))), "{before}, {}", eaten(&run));
}

#[test]
fn a_chosen_value_beats_the_preset_which_beats_the_edition() {
    let run = start("bugs", &[("edition", "original"), ("preset", "evolution"), ("cull", "on")]);
    let value = |key| run.start().values.get(key).unwrap();
    assert_eq!([value("cull"), value("sustenance"), value("eat_all")], ["true", "20", "true"]);
}
