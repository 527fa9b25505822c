//! The line syntax that OBJ and MTL share.

use std::borrow::Cow;

/// One line, with any that a backslash joins to it, and without its comment.
pub(super) struct Statement<'a> {
    /// The number of its first line, from 1.
    pub(super) line: usize,
    text: Cow<'a, str>,
}

impl Statement<'_> {
    /// The keyword in lower case, and the rest.
    pub(super) fn parts(&self) -> (Cow<'_, str>, &str) {
        let (keyword, rest) = self.text.split_once(char::is_whitespace).unwrap_or((&self.text, ""));
        let has_capitals = keyword.bytes().any(|byte| byte.is_ascii_uppercase());
        (
            if has_capitals { keyword.to_ascii_lowercase().into() } else { keyword.into() },
            rest.trim(),
        )
    }
}

pub(super) fn statements(text: &str) -> impl Iterator<Item = Statement<'_>> {
    let mut lines = text.lines().map(without_comment).zip(1..);
    std::iter::from_fn(move || {
        let (first, line) = lines.find(|(text, _)| !text.is_empty())?;
        let mut text = Cow::from(first);
        while text.ends_with('\\') {
            let joined = text.to_mut();
            joined.pop();
            joined.push(' ');
            joined.push_str(lines.next().map_or("", |(next, _)| next));
        }
        Some(Statement { line, text })
    })
}

/// Names may hold a `#`, as in `Material #25`, so a line that gives a name keeps all of it.
fn without_comment(line: &str) -> &str {
    // Files that were joined end to end have byte order marks in the middle.
    let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let starts_with =
        |word: &str| line.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word));
    let gives_name = ["usemtl", "newmtl", "mtllib", "map_"].into_iter().any(starts_with);
    let comment = line.find(if gives_name { " # " } else { "#" });
    line[..comment.unwrap_or(line.len())].trim_end()
}

/// A finite number, with a point or a decimal comma.
pub(super) fn number(word: &str) -> Option<f32> {
    let parsed = word.parse().or_else(|_| word.replace(',', ".").replace('\u{2212}', "-").parse());
    parsed.ok().filter(|number: &f32| number.is_finite())
}
