//! Recordings, written and read back.

use formats::recordings::{parse, to_text};
use raster::View;
use stage::outside::Nowhere;
use stage::{Error, Event, Key, Recording, Run, Start, Values};

fn key(name: &str) -> Event {
    Event::KeyDown(Key::new(name).unwrap())
}

fn pass(run: &mut Run, ticks: u64, cues: &[(u64, Event)]) {
    for tick in run.tick()..run.tick() + ticks {
        cues.iter().filter(|cue| cue.0 == tick).for_each(|cue| run.feed(cue.1.clone()));
        run.step(&mut Nowhere);
        run.advance();
    }
}

fn start(scene: &str, pairs: &[(&str, &str)]) -> Run {
    let (scene, mut values) = (stage::find_scene(scene).unwrap(), Values::default());
    for (key, text) in pairs {
        values.set(Values::find(&scene.settings(), key).unwrap(), text).unwrap();
    }
    Run::new(scene, Start { seed: 5, view: View::full(480, 270), values }, true, &mut Nowhere)
        .unwrap()
}

fn text_of(run: &Run) -> String {
    to_text(Recording::of(run).unwrap(), &str::to_owned).unwrap()
}

fn replay(text: &str) -> Result<Run, Error> {
    parse("r.ron", text, &str::to_owned)?.replay(&mut Nowhere, Run::advance)
}

fn walk() -> String {
    let mut run = start("cave", &[("length", "30"), ("pilot", "manual")]);
    pass(&mut run, 400, &[(250, key("w")), (320, Event::KeyUp(Key::new("w").unwrap()))]);
    text_of(&run)
}

#[test]
fn it_is_plain_ron_with_every_setting_and_what_reached_the_core() {
    let text = walk();
    assert!(ron::from_str::<ron::Value>(&text).is_ok());
    assert!(
        text.contains("inputs: [\n        (250, (forward: true)),\n        (320, ()),\n    ],"),
        "{text}"
    );
    for setting in stage::find_scene("cave").unwrap().settings() {
        assert!(text.contains(&format!("\"{}\": ", setting.key)), "{}", setting.key);
    }
    assert_eq!(text_of(&replay(&text).unwrap()), text);
}

#[test]
fn a_replay_that_parts_from_its_recording_says_at_which_tick() {
    for (from, to, words) in [
        ("(250, ", "(251, ", ["at tick 300 ", "agreed at tick 240"]),
        ("(320, ", "(390, ", ["at tick 360 ", "agreed at tick 300"]),
        ("seed: 5", "seed: 6", ["at tick 0 ", "hash"]),
        ("(forward: ", "(onward: ", ["at tick 250", "onward"]),
        ("(250, ", "(999, ", ["inputs", "320 comes after tick 999"]),
        ("\"length\"", "\"lenght\"", ["newer", "\"length\""]),
        ("size: (480, ", "size: (0, ", ["sides", "0x270"]),
        ("ticks: 400", "ticks: -400", ["line ", "out of bounds"]),
    ] {
        let message = replay(&walk().replace(from, to)).err().expect(to).to_string();
        assert!(words.iter().all(|word| message.contains(word)), "{message}");
    }
}

#[test]
fn a_setting_that_it_does_not_state_has_its_declared_default_in_any_edition() {
    let text = text_of(&start("climber", &[("edition", "original")]));
    let older = text.replace("\"feet\": \"heels\",", "");
    let feet = |text| {
        parse("r.ron", text, &str::to_owned).unwrap().start.values.get("feet").map(str::to_owned)
    };
    assert_eq!([feet(&text), feet(&older)], [Some("heels".into()), Some("toes".into())]);
}

#[test]
fn an_edit_is_stored_as_commands_and_goes_on_from_the_middle_of_a_drag() {
    let mut run = start("blitzman", &[("mode", "edit")]);
    let [x, y] = [0, 1]
        .map(|axis| run.scene().state(false)["screen_joints"][4][axis].as_f64().unwrap() as f32);
    let cues = [
        (1, key("f")),
        (2, Event::PointerMove(x, y)),
        (3, Event::PointerDown),
        (4, Event::PointerMove(x + 30.0, y)),
        (8, Event::PointerMove(x + 30.0, y - 40.0)),
        (9, Event::PointerUp),
    ];
    pass(&mut run, 6, &cues);
    let text = text_of(&run);
    assert!(!text.contains("Pointer") && text.to_lowercase().contains("aim("), "{text}");
    let mut loaded = replay(&text).unwrap();
    assert_eq!(loaded.picture().image, run.picture().image);
    [&mut run, &mut loaded].into_iter().for_each(|run| pass(run, 6, &cues));
    assert_eq!(text_of(&loaded), text_of(&run));
}

#[test]
fn texts_come_back_exactly() {
    let mut recording = Recording::of(&start("climber", &[])).unwrap();
    recording.texts.insert("figure".into(), "C:\\new\n\"“é”\t\r\0 // (".into());
    let text = to_text(recording.clone(), &str::to_owned).unwrap();
    let text = formats::text::decode(text.as_bytes(), "r.ron").unwrap();
    assert_eq!(parse("r.ron", &text, &str::to_owned).unwrap().texts, recording.texts);
}
