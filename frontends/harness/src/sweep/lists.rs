//! Lists of values and seeds, as they are typed: `A,B,C`, where an item may be `FROM..TO:STEP`.

use std::collections::BTreeSet;
use std::fmt::Debug;

use host::Error;

/// The most items in a list, and the most combinations of them.
pub(super) const MOST: usize = 100_000;

/// The values of a setting, yet to be checked against it. Only numbers have ranges, as a path may
/// hold two dots.
pub(super) fn values(typed: &str, are_numbers: bool) -> Result<Vec<String>, Error> {
    expand(typed, |item| {
        let is_padded = item.len() == 3 && item.starts_with('0') && item.parse::<u8>().is_ok();
        match range(item).filter(|_| are_numbers) {
            Some(range) => numbers(item, range),
            None if are_numbers && is_padded => Err(Error::input(format!(
                "commas separate the values, so {item} is one; write a thousand as 1000"
            ))),
            None => Ok(vec![item.into()]),
        }
    })
}

pub(super) fn seeds(typed: &str) -> Result<Vec<u64>, Error> {
    let seeds = expand(typed, |item| {
        let [from, to, step] = range(item).unwrap_or([item, item, "1"]).map(str::parse::<u64>);
        let (Ok(from), Ok(to), Ok(step)) = (from, to, step) else {
            let most = u64::MAX;
            let expected = format!("whole numbers from 0 to {most}, as in 1..30 or 1,5,9");
            return Err(Error::input(format!("expected {expected}, but got {item:?}")));
        };
        check_direction(item, from <= to && step > 0)?;
        check_length(((to - from) / step).saturating_add(1))?;
        check_end(item, (to - from) % step == 0, || to - (to - from) % step)?;
        Ok((0..=(to - from) / step).map(|steps| from + steps * step).collect())
    })?;
    check_distinct(&seeds).map(|()| seeds)
}

/// A value that came twice would count twice in a mean.
pub(super) fn check_distinct<T: Ord + Debug>(items: &[T]) -> Result<(), Error> {
    let mut seen = BTreeSet::new();
    let repeated = items.iter().find(|&item| !seen.insert(item));
    repeated.map_or(Ok(()), |item| Err(Error::input(format!("{item:?} comes twice"))))
}

fn expand<T>(typed: &str, read: impl Fn(&str) -> Result<Vec<T>, Error>) -> Result<Vec<T>, Error> {
    let mut all = Vec::new();
    for item in typed.split(',').map(str::trim).filter(|item| !item.is_empty()) {
        all.extend(read(item)?);
        check_length(all.len() as u64)?;
    }
    if all.is_empty() { Err(Error::input("the list is empty")) } else { Ok(all) }
}

/// The start, the end and the step.
fn range(item: &str) -> Option<[&str; 3]> {
    let (from, rest) = item.split_once("..")?;
    let (to, step) = rest.split_once(':').unwrap_or((rest, "1"));
    Some([from, to, step].map(str::trim))
}

fn numbers(item: &str, range: [&str; 3]) -> Result<Vec<String>, Error> {
    let read = |text: &str| text.replace('_', "").parse().ok().filter(|n: &f64| n.is_finite());
    // With three dots, 0...5 would end at a half.
    let ([Some(from), Some(to), Some(step)], false) = (range.map(read), item.contains("..."))
    else {
        return Err(Error::input(format!(
            "expected FROM..TO:STEP, as in 0..1:0.25, but got {item:?}"
        )));
    };
    check_direction(item, from <= to && step > 0.0)?;
    let steps = (to - from) / step;
    check_length((steps + 1.0) as u64)?;
    // Rounded, so that three steps of 0.1 are 0.3.
    let after = |steps: f64| ((from + steps * step) * 1e12).round() / 1e12;
    let after = |steps: f64| if step.fract() == 0.0 { from + steps * step } else { after(steps) };
    check_end(item, (steps - steps.round()).abs() < 1e-9, || after(steps.floor()))?;
    Ok((0..=steps.round() as u32).map(|steps| after(steps.into()).to_string()).collect())
}

fn check_direction(item: &str, rises: bool) -> Result<(), Error> {
    let cause = "a range goes from the smaller end to the larger, by a step above 0";
    if rises { Ok(()) } else { Err(Error::input(cause).at(item)) }
}

fn check_length(length: u64) -> Result<(), Error> {
    let too_long = || Error::input(format!("a list has at most {MOST} values"));
    if length <= MOST as u64 { Ok(()) } else { Err(too_long()) }
}

fn check_end<T: ToString>(item: &str, is_met: bool, last: impl Fn() -> T) -> Result<(), Error> {
    if is_met {
        return Ok(());
    }
    let last = last().to_string();
    let cause = format!("the steps stop at {last} and miss the end; choose another :STEP or end");
    Err(Error::input(cause).at(item))
}

#[test]
fn ranges_have_both_ends_and_no_rounding_noise() {
    let expanded = |typed| values(typed, true).unwrap().join(" ");
    assert_eq!(expanded("0..0.3:0.1"), "0 0.1 0.2 0.3");
    assert_eq!(expanded("-0.3..0.1:0.1"), "-0.3 -0.2 -0.1 0 0.1");
    assert_eq!(expanded("auto, 1..3, 10 .. 30 : 10, 7..7,"), "auto 1 2 3 10 20 30 7");
    assert_eq!(expanded("999_999_998..1e9"), "999999998 999999999 1000000000");
    assert_eq!(values("../a.png,b..c", false).unwrap(), ["../a.png", "b..c"]);
    assert_eq!(seeds("9,1..5:2").unwrap(), [9, 1, 3, 5]);
    let top = u64::MAX;
    assert_eq!(seeds(&format!("{}..{top}", top - 1)).unwrap(), [top - 1, top]);
}
