//! What the dialog offers for an export.

use raster::Colour;
use raster::colour::{BLACK, WHITE, hex};

const FORMATS: [(&str, &str); 3] =
    [("GIF", ".gif"), ("animated PNG", ".apng"), ("sprite sheet, with JSON", ".png")];
const SIZES: [u32; 7] = [32, 64, 128, 256, 512, 1024, 2048];
const RATES: [u32; 8] = [8, 10, 12, 15, 24, 25, 30, 50];
const BACKGROUNDS: [(&str, Option<Colour>); 5] = [
    ("transparent", None),
    ("white", Some(WHITE)),
    ("black", Some(BLACK)),
    ("paper", Some(hex(0xf6_f1e7))),
    ("dusk", Some(hex(0x2c_3244))),
];

/// How an export is to be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExportChoice {
    /// A place in each list, in the order of the dialog's rows.
    places: [usize; 4],
}

/// The same as on the command line.
impl Default for ExportChoice {
    fn default() -> Self {
        Self { places: [0, 4, 6, 0] }
    }
}

impl ExportChoice {
    /// The pixels along the longer side.
    pub fn size(self) -> u32 {
        SIZES[self.places[1]]
    }

    /// The pictures a second.
    pub fn fps(self) -> u32 {
        RATES[self.places[2]]
    }

    /// What is behind the figures, if anything.
    pub fn background(self) -> Option<Colour> {
        BACKGROUNDS[self.places[3]].1
    }

    pub(super) fn ending(self) -> &'static str {
        FORMATS[self.places[0]].1
    }

    /// A typed name with its ending. One that was typed wins.
    pub(super) fn file_name(self, typed: &str) -> String {
        let has_one = FORMATS.iter().any(|format| typed.to_lowercase().ends_with(format.1));
        format!("{typed}{}", if has_one { "" } else { self.ending() })
    }

    pub(super) fn change(&mut self, row: usize, forwards: bool) {
        let count = [FORMATS.len(), SIZES.len(), RATES.len(), BACKGROUNDS.len()][row];
        self.places[row] = (self.places[row] + if forwards { 1 } else { count - 1 }) % count;
    }

    pub(super) fn rows(self) -> Vec<String> {
        let rows = [
            ("Format", FORMATS[self.places[0]].0.into()),
            ("Size", format!("{} pixels on the longer side", self.size())),
            ("Rate", format!("{} pictures a second", self.fps())),
            ("Background", BACKGROUNDS[self.places[3]].0.into()),
        ];
        rows.map(|(what, value): (_, String)| format!("{what:12}< {value:^31} >")).into()
    }
}
