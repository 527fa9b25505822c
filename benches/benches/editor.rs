//! A move of the pointer during a drag in the studio, with its step and its draw, at 1920x1080.
//! The animation has 8 figures of 100 segments, and 1,000 frames. For comparison, there is the
//! same drag on BlitzMan alone, in each editor.

use criterion::Criterion;
use raster::View;
use sim_kit::Rng;
use skeleton_tree::{Actor, Animation, Keyframe, Pose, Segment};
use stage::outside::{FigureSource, Figures, Found, Models, Outside, Pictures, Routes, Sound};
use stage::{Error, Event, Key, Run, Start, Values};

/// A world whose every file is the crowd.
struct Crowd;

impl Figures for Crowd {
    fn begin_editing(&mut self, _: FigureSource<'_>) -> Result<Found, Error> {
        // Nine limbs of eleven segments, which are posed differently in every frame.
        let parent =
            |index: usize| index.checked_sub(1).map(|it| if it % 11 == 0 { 0 } else { it });
        let actor =
            Actor::new((0..100).map(|index| Segment::new(parent(index), 20.0, "")).collect());
        let mut rng = Rng::new(1, 0);
        let mut pose = |place: usize| {
            let rest = |index: usize| if index % 11 == 1 { (index / 11 * 28) as f32 } else { 0.0 };
            let angles = (0..100).map(|index| rest(index) + rng.between(-12.0, 12.0));
            Pose::new(angles.collect(), [place % 4, place / 4].map(|at| 300.0 * at as f32))
        };
        let frames = (0..1000).map(|_| Keyframe::new((0..8).map(&mut pose).collect())).collect();
        let figure = Animation::new(vec![actor; 8], frames, 120.0, None).map_err(Error::input)?;
        Ok(Found { figure: Some(figure), unsaved: None })
    }
}

impl Models for Crowd {}
impl Outside for Crowd {}
impl Pictures for Crowd {}
impl Routes for Crowd {}
impl Sound for Crowd {}

/// The editor with a tool in hand and a joint held, and where that is.
fn holding(editor: &str, figure: &str, tool: &str) -> (Run, [f32; 2]) {
    let scene = stage::find_scene("blitzman").expect("the scene is listed");
    let (settings, mut values) = (scene.settings(), Values::default());
    for (key, value) in [("mode", "edit"), ("editor", editor), ("figure", figure)] {
        let setting = Values::find(&settings, key).expect("the setting exists");
        values.set(setting, value).expect("the value is right");
    }
    let start = Start { seed: 1, view: View::full(1920, 1080), values };
    let mut run =
        Run::new(scene, start, false, &mut Crowd).expect("the crowd is within the limits");
    let joint = run.scene().state(false)["screen_joints"][11].clone();
    let [x, y] = serde_json::from_value(joint).expect("the joint is reported");
    let key = Key::new(tool).expect("the key exists");
    for event in [Event::KeyDown(key), Event::PointerMove(x, y), Event::PointerDown] {
        run.feed(event);
    }
    run.step(&mut Crowd);
    (run, [x, y])
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("editor");
    group.sample_size(10);
    for (name, editor, figure, tool) in [
        ("pose", "studio", "crowd.ron", "p"),
        ("move", "studio", "crowd.ron", "m"),
        ("stretch", "studio", "crowd.ron", "e"),
        ("draw", "studio", "crowd.ron", "d"),
        ("place", "studio", "crowd.ron", "l"),
        ("one figure", "studio", "man", "p"),
        ("one figure, classic", "classic", "man", "f"),
    ] {
        let (mut run, [x, y]) = holding(editor, figure, tool);
        let mut frame = run.picture();
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                let along = 10.0 + (run.tick() % 60) as f32;
                run.feed(Event::PointerMove(x - along, y - along));
                run.step(&mut Crowd);
                run.draw(&mut frame);
                frame.damage.clear();
            });
        });
    }
    group.finish();
    criterion.final_summary();
}
