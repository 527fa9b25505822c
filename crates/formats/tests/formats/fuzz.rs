//! Mangled files get an error or a result, and never a panic.
//!
//! Each test tries a few thousand. To go on for longer, set `IDLEWILD_FUZZ_SECONDS`.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use formats::models::{mtl, obj};
use formats::notation::Document;
use formats::{figures, inputs, recordings, settings, text};
use sim_kit::Rng;
use stage::Error;

#[rustfmt::skip]
const SPLINTERS: &[&str] = &[
    "(", ")", "[", "]", "{", "}", ",", ":", "\"", "'", "\\", "\\u{", "r#\"", "\"#", "r", "b\"", "//", "/*",
    "*/", "#![enable(implicit_some)]", "\n", "\r", "\t", " ", ";", "/", "#", "-", ".", "~", "é", "\u{feff}",
    "\u{a0}", "\u{2028}", "\u{200e}", "😀", "0", "-1", "1e999", "NaN", "inf", "0x", "4294967296",
    "18446744073709551616", "99999999", "auto", "None", "Some(", "true",
];

fn mangle(bytes: &mut Vec<u8>, rng: &mut Rng) {
    let at = rng.below(bytes.len() as u32 + 1) as usize;
    let span = at..bytes.len().min(at + 1 + rng.below(12) as usize);
    let splinter = SPLINTERS[rng.below(SPLINTERS.len() as u32) as usize].as_bytes();
    let (replaced, with) = match rng.below(16) {
        0..5 => (at..at, splinter.to_vec()),
        5..9 => (span, splinter.to_vec()),
        9..11 => (span, Vec::new()),
        11 => (at..bytes.len(), Vec::new()),
        12 => (at..bytes.len().min(at + 1), vec![rng.below(256) as u8]),
        13 => (at..at, splinter.repeat(1 << rng.below(9))),
        _ => {
            let to = rng.below(bytes.len() as u32 + 1) as usize;
            (to..to, bytes[span].to_vec())
        }
    };
    bytes.splice(replaced, with);
}

/// Feeds `read` mangled copies of the samples, and of earlier copies that it accepted.
fn fuzz(samples: &[&str], read: impl Fn(&[u8]) -> Result<(), Error>) {
    let seconds = std::env::var("IDLEWILD_FUZZ_SECONDS").map_or(0, |text| text.parse().unwrap());
    let end = Instant::now() + Duration::from_secs(seconds);
    let mut pool: Vec<Vec<u8>> = samples.iter().map(|&sample| sample.into()).collect();
    pool.iter().for_each(|sample| read(sample).unwrap());
    let mut rng = Rng::new(seconds, 0);
    let [mut accepted, mut refused] = [0_u64; 2];
    while accepted + refused < 3000 || Instant::now() < end {
        let mut bytes = pool[rng.below(pool.len() as u32) as usize].clone();
        (0..=rng.below(3)).for_each(|_| mangle(&mut bytes, &mut rng));
        match catch_unwind(AssertUnwindSafe(|| read(&bytes))) {
            Err(_) => panic!("this input caused the panic above: b\"{}\"", bytes.escape_ascii()),
            Ok(Err(error)) => {
                assert_eq!(error.status(), 2, "{error}");
                refused += 1;
            }
            Ok(Ok(())) => {
                accepted += 1;
                if pool.len() == 40 {
                    pool.swap_remove(
                        samples.len() + rng.below((40 - samples.len()) as u32) as usize,
                    );
                }
                pool.extend((40..4000).contains(&bytes.len()).then_some(bytes));
            }
        }
    }
    println!("{accepted} accepted, {refused} refused");
    assert!(accepted > 0 && refused > 0, "the mangling is too rough or too gentle to test much");
}

fn document(bytes: &[u8]) -> Result<Document, Error> {
    Document::new("mangled", &text::decode(bytes, "mangled")?)
}

#[test]
fn settings_files() {
    let sample = r##"// Mine
        (version: 1, scene: ["bugs", bugs], cycle: 0.5, /* off */ capture_desktop: false,
         bugs: (picture: "C:\new\\é.png", red: 40, speed: auto, after: r#"blank"#,), )"##;
    fuzz(&[sample], |bytes| {
        let document = settings::document("f", &formats::text::decode(bytes, "f")?)?;
        settings::parse(&document, &str::to_owned, &mut Err).map(drop)
    });
}

#[test]
fn input_lists() {
    let sample = r#"[(0, KeyDown("w")), (120, KeyUp("\"")), (130, PointerMove(640.5, 360)), // there
        (131, PointerDown), (140, PointerUp), (200, Resize(800, 600)), (201, Heard(true, 0.5))]"#;
    fuzz(&[sample], |bytes| inputs::parse(&document(bytes)?).map(drop));
}

#[test]
fn recordings_of_both_versions() {
    let sample = r#"(version: 1, scene: "bugs", rules: 1, seed: 7, size: (240, 135), coarse: false,
        settings: (picture: "./a.png", cell: 2), files: [(path: "./a.png", hash: "00ff")],
        texts: [(name: "figure", text: "3, 0, 0\u{d}")], inputs: [(600, Resize(300, 200))],
        ticks: 2400, hash: "5513f17f987b1200")"#;
    let second = include_str!("../../../../fixtures/frozen/recordings/cave-keys-2.ron");
    fuzz_text(&[sample, second], |text| {
        recordings::parse("mangled", text, &str::to_owned).map(drop)
    });
}

fn fuzz_text(samples: &[&str], read: impl Fn(&str) -> Result<(), Error>) {
    fuzz(samples, |bytes| read(&text::decode(bytes, "mangled")?));
}

#[test]
fn classic_tables() {
    let sample = ".horse ; a comment\n  Data.w 2,0,0 ; root\n\tData.w 1,32,40, 0,-48,40\n  0 128 -12 ; head\n";
    fuzz_text(&[sample], |text| figures::parse("mangled", text).map(drop));
}

#[test]
fn climbing_routes() {
    let sample = "My wall\nx;y;kind\n-20,5;40;foot\n\"30\";160;\n\n10;200;crimp\n0;240;jug\n";
    fuzz_text(&[sample], |text| formats::routes::parse("mangled", text).map(drop));
}

#[test]
fn stored_figures() {
    let sample = include_str!("../../../../fixtures/frozen/figure-v1.ron");
    let animation = include_str!("../../../../fixtures/frozen/figure-v2.ron");
    fuzz_text(&[sample, animation], |text| figures::parse("mangled", text).map(drop));
}

#[test]
fn models_and_materials() {
    // It is a model and a library at once, so that both parsers get the mangled text.
    let sample = "mtllib mangled\nnewmtl rock\nKd 0.5 0.4 0.3\nmap_Kd -s 2 2 1 rock.png\n# corners\n\
        v 0 0 0\nv 1.5 0 0\nv 1 1 \\\n 0\nv 0 1 1e0\nvt 0 0\nvt 1 1\nvn 0 0 1\nusemtl rock\n\
        f 1/1/1 2/2/1 3/1/1 4/2/1\nf -1 -2 -3\nf 1//1 2//1 4//1\n";
    fuzz_text(&[sample], |text| {
        mtl::parse(text).for_each(drop);
        obj::parse(text).map(drop)
    });
}
