//! `export-figure`, read back with other people's decoders.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::{AnimationDecoder, Frame, RgbaImage};
use serde_json::{Value, json};

use crate::TestHome;

/// A black ball, 20 across, goes 60 to the right and back at an even pace, in 4/3 of a second.
const BALL: &str = r##"(version: 2, tempo: 90,
    figures: [(segments: [(length: -10, filled: true, colour: "#000000")])],
    frames: [
        (easing: linear, poses: [(shift: (0, 0), angles: [0])]),
        (easing: linear, poses: [(shift: (60, 0), angles: [0])]),
    ])"##;

/// Two pixels to a unit, and a clear one on each side.
const SIZE: (u32, u32) = (162, 42);

fn export(options: &str) -> TestHome {
    let home = TestHome::new();
    home.write("ball.ron", BALL);
    assert!(home.reports(&format!("export-figure ball.ron {options}")).is_empty());
    home
}

fn gif(bytes: Vec<u8>) -> Vec<Frame> {
    GifDecoder::new(Cursor::new(bytes)).unwrap().into_frames().collect_frames().unwrap()
}

fn apng(bytes: Vec<u8>) -> Vec<Frame> {
    let decoder = PngDecoder::new(Cursor::new(bytes)).unwrap().apng().unwrap();
    decoder.into_frames().collect_frames().unwrap()
}

fn milliseconds(frame: &Frame) -> u32 {
    let (over, under) = frame.delay().numer_denom_ms();
    over / under
}

/// Checks that the ball is where it should be in each picture, and that nothing else is.
fn shows_one_loop<'a>(pictures: impl ExactSizeIterator<Item = &'a RgbaImage>) {
    let count = pictures.len() as f32;
    for (index, picture) in pictures.enumerate() {
        assert_eq!(picture.dimensions(), SIZE);
        let centre = 21.0 + 120.0 * (1.0 - (1.0 - 2.0 * index as f32 / count).abs());
        for (x, y, pixel) in picture.enumerate_pixels() {
            let (across, down) = (x as f32 + 0.5 - centre, y as f32 + 0.5 - 21.0);
            match (across * across + down * down).sqrt() {
                ..19.4 => assert_eq!(pixel.0, [0, 0, 0, 255], "picture {index}"),
                20.6.. => assert_eq!(pixel[3], 0, "picture {index}"),
                _ => {}
            }
        }
    }
}

#[test]
fn a_gif_is_one_loop_cropped_to_the_motion_and_its_delays_add_up() {
    for (fps, count) in [(30, 40), (9, 12), (50, 66)] {
        let bytes = export(&format!("--out a.GIF --size 162 --fps {fps}")).read("a.GIF");
        assert!(bytes.windows(16).any(|window| window == b"NETSCAPE2.0\x03\x01\0\0\0"));
        let frames = gif(bytes);
        assert_eq!((frames.len(), frames.iter().map(milliseconds).sum()), (count, 1330_u32));
        assert!(frames.iter().all(|frame| milliseconds(frame) >= 20));
        shows_one_loop(frames.iter().map(Frame::buffer));
    }
}

#[test]
fn an_animated_png_has_smooth_edges() {
    let frames = apng(export("--out a.apng --size 162").read("a.apng"));
    assert_eq!((frames.len(), frames.iter().map(milliseconds).sum()), (40, 1333_u32));
    shows_one_loop(frames.iter().map(Frame::buffer));
    let covered: f32 = frames[3].buffer().pixels().map(|pixel| f32::from(pixel[3]) / 255.0).sum();
    assert!((covered - std::f32::consts::PI * 400.0).abs() < 2.0, "{covered}");
    assert!(frames[3].buffer().pixels().filter(|pixel| (1..255).contains(&pixel[3])).count() > 80);
}

#[test]
fn a_sheet_has_its_pictures_where_its_data_says() {
    let home = export("--out ./a.png --size 162 --fps 12");
    let data: Value = serde_json::from_slice(&home.read("a.json")).unwrap();
    let sheet = image::open(home.path(data["meta"]["image"].as_str().unwrap())).unwrap();
    assert_eq!(data["meta"]["size"], json!({ "w": sheet.width(), "h": sheet.height() }));
    assert_eq!(
        data["meta"]["frameTags"][0],
        json!({ "name": "a", "from": 0, "to": 15, "direction": "forward" })
    );
    let frames = data["frames"].as_array().unwrap();
    assert_eq!(frames.iter().map(|frame| frame["duration"].as_u64().unwrap()).sum::<u64>(), 1333);
    let cut = |frame: &Value| {
        let [x, y, w, h] =
            ["x", "y", "w", "h"].map(|key| frame["frame"][key].as_u64().unwrap() as u32);
        sheet.crop_imm(x, y, w, h).into_rgba8()
    };
    shows_one_loop(frames.iter().map(cut).collect::<Vec<_>>().iter());
}

#[test]
fn a_background_and_an_exact_size_are_kept() {
    let frames = gif(export("--out a.gif --size 82x50 --background #2030A0").read("a.gif"));
    let picture = frames[39].buffer();
    assert_eq!(picture.dimensions(), (82, 50));
    assert_eq!(
        [picture[(13, 25)].0, picture[(70, 25)].0],
        [[0, 0, 0, 255], [0x20, 0x30, 0xa0, 255]]
    );
}

#[test]
fn what_cannot_be_done_is_refused_and_nothing_is_lost() {
    let home = export("--out a.gif --size 16");
    home.reports("export-figure ball.ron --out a.gif --size 22");
    assert_eq!(gif(home.read("a.gif"))[0].buffer().width(), 22, "an export replaces the last");
    home.write("figure.gif", BALL);
    home.write(
        "long.ron",
        BALL.replace("tempo: 90", "tempo: 30").replace("easing", "hold: 100, easing"),
    );
    home.paint("photo.png", [1, 2, 3]);
    home.write("photo.gif", home.read("photo.png"));
    for (options, words) in [
        ("ball.ron --out a.mp4", "a name ending in .gif"),
        ("ball.ron --out a.gif --fps 60", "from 1 to 50"),
        ("ball.ron --out a.gif --size 5000", "from 4 to 4096"),
        ("ball.ron --out a.gif --background mauve", "#203040"),
        ("hose --out a.gif", "\"horse\""),
        ("long.ron --out a.png", "choose a smaller size"),
        ("figure.gif --out figure.gif --size 16", "this run reads it"),
        ("ball.ron --out photo.gif --size 16", "it holds a PNG picture"),
    ] {
        home.refuses(&format!("export-figure {options}"), &[words]);
    }
    assert_eq!(home.read("figure.gif"), BALL.as_bytes());
}
