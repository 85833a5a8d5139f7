#![no_std]

const PRIMES: [u64; 3] = [1_000_000_007, (1 << 61) - 1, u64::MAX - 58];

/// base to the power of 65,537, modulo a prime. An index past the table panics, which ends the work-item.
#[no_mangle]
pub extern "C" fn power(base: u64, prime: usize) -> u64 {
    let modulus = PRIMES[prime] as u128;
    let squared = (0..16).fold(base as u128, |x, _| x * x % modulus);
    (squared * base as u128 % modulus) as u64
}
