//! A setting's controls, in XML that XScreenSaver and Xfce both read, each in its own way.
//!
//! Xfce takes `arg-unset` for `arg-set` and a text field for a tick box. It cuts a number to a whole
//! one, drops a 0, and passes even a default on. XScreenSaver reads a bound in the user's locale, so
//! `0.5` may be 0. Only lists and plain tick boxes suit both, and the rest get a control for each:
//! Xfce skips an element whose `id` is empty, and XScreenSaver skips `<_select>`, which Xfce reads
//! as `<select>`.

use stage::{Kind, Setting};

/// Stands for a default that depends on the edition.
const BY_EDITION: &str = "by edition";
/// A slider moves in whole steps, so it suits only a range that has this many.
const SLIDER_STEPS: f32 = 100.0;

/// The elements that set a setting through this option.
pub(super) fn control(setting: &Setting, option: &str) -> String {
    let Setting { key, default, label, unit, .. } = setting;
    let name = escape(&if unit.is_empty() { label.clone() } else { format!("{label}, {unit}") });
    // A host passes only what differs from one fixed default. Where the editions disagree, that
    // has to be no value at all, so that any of them can be chosen in any edition.
    let varies = !setting.editions.is_empty();
    let default = if varies { BY_EDITION } else { default };
    let is_always_set = !setting.auto && !varies;
    // The default comes first, as that is what Xfce's "Restore Defaults" picks.
    let options = |values: &[&str], prefix: &str| {
        let others = setting.auto.then_some(&"auto").into_iter().chain(values);
        let others = others.filter(|&&value| value != default);
        let line = |value, sets| {
            format!("        <option id=\"{value}\" _label=\"{prefix}{value}\"{sets}/>\n")
        };
        let others = others.map(|value| line(*value, format!(r#" arg-set="{option} {value}""#)));
        line(default, String::new()) + &others.collect::<String>()
    };
    let choice = |values: &[&str]| {
        format!("<select id=\"{key}\">\n{}      </select>", options(values, &format!("{name}: ")))
    };
    let takes = format!(r#"id="" arg="{option} %""#);
    // An empty field passes nothing, which leaves the default.
    let field = |hint: &str| format!(r#"<string {takes} _label="{name} ({})"/>"#, escape(hint));
    let number = |kind: &str, min: f64, max: f64| {
        format!(
            r#"<number {takes} type="{kind}" _label="{name}" low="{min}" high="{max}" default="{default}""#
        )
    };
    let with_list = |control: String, values: Vec<String>| {
        let options = options(&values.iter().map(String::as_str).collect::<Vec<_>>(), "");
        format!(
            "{control}\n      <_select id=\"{key}\" _label=\"{name}\">\n{options}      </_select>"
        )
    };
    let control = match setting.kind {
        Kind::Flag if is_always_set && default == "false" => {
            format!(r#"<boolean id="{key}" _label="{name}" arg-set="{option} true"/>"#)
        }
        Kind::Flag => choice(&["true", "false"]),
        Kind::Choice(names) => choice(names),
        Kind::Whole { min, max } => {
            let spinner = number("spinbutton", min.into(), max.into()) + "/>";
            let values = round_values(min.into(), max.into(), 1.0);
            with_list(if is_always_set { spinner } else { field(default) }, values)
        }
        Kind::Number { min, max } => {
            let slides = is_always_set
                && max - min >= SLIDER_STEPS
                && !format!("{min} {max} {default}").contains('.');
            let [low, high] = [min, max].map(|end| end.to_string().parse().unwrap_or_default());
            let control = match slides {
                true => {
                    number("slider", low, high)
                        + &format!(r#" _low-label="{min}" _high-label="{max}"/>"#)
                }
                false => field(&format!("{min} to {max}; {default}")),
            };
            with_list(control, round_values(low, high, 0.0))
        }
        Kind::Source(_) => {
            format!(r#"<file id="{key}" type="file" arg="{option} %" _label="{name}"/>"#)
        }
        // Xfce's colour button would pass black for every colour that is left alone.
        _ => field(default),
    };
    format!("      {control}\n")
}

/// A range's ends and round numbers between them: evenly spaced, or in a wide range 1, 2, 5, 10...
fn round_values(min: f64, max: f64, finest: f64) -> Vec<String> {
    let powers = std::iter::successors(Some(1_u64), |power| power.checked_mul(10)).take(14);
    // In ten-thousandths, so that no sum has an odd last digit.
    let series = powers.flat_map(|power| [1, 2, 5].map(|digit| digit * power));
    let value = |units: u64| units as f64 / 10_000.0;
    let between: Vec<_> = if max > 200.0 * min.max(1.0) {
        series.map(value).filter(|&it| it >= 1.0 || min > 0.0).collect()
    } else {
        let least = ((max - min) / 20.0).max(finest);
        let step = series.into_iter().find(|&step| value(step) >= least).unwrap_or(u64::MAX);
        (1..).map(|count| value(step.saturating_mul(count))).take_while(|&it| it < max).collect()
    };
    let between = between.into_iter().filter(|&it| min < it && it < max);
    [min].into_iter().chain(between).chain([max]).map(|it| it.to_string()).collect()
}

pub(crate) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

#[test]
fn lists_have_round_numbers_and_both_ends() {
    let listed = |min, max, finest| round_values(min, max, finest).join(" ");
    assert!(listed(0.0, 1.0, 0.0).starts_with("0 0.05 0.1 0.15 0.2 0.25 0.3 0.35"));
    assert_eq!(listed(1.0, 4.0, 1.0), "1 2 3 4");
    assert_eq!(listed(0.0, 1440.0, 0.0), "0 1 2 5 10 20 50 100 200 500 1000 1440");
}
