//! Numbers in as few bytes as they need: seven bits in each, the lowest first.

#[inline]
pub(super) fn write(mut number: u128, bytes: &mut Vec<u8>) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

/// Takes a number off the front. `None` if it is cut short or does not fit.
#[inline]
pub(super) fn read(bytes: &mut &[u8]) -> Option<u128> {
    let (mut number, mut shift) = (0, 0);
    loop {
        let byte = *bytes.split_off_first()?;
        let bits = u128::from(byte & 0x7f);
        number |= bits.checked_shl(shift).filter(|it| it >> shift == bits)?;
        if byte < 0x80 {
            return Some(number);
        }
        shift += 7;
    }
}
