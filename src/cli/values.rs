//! Readers for argument values, whose refusals say what is wrong and what is allowed.

use std::error::Error;
use std::ffi::OsString;
use std::fmt::Display;
use std::num::{IntErrorKind, ParseIntError};
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{OsStringValueParser, TypedValueParser};

/// Makes a clap parser of `read`. Unlike clap's own, it names an argument that is not UTF-8.
pub fn by<T, E>(read: fn(&str) -> Result<T, E>) -> impl TypedValueParser<Value = T>
where
    T: Clone + Send + Sync + 'static,
    E: Into<Box<dyn Error + Send + Sync>> + 'static,
{
    OsStringValueParser::new().try_map(move |value: OsString| match value.to_str() {
        Some(text) => read(text).map_err(Into::<Box<dyn Error + Send + Sync>>::into),
        None => Err("it is not UTF-8 text".into()),
    })
}

/// A line of help that lists what an option takes, from the list that its reader uses.
pub fn choices(help: &str, all: impl IntoIterator<Item = impl Display>) -> String {
    let names: Vec<String> = all.into_iter().map(|name| name.to_string()).collect();
    format!("{help}: {}", names.join(", "))
}

/// Reads a whole number within `range`.
pub fn whole<T>(text: &str, range: RangeInclusive<T>) -> Result<T, String>
where
    T: FromStr<Err = ParseIntError> + PartialOrd + Display,
{
    let (least, most) = (range.start(), range.end());
    checked(text, &range)
        .map_err(|fault| format!("{fault}; use a whole number from {least} to {most}"))
}

/// The number in `text`, or its fault alone, for a caller that has its own words for the range.
pub fn checked<T>(text: &str, range: &RangeInclusive<T>) -> Result<T, &'static str>
where
    T: FromStr<Err = ParseIntError> + PartialOrd,
{
    match text.trim().parse::<T>() {
        Ok(number) if range.contains(&number) => Ok(number),
        Ok(number) if number < *range.start() => Err("it is too small"),
        Err(error) if *error.kind() != IntErrorKind::PosOverflow => Err(not_whole(text.trim())),
        _ => Err("it is too large"),
    }
}

/// Reads a number of seconds above 0, which may have a fraction.
pub fn seconds(text: &str) -> Result<Duration, String> {
    let fault = match text.trim().parse::<f64>() {
        Ok(number) if number < 0.0 => "it is negative",
        Ok(0.0) => "it is zero",
        Ok(number) if number.is_finite() => match Duration::try_from_secs_f64(number) {
            Ok(time) => return Ok(time),
            Err(_) => "it is too large",
        },
        _ => "it is not a number",
    };
    Err(format!("{fault}; use seconds above 0, such as 2 or 0.5"))
}

/// Why `text` is no whole number of any size.
fn not_whole(text: &str) -> &'static str {
    match text.parse::<f64>() {
        Ok(number) if number < 0.0 => "it is negative",
        Ok(number) if number.fract() > 0.0 => "it is a fraction",
        Ok(number) if number.is_finite() => "it is not written in digits alone",
        _ => "it is not a number",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_fault_is_named() {
        for (text, fault) in [
            ("0", "too small"),
            ("100", "too large"),
            ("999999999999999999999999999999", "too large"),
            ("-7", "negative"),
            ("7.5", "a fraction"),
            ("7.0", "not written in digits alone"),
            ("inf", "not a number"),
            ("", "not a number"),
        ] {
            let expected = format!("it is {fault}; use a whole number from 1 to 99");
            assert_eq!(whole(text, 1..=99_usize), Err(expected));
        }
        assert_eq!(whole(" 99", 1..=99_usize), Ok(99));
    }

    #[test]
    fn seconds_may_be_a_fraction_and_each_fault_is_named() {
        assert_eq!(seconds(" 0.25"), Ok(Duration::from_millis(250)));
        for (text, fault) in [
            ("-1", "negative"),
            ("0", "zero"),
            ("1e30", "too large"),
            ("inf", "not a number"),
            ("NaN", "not a number"),
            ("2s", "not a number"),
        ] {
            assert!(seconds(text).unwrap_err().contains(fault), "{text}");
        }
    }
}
