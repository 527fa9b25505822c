use std::fmt;

/// Why something could not be done, as one line for a person to read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: String,
    bad_input: bool,
}

impl Error {
    /// Something that the user gave is wrong. The message names it, and says what would be right.
    pub fn input(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), bad_input: true }
    }

    /// Something failed through no fault of the input.
    pub fn failure(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), bad_input: false }
    }

    /// The same error, with the place where it arose in front.
    pub fn at(self, place: impl fmt::Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    /// The status for a program to end with.
    pub fn status(&self) -> u8 {
        if self.bad_input { 2 } else { 1 }
    }
}

/// Control characters are escaped, since names from files end up on terminals.
impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.chars().try_for_each(|c| {
            if c.is_control() { write!(f, "{}", c.escape_default()) } else { write!(f, "{c}") }
        })
    }
}

impl std::error::Error for Error {}

impl From<sim_kit::ConfigError> for Error {
    fn from(error: sim_kit::ConfigError) -> Self {
        Self::input(error)
    }
}

/// The name that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> &'a str {
    let typed: String = typed.chars().take(64).flat_map(char::to_lowercase).collect();
    let likeness = |name: &str| {
        strsim::normalized_damerau_levenshtein(&typed, name) + strsim::jaro_winkler(&typed, name)
    };
    names.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default()
}
