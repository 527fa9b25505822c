//! A climbing route: a CSV table with the columns `x` and `y`, in centimetres, and maybe `kind`.

use csv::{ReaderBuilder, StringRecord, Trim};
use stage::Error;
use stage::outside::{RouteHold, Shape};

use crate::text::MIB;

/// The longest file, in bytes.
pub const LIMIT: u64 = MIB;

const KINDS: [(&str, Shape); 4] = [
    ("jug", Shape::Jug),
    ("crimp", Shape::Crimp),
    ("sloper", Shape::Sloper),
    ("foot", Shape::Foot),
];

/// What a file holds.
#[derive(Debug, PartialEq)]
pub struct Route {
    /// In the order of the rows.
    pub holds: Vec<RouteHold>,
    /// The headings of the columns that mean nothing to us.
    pub ignored: Vec<String>,
}

impl Route {
    /// Names the columns that were left out, if any were.
    pub fn warning(&self) -> Option<Error> {
        let cause = || format!("only x, y and kind are read, and not {}", self.ignored.join(", "));
        (!self.ignored.is_empty()).then(|| Error::input(cause()))
    }
}

/// Where things are in a row.
struct Columns {
    separator: u8,
    x: usize,
    y: usize,
    kind: Option<usize>,
    count: usize,
}

/// Reads a route. The header is the first row that names `x` and `y`, and it shows the separator.
pub fn parse(name: &str, text: &str) -> Result<Route, Error> {
    let header = |separator: u8| {
        let mut rows = rows(text, separator);
        let names = |row: &StringRecord, name| row.iter().any(|cell| heading(cell) == name);
        rows.find(|(_, row)| names(row, "x") && names(row, "y"))
            .map(|header| (separator, header, rows))
    };
    let Some((separator, (line, header), rows)) = b",;\t".iter().copied().find_map(header) else {
        let cause =
            "no row names the columns x and y; a route is a CSV file that starts with x,y,kind";
        return Err(Error::input(cause).at(name));
    };
    let at =
        |line: usize| move |cause: String| Error::input(format!("{name}: line {line}: {cause}"));
    let columns = Columns::of(&header, separator).map_err(at(line))?;
    let mut holds = Vec::new();
    for (line, row) in rows {
        if holds.len() == RouteHold::MAX_HOLDS {
            return Err(at(line)(format!("a route has at most {} holds", RouteHold::MAX_HOLDS)));
        }
        holds.push(columns.hold(&row).map_err(at(line))?);
    }
    let is_ignored = |cell: &&str| !["x", "y", "kind", ""].contains(&heading(cell).as_str());
    Ok(Route { holds, ignored: header.iter().filter(is_ignored).map(String::from).collect() })
}

/// The rows that have something in them and are no comment, each with its line.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let mut builder = ReaderBuilder::new();
    let reader = builder.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
    // Rows of any length, from text in memory, cannot fail.
    let rows = reader.from_reader(text.as_bytes()).into_records().flatten();
    let is_said =
        |row: &StringRecord| row.iter().any(|cell| !cell.is_empty()) && !row[0].starts_with("# ");
    rows.filter(is_said).map(|row| {
        // A row's position is before any empty lines above it.
        let (line, byte) =
            row.position().map_or((1, 0), |it| (it.line() as usize, it.byte() as usize));
        (line + text.bytes().skip(byte).take_while(|&byte| byte == b'\n').count(), row)
    })
}

/// `X (cm)` is `x`.
fn heading(cell: &str) -> String {
    let cell = cell.to_lowercase();
    let unit = ["(cm)", "[cm]", "_cm", " cm"].into_iter().find_map(|unit| cell.strip_suffix(unit));
    unit.unwrap_or(&cell).trim().into()
}

impl Columns {
    fn of(header: &StringRecord, separator: u8) -> Result<Self, String> {
        let place = |name: &str| {
            let mut places = (0..header.len()).filter(|&index| heading(&header[index]) == name);
            let first = places.next();
            places.next().map_or(Ok(first), |_| Err(format!("two columns are named {name}")))
        };
        let (x, y) = (place("x")?.unwrap_or(0), place("y")?.unwrap_or(0));
        Ok(Self { separator, x, y, kind: place("kind")?, count: header.len() })
    }

    fn hold(&self, row: &StringRecord) -> Result<RouteHold, String> {
        if let Some(extra) = row.iter().skip(self.count).find(|cell| !cell.is_empty()) {
            return Err(format!("\"{extra}\" is in no column: the header has only {}", self.count));
        }
        let cell = |index: usize| row.get(index).unwrap_or_default();
        let typed = self.kind.map(cell).filter(|kind| !kind.is_empty()).unwrap_or("jug");
        let Some(&(_, kind)) = KINDS.iter().find(|kind| kind.0.eq_ignore_ascii_case(typed)) else {
            return Err(format!("kind: expected jug, crimp, sloper or foot, but got \"{typed}\""));
        };
        Ok(RouteHold::new(self.number("x", cell(self.x))?, self.number("y", cell(self.y))?, kind))
    }

    fn number(&self, column: &str, typed: &str) -> Result<f32, String> {
        let digits = typed.trim_end_matches("cm").trim_end().replace('\u{2212}', "-");
        // Where semicolons separate, a point may mark thousands, as a comma may elsewhere.
        let grouping = if self.separator == b';' { '.' } else { ',' };
        if digits.split_once(grouping).is_some_and(|(_, rest)| rest.len() == 3) {
            let whole = digits.replace(grouping, "");
            return Err(format!(
                "{column}: {typed} could be a fraction or {whole}; write it with no mark for thousands"
            ));
        }
        let number =
            digits.replace(',', ".").parse().ok().filter(|number: &f32| number.is_finite());
        number.ok_or_else(|| {
            format!("{column}: expected a number of centimetres, but got \"{typed}\"")
        })
    }
}
