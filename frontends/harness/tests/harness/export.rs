use std::io::Cursor;

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;

use crate::TestHome;

#[test]
fn a_gif_loops_keeps_time_and_ends_on_the_last_frame() {
    let home = TestHome::new();
    home.report(
        "export bugs --set picture=hills --size 96x54 --ticks 60 --out a.GIF --png last.png",
    );
    let bytes = home.read("a.GIF");
    assert!(bytes.windows(16).any(|window| window == b"NETSCAPE2.0\x03\x01\0\0\0"));
    let frames =
        GifDecoder::new(Cursor::new(bytes)).unwrap().into_frames().collect_frames().unwrap();
    let milliseconds: u32 = frames.iter().map(|frame| frame.delay().numer_denom_ms().0).sum();
    assert_eq!((frames.len(), milliseconds), (30, 1000));
    let last = image::open(home.path("last.png")).unwrap().into_rgba8();
    let error: u32 =
        last.iter().zip(frames[29].buffer().iter()).map(|(a, b)| u32::from(a.abs_diff(*b))).sum();
    assert!(error < 2 * 96 * 54 * 3, "a channel is off by {} on average", error / (96 * 54 * 3));
}

#[test]
fn y4m_goes_to_standard_output_alone() {
    let home = TestHome::new();
    home.paint("red.png", [255, 0, 0]);
    let run = "export bugs --set picture=red.png --set speed=0 --set show_bugs=off --size 3x3";
    let output = home.output(&format!("{run} --ticks 4 --fps 30 --trace 1 --out -"));
    let header = b"YUV4MPEG2 W3 H3 F30:1 Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n";
    // BT.601 puts pure red at 81.5, 90.2 and 240.
    let frame = [&b"FRAME\n"[..], &[82; 9], &[90; 4], &[240; 4]].concat();
    assert_eq!(output.stdout, [&header[..], &frame, &frame].concat());
    home.refuses(&format!("{run} --out film.mp4"), &["ffmpeg"]);
}
