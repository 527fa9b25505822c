//! Numbers as people type them: with a decimal comma, thousands set apart, or a percent sign.

use stage::{Error, Kind, Setting};

/// In plain digits, what a setting's own reading has refused, if it is such a number.
pub(super) fn respell(setting: &Setting, typed: &str) -> Result<Option<String>, Error> {
    let (key, typed) = (setting.key, typed.trim());
    if let Some(percent) = typed.strip_suffix('%') {
        let percent = percent.trim().replace(',', ".").parse::<f64>().ok();
        return Ok(match setting.kind {
            Kind::Number { max: 1.0, .. } => percent.map(|it| (it / 100.0).to_string()),
            _ => percent.filter(|_| setting.about.contains("percent")).map(|it| it.to_string()),
        });
    }
    let decimal = typed.replace(',', ".");
    Ok(match (setting.kind, without_thousands(typed)) {
        (Kind::Number { .. }, Some(whole)) if typed.matches(',').count() == 1 => {
            let cause = format!("{key}: {typed} could mean two things; type {whole} or {decimal}");
            return Err(Error::input(cause));
        }
        (Kind::Number { .. } | Kind::Whole { .. }, whole) => whole.or(Some(decimal)),
        _ => None,
    })
}

/// A warning for a whole number such as `20.000`, which is taken for 20.
pub fn doubt(setting: &Setting, typed: &str) -> Option<Error> {
    let (key, typed) = (setting.key, typed.trim());
    let taken =
        typed.strip_suffix(".000").filter(|it| it.bytes().all(|byte| byte.is_ascii_digit()))?;
    let meant = without_thousands(typed).filter(|_| matches!(setting.kind, Kind::Whole { .. }))?;
    Some(Error::input(format!(
        "{key}: {typed} is taken for {taken}; type {meant} if you meant that"
    )))
}

/// A seed: any 64-bit number, which may be negative or hexadecimal.
pub fn parse_seed(text: &str) -> Result<u64, String> {
    let hexadecimal =
        text.strip_prefix("0x").and_then(|digits| u64::from_str_radix(digits, 16).ok());
    let negative = || text.parse().ok().map(i64::cast_unsigned);
    (hexadecimal.or_else(|| text.parse().ok()).or_else(negative))
        .ok_or_else(|| format!("expected a whole number from 0 to {}", u64::MAX))
}

fn without_thousands(typed: &str) -> Option<String> {
    let groups: Vec<_> = typed.split([',', '.', '\'', '’', ' ', '\u{a0}', '\u{202f}']).collect();
    let (first, others) = groups.split_first()?;
    let is_grouped = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && !others.is_empty()
        && others.iter().all(|group| group.len() == 3);
    is_grouped.then(|| groups.concat()).filter(|it| it.bytes().all(|byte| byte.is_ascii_digit()))
}
