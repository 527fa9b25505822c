use crate::TestHome;

const INPUTS: &str = r#"[(3, KeyDown("w")), (20, PointerMove(40.5, 30)), (21, PointerDown),
    (30, Resize(120, 100)), (45, KeyUp("w")), (70, KeyDown("f5")), (71, KeyDown("\""))]"#;

#[test]
fn every_scene_goes_on_from_a_recording_as_if_it_had_never_stopped() {
    for scene in stage::SCENES.iter().map(|scene| scene.name) {
        let home = TestHome::new();
        home.write("in.ron", INPUTS);
        let run = format!("run {scene} --seed 9 --size 160x90 --input in.ron");
        let whole = home.report(&format!("{run} --ticks 100 --png whole.png"));
        home.report(&format!("{run} --ticks 60 --save first.ron"));
        let rest = "--load first.ron --input in.ron --ticks 40 --png rest.png --save second.ron";
        assert_eq!(home.report(&format!("run {scene} {rest}")), whole);
        assert_eq!(home.read("rest.png"), home.read("whole.png"), "{scene}");
        assert_eq!(home.report("run --load second.ron --ticks 0"), whole);
    }
}

#[test]
fn a_recording_moves_with_its_files_and_says_when_one_has_changed_or_gone() {
    let home = TestHome::new();
    home.paint("a/café.png", [9, 90, 200]);
    let saved = home.report("run bugs --size 40x30 --set picture=a/café.png --save a/run.ron");
    std::fs::rename(home.path("a"), home.path("b")).unwrap();
    let load = "run bugs --load b/run.ron --ticks 0";
    assert_eq!(home.report(load), saved);
    home.paint("b/café.png", [9, 90, 201]);
    home.refuses(load, &["café.png", "changed"]);
    std::fs::remove_file(home.path("b/café.png")).unwrap();
    home.refuses(load, &["café.png", "missing"]);
}

#[test]
fn a_recording_that_cannot_be_trusted_says_why() {
    let home = TestHome::new();
    home.report("run bugs --size 40x30 --seed 4 --save run.ron");
    home.refuses("run bugs --load run.ron --seed 5", &["seed 4"]);
    home.refuses("run bugs --load run.ron --set red=5", &["red=100"]);
    home.refuses("run bugs --load run.ron --coarse", &["--coarse"]);
    home.write("s.ron", "(bugs: (red: 5))");
    home.refuses("run bugs --load run.ron --config s.ron", &["red=100", "--config"]);
    home.report("run bugs --load run.ron --config s.ron --set red=100 --ticks 0");
    let text = String::from_utf8(home.read("run.ron")).unwrap();
    for (from, to, words) in [
        ("seed: 4", "seed: 5", &["hash", "tick 0"][..]),
        ("version: 2", "version: 3, extra: []", &["newer", "line 2"]),
        ("seed: 4", "sede: 4", &["`seed`", "line 5"]),
    ] {
        home.write("edited.ron", text.replace(from, to));
        home.refuses("run --load edited.ron", words);
    }
    home.write(
        "old.ron",
        text.replace("rules: ", "rules: 0, // was ").replace("seed: 4", "seed: 5"),
    );
    let output = home.output("run --load old.ron");
    assert!(
        output.status.success() && String::from_utf8_lossy(&output.stderr).contains("may differ")
    );
}

#[test]
fn a_recording_keeps_its_rules_and_takes_any_look() {
    let home = TestHome::new();
    let saved = home.report("run climber --size 40x30 --set edition=original --save run.ron");
    let load = |more| format!("run climber --load run.ron --ticks 0 {more}");
    home.refuses(&load("--set edition=modern"), &["edition=original"]);
    home.refuses(&load("--set feet=toes"), &["feet=heels"]);
    for agreeing in ["--set feet=heels", "--set edition=original --set look=modern"] {
        assert_eq!(home.report(&load(agreeing)), saved);
    }
}

#[test]
fn a_replay_that_parts_from_its_recording_says_where() {
    let home = TestHome::new();
    home.write("in.ron", r#"[(300, KeyDown("w")), (400, KeyUp("w"))]"#);
    home.report("run cave --size 40x30 --input in.ron --ticks 600 --save run.ron");
    let text = String::from_utf8(home.read("run.ron")).unwrap();
    home.write("edited.ron", text.replace("(400, ", "(430, "));
    home.refuses("run --load edited.ron", &["at tick 420", "agreed at tick 360"]);

    home.write("early.ron", r#"[(5, KeyDown("w"))]"#);
    home.refuses("run --load run.ron --input early.ron", &["tick 5"]);
}

#[test]
fn an_edition_on_the_command_line_overrides_a_scenes_own_in_the_file() {
    let home = TestHome::new();
    home.write("s.ron", "(climber: (edition: original))");
    let hash = |more| home.report(&format!("run climber --ticks 200 {more}"))["hash"].clone();
    assert_eq!(hash("--config s.ron"), hash("--set edition=original"));
    assert_eq!(hash("--config s.ron --set edition=standard"), hash("--brief"));
    assert_ne!(hash("--config s.ron"), hash("--brief"));
}
