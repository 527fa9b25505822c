//! What environment variables, and tmux, say of the terminal.

use std::process::{Command, Stdio};

use crate::medium::Depth;

/// Terminals that have 24-bit colour whatever `COLORTERM` says, which ssh does not pass on.
const TRUE_COLOUR_NAMES: [&str; 7] =
    ["direct", "truecolor", "kitty", "ghostty", "foot", "alacritty", "wezterm"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Environment {
    /// Whether the terminal cannot even move its cursor.
    pub(crate) dumb: bool,
    /// Its colours, if they may be used.
    pub(crate) depth: Option<Depth>,
    pub(crate) unicode: bool,
    /// Whether tmux or screen stands between us and the real terminal.
    pub(crate) multiplexed: bool,
    /// Whether it claims sixel whatever the real terminal can show, as Zellij does before 0.45.
    pub(crate) always_claims_sixel: bool,
}

impl Environment {
    pub(crate) fn read() -> Self {
        Self::from_variables(|name| std::env::var_os(name).map(|v| v.to_string_lossy().into()))
    }

    fn from_variables(variable: impl Fn(&str) -> Option<String>) -> Self {
        let get = |name| variable(name).filter(|text| !text.is_empty()).map(|t| t.to_lowercase());
        let term = get("TERM").unwrap_or_default();
        let names = |names: &[&str]| names.iter().any(|name| term.contains(name));
        let is_windows_console = cfg!(windows) && term.is_empty();
        let depth = if get("NO_COLOR").is_some() {
            None
        } else if get("STY").is_some() {
            // GNU screen 4 passes COLORTERM on, but makes noise of 24-bit colour.
            Some(Depth::Indexed)
        } else if matches!(get("COLORTERM").as_deref(), Some("truecolor" | "24bit"))
            || names(&TRUE_COLOUR_NAMES)
            || is_windows_console
        {
            Some(Depth::True)
        } else if names(&["256"]) || term == "xterm" && get("XTERM_VERSION").is_some() {
            Some(Depth::Indexed)
        } else if term.starts_with("vt") || term.ends_with("-mono") || term.ends_with("-m") {
            None
        } else {
            Some(Depth::Sixteen)
        };
        let locale = get("LC_ALL").or_else(|| get("LC_CTYPE")).or_else(|| get("LANG"));
        Self {
            dumb: term == "dumb",
            depth,
            unicode: locale.map_or(cfg!(windows), |name| name.replace('-', "").contains("utf8")),
            // A terminal that was started from inside tmux inherits the variable.
            multiplexed: names(&["tmux", "screen"])
                || get("TMUX").is_some() && !names(&TRUE_COLOUR_NAMES),
            always_claims_sixel: get("ZELLIJ").is_some(),
        }
    }
}

/// The column and row of our pane in the real terminal, if tmux lets graphics through to it.
pub(crate) fn tmux_passthrough() -> Option<[u32; 2]> {
    const FORMAT: &str =
        "#{allow-passthrough} #{pane_left} #{pane_top} #{status-position} #{status}";
    // Outside tmux, the command would ask some other session.
    std::env::var_os("TMUX")?;
    let mut tmux = Command::new("tmux");
    tmux.args(["display-message", "-p", "-t"]).arg(std::env::var_os("TMUX_PANE")?).arg(FORMAT);
    let answer = String::from_utf8(tmux.stdin(Stdio::null()).output().ok()?.stdout).ok()?;
    // Before 3.3 there is no such option, and everything is let through.
    let ["1" | "on" | "all" | "", left, top, position, status] =
        answer.trim_end().split(' ').collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let status_rows = status.parse().unwrap_or(u32::from(status == "on"));
    let above = if position == "top" { status_rows } else { 0 };
    Some([left.parse().ok()?, top.parse::<u32>().ok()? + above])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(variables: &str) -> Environment {
        Environment::from_variables(|name| {
            let mut pairs = variables.split(' ').filter_map(|pair| pair.split_once('='));
            pairs.find(|pair| pair.0 == name).map(|pair| pair.1.into())
        })
    }

    #[test]
    fn colours_follow_the_variables() {
        for (variables, depth) in [
            ("TERM=xterm-256color COLORTERM=truecolor", Some(Depth::True)),
            ("TERM=xterm-kitty", Some(Depth::True)),
            ("TERM=xterm-256color NO_COLOR=", Some(Depth::Indexed)),
            ("TERM=xterm XTERM_VERSION=XTerm(379)", Some(Depth::Indexed)),
            ("TERM=xterm", Some(Depth::Sixteen)),
            ("TERM=screen COLORTERM=truecolor STY=1.pts-0.box", Some(Depth::Indexed)),
            ("TERM=linux", Some(Depth::Sixteen)),
            ("TERM=vt100", None),
            ("TERM=xterm-kitty COLORTERM=truecolor NO_COLOR=1", None),
        ] {
            assert_eq!(with(variables).depth, depth, "{variables}");
        }
    }

    #[test]
    fn the_strongest_locale_variable_decides() {
        assert!(with("LANG=en_GB.UTF-8 LC_ALL=").unicode);
        assert!(with("LANG=C LC_CTYPE=C.utf8").unicode);
        assert!(!with("LANG=en_GB.UTF-8 LC_ALL=C").unicode);
        assert!(!with("LANG=de_DE.ISO-8859-1").unicode);
    }
}
