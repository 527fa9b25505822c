//! The climber's pictures, at a size where every detail is drawn.

use raster::{Frame, View, colour};
use stage::outside::Nowhere;
use stage::{Run, Start, Values, find_scene};

fn start(seed: u64, view: View, settings: &[(&str, &str)]) -> Run {
    let scene = find_scene("climber").unwrap();
    let (all, mut values) = (scene.settings(), Values::default());
    for (key, text) in settings {
        values.set(Values::find(&all, key).unwrap(), text).unwrap();
    }
    Run::new(scene, Start { seed, view, values }, false, &mut Nowhere).unwrap()
}

fn ticks(run: &mut Run, count: u32) {
    for _ in 0..count {
        run.step(&mut Nowhere);
        run.advance();
    }
}

#[test]
fn drawing_only_what_changed_equals_a_full_redraw_in_every_phase() {
    redraws_alike_in_every_phase(2, &[("height", "800"), ("speed", "3")]);
    redraws_alike_in_every_phase(2, &[("edition", "modern"), ("speed", "3")]);
}

fn redraws_alike_in_every_phase(seed: u64, settings: &[(&str, &str)]) {
    let mut phases = Vec::new();
    let mut run = start(seed, View::full(620, 600), settings);
    let mut frame = Frame::new(run.view());
    while run.scene().state(true)["crag"] == 0 {
        ticks(&mut run, 9);
        run.draw(&mut frame);
        let state = run.scene().state(true);
        let phase = (state["crag"].clone(), state["phase"].clone());
        if !phases.contains(&phase) {
            phases.push(phase);
            // Soon after, while the camera is likely to be still.
            ticks(&mut run, 2);
            run.draw(&mut frame);
            assert!(frame.image == run.picture().image, "tick {}", run.tick());
        }
    }
    assert_eq!(phases.len(), 7, "six phases and the next crag: {phases:?}");
}

#[test]
fn the_wide_shot_and_the_next_crag_each_dissolve_in_and_never_go_dark() {
    let settings = [("edition", "modern"), ("height", "300"), ("speed", "4"), ("sky", "#ffffff")];
    let mut run = start(1, View::full(480, 270), &settings);
    while run.scene().state(true)["phase"] != "top" {
        ticks(&mut run, 1);
    }
    let (mut frame, mut changing) = (run.picture(), Vec::new());
    let level = |pixel: &raster::Colour| i64::from(colour::channels(*pixel)[1]);
    for _ in 0..125 {
        let before = frame.image.clone();
        ticks(&mut run, 12);
        run.draw(&mut frame);
        let pixels = frame.image.pixels();
        let changes =
            pixels.iter().zip(before.pixels()).map(|(now, then)| (level(now) - level(then)).abs());
        let [change, light] = [changes.sum::<i64>(), pixels.iter().map(level).sum()]
            .map(|sum| sum as f32 / pixels.len() as f32);
        assert!(change < 8.0 && light > 80.0, "tick {}: {change}, {light}", run.tick());
        changing.push(change > 0.6);
        if change > 0.6 {
            assert!(frame.image == run.picture().image, "tick {}", run.tick());
        }
    }
    // A dissolve lasts 20 of these steps, and is slow at both ends.
    let dissolves =
        changing.split(|&changed| !changed).filter(|run| (10..=22).contains(&run.len()));
    assert_eq!(dissolves.count(), 2, "{changing:?}");
}

#[test]
fn clouds_drift_while_the_camera_rests() {
    let mut run = start(0, View::full(480, 270), &[("edition", "modern"), ("speed", "0.25")]);
    let before = run.picture().image;
    ticks(&mut run, 400);
    let after = run.picture().image;
    // Above the climber, and too many to be birds.
    let upper = 480 * 130;
    let changed = before.pixels()[..upper].iter().zip(after.pixels()).filter(|(a, b)| a != b);
    assert!((500..upper / 4).contains(&changed.count()));
}

#[test]
fn scenery_leaves_no_gap_at_any_height_in_any_shape_of_frame() {
    for (seed, [width, height]) in (0..).zip([[320, 180], [90, 300], [400, 40], [7, 500]]) {
        let settings = [("sky", "#ffffff"), ("gauges", "false"), ("height", "800"), ("speed", "3")];
        let mut run = start(seed, View::full(width, height), &settings);
        let mut frame = Frame::new(run.view());
        for _ in 0..8 {
            // Whatever is not painted stays black, which nothing is under a white sky.
            let whole = run.picture().image;
            assert!(!whole.pixels().contains(&colour::BLACK), "{width}x{height}, {}", run.tick());
            run.draw(&mut frame);
            assert_eq!(frame.image, whole);
            ticks(&mut run, 200);
        }
    }
}

#[test]
fn most_frames_change_little() {
    let mut run = start(0, View::full(480, 270), &[("edition", "modern")]);
    let mut frame = Frame::new(run.view());
    let mut shares = Vec::new();
    for _ in 0..600 {
        ticks(&mut run, 4);
        frame.damage.clear();
        run.draw(&mut frame);
        let changed: u32 = frame.damage.rects().map(|area| area.width() * area.height()).sum();
        shares.push(100 * changed / (480 * 270));
    }
    shares.sort_unstable();
    assert!(shares[500] <= 20, "{shares:?}");
}

#[test]
fn each_colour_setting_shows_and_changes_no_hash() {
    let view = View::full(320, 270);
    let magenta_pixels = |run: &mut Run| {
        let is_magenta = |&&pixel: &&raster::Colour| {
            let [red, green, blue] = colour::channels(pixel).map(u32::from);
            red > green + 50 && blue > green + 50
        };
        run.picture().image.pixels().iter().filter(is_magenta).count()
    };
    let mut plain = start(0, view, &[]);
    assert_eq!(magenta_pixels(&mut plain), 0);
    for key in "skin shirt upper_legs lower_legs shoes chalk_bag rope rock holds sky".split(' ') {
        let mut run = start(0, view, &[(key, "#ff00ff")]);
        assert!(magenta_pixels(&mut run) > 4, "{key}");
        assert_eq!(run.scene().hash(), plain.scene().hash(), "{key}");
    }
}

#[test]
fn a_brief_report_leaves_out_the_holds() {
    let run = start(0, View::full(64, 36), &[]);
    assert!(run.scene().events(false)[0]["holds"].as_array().unwrap().len() > 100);
    assert_eq!(run.scene().events(true)[0].to_string(), r#"{"kind":"crag","height":1200.0}"#);
}
