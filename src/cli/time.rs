//! The value of `--time`, for every command that has it.

use std::time::Duration;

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fractions_are_read_and_each_fault_is_named() {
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
