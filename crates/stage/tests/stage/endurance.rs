//! Scenes that are left running.

use std::time::Duration;

use allocation_counter::measure;
use raster::{Colour, Frame, Quality, View, colour};
use stage::Role;
use stage::outside::Nowhere;
use stage::{Player, Preferences, Run, SCENES, SceneInfo, Show, Start, TICKS_PER_SECOND, Values};

const MINUTE: u64 = 60 * TICKS_PER_SECOND as u64;

fn start(scene: &'static SceneInfo) -> (Run, Frame) {
    let start = Start { seed: 24, view: View::full(160, 90), values: Values::default() };
    let frame = Frame::new(start.view);
    (Run::new(scene, start, false, &mut Nowhere).unwrap(), frame)
}

fn pass(run: &mut Run, ticks: u64) {
    for _ in 0..ticks {
        run.step(&mut Nowhere);
        run.advance();
    }
}

#[test]
fn a_steady_step_allocates_nothing() {
    for &scene in SCENES {
        let (mut run, _) = start(scene);
        pass(&mut run, 600);
        let allocates = |_: &u64| measure(|| run.step(&mut Nowhere)).count_total > 0;
        // A list may still grow to a new high now and then.
        let ticks = (0..600).filter(allocates).count();
        assert!(ticks <= 2, "{} allocated in {ticks} ticks", scene.name);
    }
}

/// Plays a scene as a saver does, for `warm_up` frames and then for `count` more. Returns how many
/// of those allocated, in a step or in the drawing.
fn allocating_frames(
    scene: &SceneInfo,
    edition: &str,
    view: View,
    warm_up: usize,
    count: usize,
) -> usize {
    let mut preferences = Preferences::default();
    preferences.set_playlist([scene.name]).unwrap();
    // With a chosen rate, no scene leaves a frame out.
    for (key, text) in [("edition", edition), ("fps", "30")] {
        let (setting, values) = preferences.resolve(key).unwrap();
        values.set(&setting, text).unwrap();
    }
    let show = Show { preferences, seed: 24, view, role: Role::Saver, fps: 30, record: false };
    let mut player = Player::new(show, None, &mut Nowhere).unwrap();
    let mut next_frame = || {
        player.pass(Duration::from_secs(1) / 30, &mut Nowhere);
        player.draw().damage.clear();
    };
    (0..warm_up).for_each(|_| next_frame());
    (0..count).filter(|_| measure(&mut next_frame).count_total > 0).count()
}

/// With default settings, at least 99 frames in 100 allocate nothing at all. The others do one-off
/// work: new scenery comes into view, or a list grows to a new high.
#[test]
fn a_steady_frame_allocates_nothing() {
    // Allocations are counted for one thread, so all work has to be on it.
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for (&scene, edition) in SCENES.iter().flat_map(|it| [(it, "modern"), (it, "original")]) {
        for view in [View::new(640, 360, Quality::Medium), View::new(200, 100, Quality::Coarse)] {
            let frames = one_thread.install(|| allocating_frames(scene, edition, view, 60, 600));
            println!("{}: {frames}", scene.name);
            assert!(frames <= 6, "{} allocated in {frames} frames of {view:?}", scene.name);
        }
    }
}

#[test]
#[ignore = "takes minutes"]
fn a_day_passes_with_flat_memory_no_stall_no_nan_and_no_pixel_left_lit() {
    for &scene in SCENES {
        let (mut run, mut frame) = start(scene);
        let mut held = 0;
        let mut highs = [0; 24];
        for (hour, high) in highs.iter_mut().enumerate() {
            let what = format!("{} in hour {hour}", scene.name);
            let mut unchanged = frame.image.clone();
            for _ in 0..60 {
                let before = frame.image.clone();
                let minute = measure(|| {
                    pass(&mut run, MINUTE);
                    run.draw(&mut frame);
                });
                held += minute.bytes_current;
                *high = held.max(*high);
                assert_ne!(frame.image, before, "the picture stood still: {what}");
                // JSON writes a NaN as null. The only nulls that are meant are limbs with no grip.
                let mut state = run.scene().state(false);
                state.as_object_mut().unwrap().remove("grips");
                assert!(!state.to_string().contains("null"), "{what}: {state}");
                let pairs = unchanged.pixels_mut().iter_mut().zip(frame.image.pixels());
                pairs.filter(|(then, now)| then != now).for_each(|(then, _)| *then = colour::BLACK);
            }
            let is_bright =
                |&&pixel: &&Colour| colour::channels(pixel).iter().any(|&part| part > 96);
            assert_eq!(
                unchanged.pixels().iter().filter(is_bright).count(),
                0,
                "pixels stayed lit: {what}"
            );
        }
        let [morning, evening] =
            [&highs[..12], &highs[12..]].map(|half| *half.iter().max().unwrap());
        println!("{}: at most {morning} bytes held, then {evening}", scene.name);
        assert!(evening <= morning + morning / 4 + 4096, "{}: {highs:?}", scene.name);
    }
}
