//! Codes and tokens from the system's generator. There is no fallback that could be guessed.

use rand::TryRng;
use rand::rngs::SysRng;

use crate::net::protocol::Code;

/// A code for a host that was given none.
pub fn random_code() -> Result<Code, String> {
    bits().map(Code::spoken)
}

/// What a guest is known by when it comes back.
pub fn random_token() -> Result<Code, String> {
    Ok(Code::token(u128::from(bits()?) << 64 | u128::from(bits()?)))
}

/// 64 random bits.
fn bits() -> Result<u64, String> {
    let bits = SysRng.try_next_u64();
    bits.map_err(|cause| format!("the system has no random numbers to give ({cause})"))
}
