use serde_json::json;

use crate::TestHome;

#[test]
fn list_describes_every_setting() {
    let list = TestHome::new().report("list");
    assert_eq!(list.as_array().unwrap().len(), stage::SCENES.len());
    let settings = list[0]["settings"].as_array().unwrap();
    let setting = |key: &str| settings.iter().find(|setting| setting["key"] == key).unwrap();
    assert_eq!([&setting("red")["default"], &setting("red")["max"]], [100, 200]);
    assert_eq!(setting("sustenance")["default"], "auto");
    assert_eq!(setting("after")["choices"], json!(["restart", "blank"]));
}

#[test]
fn a_trace_reports_each_tick_once_and_each_event_once() {
    let home = TestHome::new();
    let run = "run bugs --size 160x90 --set speed=0 --set start_bugs=50 --set max_bugs=50";
    let ticks = |more: &str| -> Vec<_> {
        home.reports(&format!("{run} {more}")).iter().map(|report| report["tick"].clone()).collect()
    };
    assert_eq!(ticks("--ticks 10 --trace 4"), [0, 4, 8, 10]);
    assert_eq!(ticks("--ticks 8 --trace 4"), [0, 4, 8]);
    assert_eq!(ticks("--ticks 0 --trace 4"), [0]);
    let reports = home.reports(&format!("{run} --ticks 1000 --trace 900"));
    let events: Vec<_> = reports.iter().map(|report| report["events"].clone()).collect();
    let cull = json!([{"tick": 900, "kind": "cull", "before": 50, "killed": 10}]);
    assert_eq!(events, [json!([]), cull, json!([])]);
}

#[test]
fn drawing_threads_and_looks_change_neither_hash_nor_frame() {
    let home = TestHome::new();
    let run = "run bugs --size 160x90 --seed 18446744073709551615 --ticks 200";
    let plain = home.report(&format!("{run} --png a.png"));
    assert_eq!(plain["seed"], u64::MAX);
    assert_eq!(home.report(&format!("{run} --png b.png --draw --threads 3")), plain);
    assert_eq!(home.read("a.png"), home.read("b.png"));
    assert_eq!(home.report(&format!("{run} --set show_dead=off --set chart=on")), plain);
    let timed = home.report(&format!("{run} --time"));
    assert!(timed["step_seconds"].as_f64().unwrap() > 0.0 && timed["draw_seconds"] == 0.0);
}

#[test]
fn with_nothing_shown_the_frame_is_what_is_left_of_the_picture() {
    let home = TestHome::new();
    let picture =
        image::RgbImage::from_fn(64, 48, |x, y| image::Rgb([x as u8 * 4, y as u8 * 5, 200]));
    picture.save(home.path("in.png")).unwrap();
    let hidden = "--set show_bugs=no --set show_babies=no --set show_dead=no --set cell=1";
    let report =
        home.report(&format!("run bugs --size 64x48 --set picture=in.png {hidden} --png out.png"));
    let left = image::open(home.path("out.png")).unwrap().into_rgb8();
    let eaten = picture.pixels().zip(left.pixels()).filter(|(before, after)| before != after);
    let calories = eaten.map(|(before, after)| {
        assert_eq!(after.0, [0; 3]);
        before.0.into_iter().map(u64::from).sum::<u64>()
    });
    assert_eq!(report["state"]["calories_eaten"], calories.sum::<u64>());
    assert_ne!(report["state"]["calories_eaten"], 0);
}

#[test]
fn a_folder_gives_its_readable_pictures_in_turn() {
    let home = TestHome::new();
    home.paint("my pictures/a.png", [200, 0, 0]);
    home.write("my pictures/b.png", "not a picture");
    home.paint("my pictures/c.bmp", [0, 100, 0]);
    home.write(
        "here/settings.ron",
        r#"(bugs: (picture: "..\my pictures", speed: 1, max_bugs: 1))"#,
    );
    let run =
        "run bugs --size 8x6 --config here/settings.ron --set sustenance=0 --ticks 4000 --trace 1";
    let mut first_meals = home.reports(run);
    first_meals.retain(|report| report["state"]["moves"] == 1);
    let first_meals: Vec<_> =
        first_meals.iter().map(|r| r["state"]["calories_eaten"].clone()).collect();
    assert_eq!(first_meals[..4], [200, 100, 200, 100]);
    let warnings = String::from_utf8(home.output(run).stderr).unwrap();
    assert!(warnings.contains("b.png") && warnings.lines().count() == 1, "{warnings}");
}

#[test]
fn a_resize_rescales_the_picture_and_the_round_goes_on() {
    let home = TestHome::new();
    home.write("in.ron", "[(100, Resize(1, 1)), (120, Resize(300, 200))]");
    let resized = home.report("run bugs --size 160x90 --input in.ron --png out.png");
    assert_eq!(resized, home.report("run bugs --size 160x90"));
    assert_eq!(image::image_dimensions(home.path("out.png")).unwrap(), (300, 200));
}
