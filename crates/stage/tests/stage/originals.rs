//! The original edition, as a person sees it.

use std::collections::BTreeSet;

use raster::{Colour, Frame, Image, View, colour};
use stage::outside::Nowhere;
use stage::{Run, SCENES, Start, Values};

fn start(scene: &str, seed: u64, [width, height]: [u32; 2], settings: &str) -> Run {
    let (scene, mut values) = (stage::find_scene(scene).unwrap(), Values::default());
    let pairs = settings.split_whitespace().map(|pair| pair.split_once('=').unwrap());
    for (key, text) in [("edition", "original")].into_iter().chain(pairs) {
        values.set(Values::find(&scene.settings(), key).unwrap(), text).unwrap();
    }
    let start = Start { seed, view: View::full(width, height), values };
    Run::new(scene, start, false, &mut Nowhere).unwrap()
}

fn after(mut run: Run, ticks: u32) -> Run {
    pass(&mut run, ticks);
    run
}

fn pass(run: &mut Run, ticks: u32) {
    for _ in 0..ticks {
        run.step(&mut Nowhere);
        run.advance();
    }
}

fn colours(image: &Image) -> BTreeSet<Colour> {
    image.pixels().iter().copied().collect()
}

#[test]
fn a_bug_is_a_pixel_of_a_screen_about_640_across() {
    for (size, cells) in [
        ([1280, 720], [640, 360]),
        ([1920, 1080], [640, 360]),
        ([768, 1366], [384, 683]),
        ([200, 100], [200, 100]),
    ] {
        assert_eq!(
            start("bugs", 1, size, "").scene().state(true)["size"],
            serde_json::json!(cells)
        );
    }
}

#[test]
fn tens_to_hundreds_of_bugs_are_born_in_the_first_second() {
    for seed in 0..18 {
        let run = start("bugs", seed, [640, 360], "");
        assert_eq!(run.scene().state(true)["sustenance"], 64);
        let born = after(run, 60).scene().state(true)["born"].as_u64().unwrap();
        assert!((10..1000).contains(&born), "{born} with seed {seed}");
    }
}

#[test]
fn births_and_deaths_can_show_as_pure_green_and_red() {
    let shown =
        |settings| colours(&after(start("bugs", 1, [320, 180], settings), 300).picture().image);
    let (plain, marked) =
        (shown("picture=hills"), shown("picture=hills show_babies=on show_dead=on"));
    assert!(marked.difference(&plain).eq(&colour::hexes([0x00_ff00, 0xff_0000])));
}

#[test]
fn old_screens_have_large_square_pixels_and_few_colours() {
    for (scene, pixel, most_colours) in
        [("climber", 2, 24), ("blitzman", 4, 5), ("cave", 3, usize::MAX)]
    {
        for size @ [width, height] in [[1920, 1080], [1081, 1921]] {
            let image = after(start(scene, 1, size, ""), 500).picture().image;
            let corner = |x: u32, y: u32| {
                image.row((y / pixel * pixel) as usize)[(x / pixel * pixel) as usize]
            };
            assert!(image == Image::from_fn(width, height, corner), "{scene} at {size:?}");
            assert!(colours(&image).len() <= most_colours, "{scene}: {:?}", colours(&image));
        }
    }
}

#[test]
fn each_of_the_climbers_colours_shows() {
    let magenta = colour::hex(0xff_00ff);
    for key in [
        "skin",
        "shirt",
        "upper_legs",
        "lower_legs",
        "shoes",
        "chalk_bag",
        "rope",
        "rock",
        "holds",
        "sky",
    ] {
        let picture = start("climber", 1, [640, 360], &format!("roped=on {key}=#f0f")).picture();
        assert!(colours(&picture.image).contains(&magenta), "{key}");
    }
}

#[test]
fn blitzman_costs_nothing_between_two_frames() {
    let mut run = start("blitzman", 1, [640, 360], "");
    let mut frame = run.picture();
    let changes = (0..600).filter(|_| {
        frame.damage.clear();
        pass(&mut run, 1);
        run.draw(&mut frame);
        !frame.damage.is_empty()
    });
    assert_eq!(changes.count(), 20);
}

#[test]
#[ignore = "runs each original for three hours"]
fn no_original_leaves_a_pixel_lit_for_an_hour() {
    // A figure with one frame never moves.
    let still = ("blitzman", "figure=horse");
    for (scene, settings) in SCENES.iter().map(|scene| (scene.name, "")).chain([still]) {
        let mut run = start(scene, 24, [320, 180], settings);
        let mut frame: Frame = run.picture();
        for hour in 0..3 {
            let mut unchanged = frame.image.clone();
            for _ in 0..60 {
                pass(&mut run, 3600);
                run.draw(&mut frame);
                let pairs = unchanged.pixels_mut().iter_mut().zip(frame.image.pixels());
                pairs.filter(|(then, now)| then != now).for_each(|(then, _)| *then = colour::BLACK);
            }
            let brightest = unchanged.pixels().iter().flat_map(|&it| colour::channels(it)).max();
            assert!(brightest <= Some(48), "{scene} in hour {hour}: {brightest:?}");
        }
    }
}
