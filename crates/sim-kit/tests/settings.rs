//! Declared settings: description, parsing and checking.

use sim_kit::settings::{Colour, Edition, Kind, Settings, Source};

sim_kit::choices! {
    enum Feet {
        Toes = "toes",
        Heels = "heels",
    }
}

sim_kit::settings! {
    struct Sample {
        /// How many,
        /// at most.
        #[label("Most bugs" in "bugs", first)]
        count: u32 = 3, 1..=10_000 => { Original: 1, Modern: 9 };
        /// How fast.
        #[label("Pace")]
        speed: Option<f32> = None, 0.0..=2.0;
        /// Whether shown.
        shown: bool = true;
        /// What stands.
        feet: Feet = Feet::Toes => { Original: Feet::Heels };
        /// A shirt.
        shirt: Colour = Colour(0xd94f30);
        /// A figure.
        figure: Source = Source("man".into()), &["man", "horse"];
    }
    content {
        /// Not a setting.
        data: Vec<u8> = vec![1];
    }
}

#[test]
fn a_declaration_gives_keys_help_ranges_and_defaults() {
    let all = Sample::describe();
    let defaults: Vec<_> = all.iter().map(|s| format!("{}={}", s.key, s.default)).collect();
    assert_eq!(
        defaults.join(" "),
        "count=3 speed=auto shown=true feet=toes shirt=#d94f30 figure=man"
    );
    assert_eq!(all[0].about, "How many, at most.");
    assert_eq!(all[0].kind, Kind::Whole { min: 1, max: 10_000 });
    assert_eq!(Sample::default().data, [1]);
}

#[test]
fn a_label_is_declared_or_made_from_the_key() {
    let all = Sample::describe();
    let shown: Vec<_> = all[..3].iter().map(|it| (&*it.label, it.unit, it.is_first)).collect();
    assert_eq!(shown, [("Most bugs", "bugs", true), ("Pace", "", false), ("Shown", "", false)]);
}

#[test]
fn values_are_read_as_people_type_them() {
    let mut sample = Sample::default();
    for (key, text) in [
        ("count", " 1_000.0 "),
        ("speed", "1"),
        ("shown", "OFF"),
        ("feet", "Heels"),
        ("shirt", "#F80"),
        ("figure", "HORSE"),
    ] {
        sample.set(key, text).unwrap();
    }
    assert_eq!((sample.count, sample.speed, sample.shown), (1000, Some(1.0), false));
    assert_eq!((sample.feet, sample.shirt), (Feet::Heels, Colour(0xff8800)));
    assert_eq!(sample.figure.0, "horse");
    sample.set("speed", "Auto").unwrap();
    assert_eq!(sample.speed, None);
}

#[test]
fn a_wrong_value_is_told_what_would_be_right() {
    let error = |key, text| Sample::default().set(key, text).unwrap_err().to_string();
    assert_eq!(
        error("count", "2.5"),
        "count: expected a whole number from 1 to 10000, but got \"2.5\""
    );
    assert!(error("speed", "NaN").contains("from 0 to 2, or auto"));
    assert!(error("count", "auto").contains("whole number"));
    assert!(error("feet", "hands").contains("one of toes, heels"));
    assert!(error("shirt", "#+12345").contains("colour"));
    assert!(error("data", "1").contains("no such setting"));
}

#[test]
fn check_finds_a_field_that_was_assigned_out_of_range() {
    let mut sample = Sample::default();
    assert_eq!(sample.check(), Ok(()));
    sample.speed = Some(f32::INFINITY);
    assert_eq!(sample.check().unwrap_err().key, "speed");
}

#[test]
fn an_edition_changes_only_the_defaults_that_it_declares() {
    let count = &Sample::describe()[0];
    for (edition, expected, feet) in [
        (Edition::Original, 1, Feet::Heels),
        (Edition::Standard, 3, Feet::Toes),
        (Edition::Modern, 9, Feet::Toes),
    ] {
        let sample = Sample::of_edition(edition);
        assert_eq!((sample.count, sample.feet, sample.shown), (expected, feet, true));
        assert_eq!(count.default_in(edition), expected.to_string());
    }
}
