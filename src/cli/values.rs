//! Readers for argument values, whose refusals say what is wrong and what is allowed.

use std::error::Error;
use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::num::{IntErrorKind, ParseIntError};
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{OsStringValueParser, PossibleValue, TypedValueParser};

/// Makes a clap parser of `read`. Unlike clap's own, it names an argument that is not UTF-8.
pub fn by<T, E>(
    read: impl Fn(&str) -> Result<T, E> + Clone + Send + Sync + 'static,
) -> impl TypedValueParser<Value = T>
where
    T: Clone + Send + Sync + 'static,
    E: Into<Box<dyn Error + Send + Sync>> + 'static,
{
    OsStringValueParser::new().try_map(move |value: OsString| match value.to_str() {
        Some(text) => read(text).map_err(Into::<Box<dyn Error + Send + Sync>>::into),
        None => Err("it is not UTF-8 text".into()),
    })
}

/// Makes the parser of an option with fixed values, which the help and the completions then list.
pub fn one_of<T>(all: &[T]) -> impl TypedValueParser<Value = T> + use<T>
where
    T: FromStr + Display + Clone + Send + Sync + 'static,
    T::Err: Into<Box<dyn Error + Send + Sync>> + 'static,
{
    // clap takes only names that last as long as the program.
    let names = all.iter().map(|value| &*value.to_string().leak());
    listed(str::parse::<T>, names.collect())
}

/// As [`one_of`], for a type that has no names of its own. `read` alone decides what is accepted.
pub fn listed<T, E>(
    read: fn(&str) -> Result<T, E>,
    names: Vec<&'static str>,
) -> impl TypedValueParser<Value = T>
where
    T: Clone + Send + Sync + 'static,
    E: Into<Box<dyn Error + Send + Sync>> + 'static,
{
    Listed(by(read), names)
}

/// Makes the parser of an option that takes either of two words, in any letter case.
pub fn either<T: Copy + Send + Sync + 'static>(
    choices: [(&'static str, T); 2],
) -> impl TypedValueParser<Value = T> {
    let [one, other] = choices.map(|it| it.0);
    let read = move |text: &str| match choices.iter().find(|it| it.0 == text.to_lowercase()) {
        Some(&(_, value)) => Ok(value),
        None => Err(format!("use {one} or {other}")),
    };
    Listed(by(read), vec![one, other])
}

/// A parser, and the values to offer for it.
#[derive(Clone)]
struct Listed<P>(P, Vec<&'static str>);

impl<P: TypedValueParser> TypedValueParser for Listed<P> {
    type Value = P::Value;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<P::Value, clap::Error> {
        self.0.parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.1.iter().copied().map(PossibleValue::new)))
    }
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
