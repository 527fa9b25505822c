//! The CSV file. After every row it is whole and right, so a sweep may be stopped at any time.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use host::{Error, atomic};
use stage::Json;

use super::row::{EVENTS, FIXED, Row};

/// The largest whole number that a spreadsheet does not round.
const LARGEST_EXACT: u64 = 999_999_999_999_999;

pub(super) struct Table {
    path: PathBuf,
    /// The varied keys, the fixed columns, the state's as they turned up, and the events by name.
    columns: Vec<String>,
    varied: usize,
    /// Closed while the file is replaced, as Windows demands.
    writer: Option<csv::Writer<File>>,
}

impl Table {
    /// Replaces any file with one that has only a header.
    pub(super) fn create(path: &Path, varied: &[&str]) -> Result<Self, Error> {
        let columns: Vec<_> = varied.iter().chain(&FIXED).map(|&name| name.to_owned()).collect();
        atomic::write_with(path, |file| write_all(file, &columns, []))?;
        Ok(Self { path: path.into(), columns, varied: varied.len(), writer: None })
    }

    pub(super) fn columns(&self) -> &[String] {
        &self.columns
    }

    /// Adds a row, after the cells of the varied keys.
    pub(super) fn add(&mut self, varied: Vec<String>, row: &Row) -> Result<(), Error> {
        if row.keys().any(|name| !self.columns.contains(name)) {
            self.widen(row)?;
        }
        let measured = self.columns[self.varied..].iter();
        let measured = measured.map(|name| row.get(name).map_or(absent(name).into(), cell));
        let cells = varied.into_iter().chain(measured).collect();
        self.append(cells).map_err(|error| {
            Error::failure(format!(
                "cannot write {}: {}",
                self.path.display(),
                atomic::cause(&error)
            ))
        })
    }

    /// A row goes out in one write, so that no half of one is left by a signal.
    fn append(&mut self, cells: Vec<String>) -> io::Result<()> {
        let writer = match &mut self.writer {
            Some(writer) => writer,
            none => none
                .insert(csv::Writer::from_writer(File::options().append(true).open(&self.path)?)),
        };
        writer.write_record(cells)?;
        writer.flush()
    }

    /// Writes the file anew with this row's columns too. That happens once for each at most.
    fn widen(&mut self, row: &Row) -> Result<(), Error> {
        self.writer = None;
        let old = self.columns.clone();
        self.columns.extend(row.keys().filter(|name| !old.contains(name)).cloned());
        self.columns.sort_by_key(|name| name.strip_prefix(EVENTS).map(String::from));
        let source = |name: &String| old.iter().position(|known| known == name).ok_or(absent(name));
        let sources: Vec<_> = self.columns.iter().map(source).collect();
        atomic::write_with(&self.path, |file| {
            let mut reader = csv::Reader::from_path(&self.path)?;
            if *reader.headers()? != old {
                return Err(io::Error::other("another program has changed it"));
            }
            let widened = reader.records().map(|record| {
                let record = record?;
                Ok(sources.iter().map(|from| from.map_or_else(|it| it, |at| &record[at])).collect())
            });
            write_all(file, &self.columns, widened)
        })
    }
}

fn write_all(
    file: &mut dyn Write,
    header: &[String],
    records: impl IntoIterator<Item = csv::Result<csv::StringRecord>>,
) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(file);
    writer.write_record(header)?;
    records.into_iter().try_for_each(|record| writer.write_record(&record?))?;
    writer.flush()
}

/// The cell of a row that lacks this column.
fn absent(column: &str) -> &'static str {
    if column.starts_with(EVENTS) { "0" } else { "" }
}

fn cell(value: &Json) -> String {
    match value {
        Json::Null => String::new(),
        Json::String(words) => text(words),
        _ if value.as_u64().is_some_and(|number| number > LARGEST_EXACT) => format!("'{value}"),
        _ => value.to_string(),
    }
}

/// Text as a cell: with an apostrophe in front if a spreadsheet would take it for a formula, a
/// number or a date. Quotes would not prevent that.
pub(super) fn text(words: &str) -> String {
    let is_formula =
        words.starts_with(|first: char| "=+-@'".contains(first) || first.is_whitespace());
    let letters: String = words.chars().filter(|it| it.is_alphabetic()).take(2).collect();
    let is_number = words
        .starts_with(|first: char| first.is_ascii_digit() || ".($".contains(first))
        && ["", "e", "E"].contains(&&*letters);
    if is_formula || is_number { format!("'{words}") } else { words.into() }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_what_a_spreadsheet_would_change_is_marked() {
        let hashes = ["0123456789012345", "12345678901234e5"];
        for words in hashes.into_iter().chain(["=A1", "+a", "-a", "@a", "\t=a", "'a", "3-4", ".5"])
        {
            assert_eq!(cell(&words.into()), format!("'{words}"));
        }
        for words in ["5f1c0e9a33d2b871", "1e3e567890123456", "walk", "1992.png", "a=b", ""] {
            assert_eq!(cell(&words.into()), words);
        }
        let numbers = [json!(-0.5), json!(LARGEST_EXACT), json!(LARGEST_EXACT + 1), json!(true)];
        let expected = ["-0.5", "999999999999999", "'1000000000000000", "true"];
        assert_eq!(numbers.map(|number| cell(&number)), expected);
    }

    #[test]
    fn a_late_column_is_filled_in_for_earlier_rows() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("runs.csv");
        let mut table = Table::create(&path, &["key"]).unwrap();
        for (key, row) in [
            ("a,\"b\"\n", json!({"seed": 1, "early": 5, "events.z": 1})),
            ("c", json!({"seed": 2, "late": "yes", "events.a": 2})),
            ("d", json!({"seed": 3, "early": null})),
        ] {
            table.add(vec![key.into()], row.as_object().unwrap()).unwrap();
        }
        let expected = "key,seed,tick,hash,early,late,events.a,events.z\n\
            \"a,\"\"b\"\"\n\",1,,,5,,0,1\nc,2,,,,yes,2,0\nd,3,,,,,0,0\n";
        assert_eq!(std::fs::read_to_string(path).unwrap(), expected);
    }
}
