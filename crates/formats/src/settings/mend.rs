//! Makes RON of settings that are not quite RON, where their meaning is plain. Every line and
//! comment stays where it was, so that errors still name the right line.

use stage::{Error, find_scene};

use crate::notation::{self, Document, Node};
use crate::text;

/// The document that a settings file's text means. `name` is for errors.
pub fn document(name: &str, text: &str) -> Result<Document, Error> {
    let has_entries = |node: &Node<'_>| node.entries().is_ok();
    let is_sound = |document: &Document| {
        document.root().is_none_or(|root| {
            let is_sound =
                |(key, node): &(String, _)| find_scene(key).is_err() || has_entries(node);
            root.entries().is_ok_and(|entries| entries.iter().all(is_sound))
        })
    };
    if let Some(document) = Document::new(name, text).ok().filter(is_sound) {
        return Ok(document);
    }
    let mut mender = Mender { rest: text, mended: "(".into() };
    match mender.entries(0) {
        Ok(()) => Document::new(name, &mender.mended),
        Err(cause) => {
            let line = text::line_at(text, text.len() - mender.rest.len());
            Err(Error::input(cause).at(format!("{name}: line {line}")))
        }
    }
}

struct Mender<'a> {
    rest: &'a str,
    mended: String,
}

impl<'a> Mender<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn eat(&mut self, any_of: &str) -> bool {
        let found = self.rest.starts_with(|c| any_of.contains(c));
        self.take(found.into());
        found
    }

    /// Copies blanks and comments, and drops any of the `idle` characters among them.
    fn pass(&mut self, idle: &str) {
        while let Some(first) = self.rest.chars().next() {
            let line = self.rest.find('\n').unwrap_or(self.rest.len());
            let length = match first {
                '#' if self.rest.starts_with("#![") => line,
                '#' | '/' if first == '#' || self.rest.starts_with("//") => line,
                '/' if self.rest.starts_with("/*") => {
                    notation::comment_length(self.rest).unwrap_or(line)
                }
                _ if first.is_whitespace() => first.len_utf8(),
                _ if self.eat(idle) => continue,
                _ => return,
            };
            let passed = self.take(length);
            self.mended += if first == '#' { "//" } else { "" };
            self.mended += passed.strip_prefix('#').unwrap_or(passed);
        }
    }

    /// Copies `key: value` pairs up to the closing bracket, which the file's end may stand for.
    fn entries(&mut self, depth: usize) -> Result<(), String> {
        let mut heading = String::new();
        loop {
            // The outermost brackets say nothing, so they may be anywhere or nowhere.
            self.pass(if depth == 0 { ",;(){}" } else { ",;" });
            if self.rest.is_empty() || self.eat(")}") {
                let is_in_comment =
                    self.mended.rsplit('\n').next().is_some_and(|it| it.contains("//"));
                self.mended += if is_in_comment && self.rest.is_empty() { "\n)" } else { ")" };
                return Ok(());
            }
            let is_heading = depth == 0 && self.eat("[");
            let key = self.key()?;
            if is_heading && self.eat("]") {
                heading = format!("{key}.");
                continue;
            }
            self.rest = self.rest.trim_start_matches([' ', '\t']);
            let is_paired = self.eat(":=");
            self.rest = self.rest.trim_start_matches([' ', '\t', '=']);
            if !is_paired && !self.rest.starts_with(['(', '{']) {
                return Err(format!("a colon and a value must follow {key}, as in {key}: 3"));
            }
            // A name for the whole, as in `Settings(`.
            if is_paired || depth > 0 || find_scene(key).is_ok() {
                let raw = if heading.is_empty() && !key.contains(['.', '-']) { "" } else { "r#" };
                self.mended += &format!("{raw}{heading}{key}: ");
                self.value(key, depth)?;
                self.mended += ",";
            }
        }
    }

    fn key(&mut self) -> Result<&'a str, String> {
        self.eat("\"'");
        self.rest = self.rest.strip_prefix("r#").unwrap_or(self.rest);
        let key = self.take(word_length(self.rest));
        if !key.starts_with(char::is_alphabetic) {
            let found: String =
                key.chars().chain(self.rest.chars()).take_while(|&c| c != '\n').take(20).collect();
            return Err(format!("expected a setting, as in cycle: 3, but got {found:?}"));
        }
        self.eat("\"'");
        Ok(key)
    }

    fn value(&mut self, key: &str, depth: usize) -> Result<(), String> {
        let name = word_length(self.rest);
        let after_name = self.rest[name..].trim_start();
        let is_scene = depth == 0 && find_scene(key).is_ok();
        if self.rest.starts_with("Some(") && depth < 4 {
            self.take(5);
            self.value(key, depth + usize::from(!is_scene))?;
            self.eat(")");
        } else if is_scene && after_name.starts_with(['(', '{']) {
            self.take(name);
            self.pass("");
            self.eat("({");
            self.mended += "(";
            self.entries(1)?;
        } else if is_scene {
            return Err(format!(
                "the settings of {key} go in brackets, as in {key}: (look: modern)"
            ));
        } else if self.eat("[") {
            self.mended += "[";
            while {
                self.pass(",;");
                !self.eat("]") && !self.rest.is_empty() && !self.rest.starts_with(')')
            } {
                self.word(key, false)?;
                self.mended += ",";
            }
            self.mended += "]";
        } else {
            self.word(key, key.eq_ignore_ascii_case("scene"))?;
        }
        Ok(())
    }

    /// Copies one value, with quotes if it needs them. `is_list` lets it be names with commas between.
    fn word(&mut self, key: &str, is_list: bool) -> Result<(), String> {
        let (rest, line) = (self.rest, self.rest.split('\n').next().unwrap_or_default());
        let unclosed =
            || format!("the quote after {key} is never closed; put another at the value's end");
        let word = match rest.chars().next() {
            Some('"') => self.take(notation::string_length(line).ok_or_else(unclosed)?.0).into(),
            Some('r') if notation::raw_string_length(rest).is_some() => {
                self.take(notation::raw_string_length(rest).unwrap_or(0)).into()
            }
            Some(quote @ ('\'' | '“' | '”' | '„' | '‘' | '’' | '«')) => {
                let closers: &[char] =
                    if quote == '\'' { &['\''] } else { &['“', '”', '’', '»', '"'] };
                let (inside, after) =
                    line[quote.len_utf8()..].split_once(closers).ok_or_else(unclosed)?;
                self.take(line.len() - after.len());
                notation::quote(inside)
            }
            _ => match self.take(bare_length(line, is_list)).trim_end() {
                "" => return Err(format!("{key} has no value; type one after it, or take it out")),
                bare if word_length(bare) == bare.len()
                    && !bare.contains(['.', '-'])
                    && is_ron(bare) =>
                {
                    bare.into()
                }
                bare => notation::quote(bare),
            },
        };
        self.mended += &word;
        Ok(())
    }
}

fn is_ron(text: &str) -> bool {
    ron::from_str::<&ron::value::RawValue>(text).is_ok()
}

fn word_length(text: &str) -> usize {
    text.find(|c: char| !c.is_ascii_alphanumeric() && !"_.-".contains(c)).unwrap_or(text.len())
}

/// How much of a line is a value with no quotes round it.
fn bare_length(line: &str, is_list: bool) -> usize {
    let starts_entry = |text: &str| {
        let after = text[word_length(text)..].trim_start();
        text.starts_with(char::is_alphabetic) && after.starts_with([':', '='])
    };
    let mut open = 0_usize;
    let end = line.char_indices().find(|&(at, c)| {
        let (before, after) = (&line[..at], &line[at + c.len_utf8()..]);
        let next = after.trim_start();
        open += usize::from(c == '(');
        match c {
            ')' => open.checked_sub(1).map(|fewer| open = fewer).is_none(),
            ',' if is_list => find_scene(&next[..word_length(next)]).is_err() || starts_entry(next),
            ',' => !before.ends_with(char::is_numeric) || !after.starts_with(char::is_numeric),
            ' ' | '\t' => {
                ["#", "//", "/*"].iter().any(|it| next.starts_with(it)) || starts_entry(next)
            }
            _ => ";]}".contains(c) || at == 0 && line.starts_with("//"),
        }
    });
    end.map_or(line.len(), |end| end.0)
}
