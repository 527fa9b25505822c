//! The classic table: rows of `children, angle, length`, as they were printed in Blitz Basic.

use skeleton_tree::Figure;
use stage::Error;

const COLUMNS: [&str; 3] = ["a child count", "an angle", "a length"];

/// Reads a table. `name` is for errors.
pub(super) fn parse(name: &str, text: &str) -> Result<Figure, Error> {
    let blame = |line: usize, cause: String| Error::input(format!("{name}: line {line}: {cause}"));
    let (mut rows, mut lines) = (Vec::new(), Vec::new());
    let mut row: Vec<f32> = Vec::new();
    let mut last_line = 1;
    for (line, content) in (1..).zip(text.lines()) {
        let (code, comment) = content.split_once(';').unwrap_or((content, ""));
        let mut label = comment.trim_start_matches(';').trim();
        for word in code.split(':').flat_map(words) {
            row.push(number(word, row.len()).map_err(|cause| blame(line, cause))?);
            last_line = line;
            if let [children, angle, length] = row[..] {
                // One row past the limit is enough for the figure to refuse them.
                if rows.len() > Figure::MAX_SEGMENTS {
                    break;
                }
                rows.push((children as usize, angle, length, std::mem::take(&mut label)));
                lines.push(line);
                row.clear();
            }
        }
        if rows.len() > Figure::MAX_SEGMENTS {
            row.clear();
            break;
        }
        // A row goes on to the next line only after a comma.
        if !row.is_empty() && line == last_line && !code.trim_end().ends_with(',') {
            break;
        }
    }
    if !row.is_empty() {
        let cause = format!(
            "{} is missing: a segment is three numbers with commas between, and ; starts a comment",
            COLUMNS[row.len()]
        );
        return Err(blame(last_line, cause));
    }
    Figure::from_table(&rows)
        .map_err(|error| blame(error.segment.map_or(1, |segment| lines[segment]), error.reason))
}

/// What is left of a statement without its label and its `Data.w`.
fn words(statement: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | '\u{200b}' | '\u{feff}');
    let words = statement.split(is_gap).filter(|word| !word.is_empty()).enumerate();
    words.filter_map(|(place, word)| {
        let is_name = |name: &str| name.starts_with(|c: char| c.is_alphabetic() || c == '_');
        if place == 0 && word.strip_prefix('.').is_some_and(is_name) {
            return None;
        }
        let starts = |keyword: &&str| {
            word.get(..keyword.len()).is_some_and(|start| start.eq_ignore_ascii_case(keyword))
        };
        let keywords = ["data.w", "data.b", "data.l", "data.q", "data.f", "data"];
        let rest = keywords.into_iter().find(starts).map(|keyword| &word[keyword.len()..]);
        Some(rest.filter(|rest| !is_name(rest)).unwrap_or(word)).filter(|rest| !rest.is_empty())
    })
}

fn number(word: &str, column: usize) -> Result<f32, String> {
    // Typesetting and word processors turn a minus into a dash.
    let value = word.replace(['\u{2212}', '\u{2013}'], "-").parse::<f32>().ok();
    let fits =
        |&value: &f32| value.is_finite() && (column > 0 || (value >= 0.0 && value.fract() == 0.0));
    value.filter(fits).ok_or_else(|| {
        let shown: String = word.chars().take(40).collect();
        let kind = if column == 0 { "a whole number, 0 or more" } else { "a number" };
        format!("expected {} ({kind}), but got {shown:?}", COLUMNS[column])
    })
}
