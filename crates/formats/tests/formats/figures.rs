//! Classic tables, and our own format.

use formats::figures::parse;
use formats::text;
use proptest::prelude::*;
use skeleton_tree::{Figure, Pose, Segment};

const TABLE: &str = "\
.gibbet
  Data.w 2,0,0      ; root
    Data.w 1,-64,40 ; pole
      Data.w 0,128,-12 ; tête
    Data.w 0,0,20
";

fn gibbet() -> Figure {
    let rows = [
        (2, 0.0, 0.0, "root"),
        (1, -64.0, 40.0, "pole"),
        (0, 128.0, -12.0, "tête"),
        (0, 0.0, 20.0, ""),
    ];
    Figure::from_table(&rows).unwrap()
}

fn to_text(figure: &Figure) -> String {
    formats::figures::to_text(&figure.clone().into())
}

fn read(bytes: &[u8]) -> Result<Figure, String> {
    let read = text::decode(bytes, "f")
        .and_then(|text| parse("f", &text))
        .map_err(|error| error.to_string());
    read.map(|animation| animation.to_figure().unwrap())
}

#[test]
fn a_table_reads_the_same_however_it_was_pasted() {
    let latin_1: Vec<u8> = TABLE.chars().map(|c| c as u8).collect();
    assert_eq!(read(&latin_1), Ok(gibbet()));
    for text in [
        TABLE.into(),
        TABLE.replace("Data.w", "DATA.W"),
        TABLE.replace("Data.w ", "data"),
        TABLE.replace("Data.w", ""),
        TABLE.replace('\n', "\r\n\r\n"),
        TABLE.replace([' ', ','], "\t"),
        TABLE.replace('-', "\u{2212}").replace(' ', "\u{a0}"),
        format!("\u{feff}; (a comment)\n{}", TABLE.trim_end()),
    ] {
        assert_eq!(read(text.as_bytes()), Ok(gibbet()), "{text}");
    }
    for text in [
        "2,0,0,1,-64,40,0,128,-12,0,0,20",
        ".gibbet: Data.w 2,0,0 : Data.w 1,-64,40\ndata.w 0, 128,\n-12, 0, 0, +20.0",
    ] {
        assert_eq!(read(text.as_bytes()).unwrap().joints(0), gibbet().joints(0), "{text}");
    }
}

#[test]
fn a_faulty_file_is_refused_with_its_line() {
    let ron = to_text(&gibbet());
    for (text, start) in [
        (TABLE.replace("2,0,0", "1,0,0"), "f: line 5: this segment has no parent"),
        (TABLE.replace("2,0,0", "3,0,0"), "f: line 2: this segment's child count is 3"),
        (TABLE.replace("1,-64", "-1,-64"), "f: line 3: expected a child count"),
        (TABLE.replace("; pole", "pole"), "f: line 3: expected a child count"),
        (TABLE.replace("-64,", ""), "f: line 3: a length is missing"),
        (TABLE.replace("-12", "NaN"), "f: line 4: expected a length"),
        (TABLE.replace("-12", "1e9"), "f: line 4: the length is 1000000000"),
        ("1,0,1\n".repeat(1_000_001), "f: line 20001: a figure may have at most 20000"),
        (String::new(), "f: line 1: there are no segments"),
        (ron.replace("version: 1", "version: 3, wings: 2"), "f: line 2: this file is from a newer"),
        (ron.replace("tempo: 120", "tempo: 0"), "f: line 3: the tempo is 0"),
        (ron.replace("parent: 1", "parent: 2"), "f: line 7: the parent must be from 0 to 1"),
        (ron.replace("length: 40", "lenght: 40"), "f: line 6: there is no key \"lenght\""),
        (ron.replace("128, ", ""), "f: line 11: there are 3 angles for 4 segments"),
        (ron.replace("frame: 1", "frame: 17"), "f: line 11: frame: expected a whole number"),
    ] {
        let error = read(text.as_bytes()).unwrap_err();
        assert!(error.starts_with(start), "{error}");
    }
}

#[test]
fn a_version_1_file_still_opens() {
    let figure = read(include_bytes!("../../../../fixtures/frozen/figure-v1.ron")).unwrap();
    assert_eq!(figure.segments()[2], Segment::new(Some(1), -12.5, "the \"ball\""));
    assert_eq!(figure.joints(0).unwrap(), [[0.0, 0.0], [0.0, -40.0], [0.0, -52.5], [20.0, 0.0]]);
    assert_eq!(figure.frame(2), Some(&Pose::new(vec![64.0, -64.0, 128.0, 0.5], [5.0, -20.25])));
    assert_eq!((figure.frame(1), figure.tempo()), (None, 90.0));
}

fn any_figure() -> impl Strategy<Value = Figure> {
    let number =
        || prop_oneof![-1e5..1e5_f32, -1e-30..1e-30_f32, (-300..300).prop_map(|n| n as f32)];
    let name = prop::collection::vec(any::<char>(), 0..8).prop_map(String::from_iter);
    let rows = prop::collection::vec((any::<usize>(), number(), name), 1..12);
    let figures = rows.prop_flat_map(move |rows| {
        let pose = (prop::collection::vec(number(), rows.len()), [number(), number()]);
        let pose = pose.prop_map(|(angles, shift)| Pose::new(angles, shift));
        (Just(rows), prop::collection::vec(prop::option::of(pose), 1..=16), 30.0..480.0_f32)
    });
    figures.prop_filter_map("a frame must be in use", |(rows, frames, tempo)| {
        let rows = rows.into_iter().enumerate();
        let segments =
            rows.map(|(index, row)| Segment::new(row.0.checked_rem(index), row.1, row.2));
        Figure::new(segments.collect(), frames, tempo).ok()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: proptest::test_runner::RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn save_then_load_is_exact(figure in any_figure()) {
        prop_assert_eq!(read(to_text(&figure).as_bytes()), Ok(figure));
    }
}
