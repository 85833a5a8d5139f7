#![no_std]

const PRIMES: [u64; 3] = [1_000_000_007, (1 << 61) - 1, u64::MAX - 58];

extern "C" {
    fn get_global_id(axis: u32) -> usize;
}

/// base to the power of 65,537, modulo a prime. An index past the table panics, which ends the work-item.
fn power(base: u64, prime: usize) -> u64 {
    let modulus = PRIMES[prime] as u128;
    let squared = (0..16).fold(base as u128, |x, _| x * x % modulus);
    (squared * base as u128 % modulus) as u64
}

#[no_mangle]
pub unsafe extern "C" fn powers(out: *mut u64, base: u64) {
    let id = get_global_id(0);
    *out.add(id) = power(base, id);
}

/// It never runs: a panic becomes a trap before it gets here.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
