//! Sorting records by the digits of their keys.

use bytemuck::Pod;

use super::record::{Key, Record};

const FEW_RECORDS: usize = 128;
const MOST_DIGIT_BITS: u32 = 11;
/// A pass that must go to main memory keeps few streams open.
const TOP_DIGIT_BITS: u32 = 8;
const MOST_PASSES: usize = 4;
const CACHED_BYTES: usize = 1 << 22;

/// Sorts by the bits of the keys from `lowest_bit` up. `spare` is as long as `records`.
pub(super) fn sort<K: Key, D: Pod>(
    records: &mut [Record<K, D>],
    spare: &mut [Record<K, D>],
    lowest_bit: u32,
) {
    if !records.is_sorted_by_key(Record::key) {
        sort_across(records, spare, false, lowest_bit);
    }
}

/// Leaves the result in `other` if it `moves`, and else in `records`.
///
/// The top digit splits the records until they fit the cache and differ in few digits; those are
/// then sorted from the lowest up. Bits in which all agree cost nothing.
fn sort_across<K: Key, D: Pod>(
    records: &mut [Record<K, D>],
    other: &mut [Record<K, D>],
    moves: bool,
    lowest_bit: u32,
) {
    if records.len() <= FEW_RECORDS {
        records.sort_unstable_by_key(Record::key);
        if moves {
            other.copy_from_slice(records);
        }
        return;
    }
    let first: u128 = records[0].key().into();
    let differing = (records.iter()).fold(0, |bits, record| bits | (record.key().into() ^ first));
    let differing = differing >> lowest_bit << lowest_bit;
    let width = (records.len().ilog2()).min(MOST_DIGIT_BITS);
    let passes = digits(differing, width).count();
    if passes > MOST_PASSES || passes > 1 && size_of_val(records) > CACHED_BYTES {
        let shift = (differing.ilog2() + 1).saturating_sub(TOP_DIGIT_BITS);
        let (mut ends, mut start) = ([0; 1 << TOP_DIGIT_BITS], 0);
        distribute(records, other, shift, &mut ends);
        for end in ends.map(|end| end as usize) {
            let (bucket, room) = (&mut other[start..end], &mut records[start..end]);
            sort_across(bucket, room, !moves, lowest_bit);
            start = end;
        }
        return;
    }
    let (mut from, mut to) = (records, other);
    for shift in digits(differing, width) {
        distribute(
            from,
            to,
            shift,
            &mut [0; 1 << MOST_DIGIT_BITS][..1 << width],
        );
        (from, to) = (to, from);
    }
    if (passes % 2 == 1) != moves {
        to.copy_from_slice(from);
    }
}

/// Where the fewest digits of this width begin that cover all the `bits`, from the lowest up.
fn digits(mut bits: u128, width: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let shift = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= u128::MAX.unbounded_shl(shift + width);
        Some(shift)
    })
}

/// A stable sort by one digit, with a value for each of the `ends`. Those begin as zeros.
#[inline(always)]
fn distribute<K: Key, D: Pod>(
    from: &[Record<K, D>],
    to: &mut [Record<K, D>],
    shift: u32,
    ends: &mut [u32],
) {
    // Records go four at a time, since a processor may hold a load until it knows the address of
    // every store before it. That saves a quarter.
    let mask = ends.len() - 1;
    let digit = |record: &Record<K, D>| record.key().bits_from(shift) & mask;
    let (fours, rest) = from.as_chunks::<4>();
    for [a, b, c, d] in fours {
        for digit in [digit(a), digit(b), digit(c), digit(d)] {
            ends[digit] += 1;
        }
    }
    for record in rest {
        ends[digit(record)] += 1;
    }
    let mut total = 0;
    for count in &mut *ends {
        (*count, total) = (total, total + *count);
    }
    let mut next_place = |digit: usize| {
        ends[digit] += 1;
        ends[digit] as usize - 1
    };
    for four @ [a, b, c, d] in fours {
        let [a, b, c, d] = [digit(a), digit(b), digit(c), digit(d)];
        let places = [next_place(a), next_place(b), next_place(c), next_place(d)];
        for (record, place) in four.iter().zip(places) {
            to[place] = *record;
        }
    }
    for record in rest {
        to[next_place(digit(record))] = *record;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hash::hash_of;

    #[test]
    fn digits_sort_as_comparisons_do() {
        let masks = [0, 1 << 127, 0xfff, 0xff00_ffff_0ff0, u128::MAX];
        for (len, mask) in [0, 100, 3001, 220_000]
            .map(|len| masks.map(|mask| (len, mask)))
            .concat()
        {
            let key = |at: u32| (u128::from(hash_of(&at)) << 64 | u128::from(hash_of(&!at))) & mask;
            let mut expected = Vec::from_iter((0..len).map(|at| (key(at), at)));
            let mut records = Vec::from_iter(expected.iter().map(|&(k, d)| Record::new(k, d)));
            let spare = &mut records.clone();
            sort(&mut records, spare, 0);
            assert!(records.is_sorted_by_key(Record::key));

            let mut found = Vec::from_iter(records.iter().map(|it| (it.key, it.data)));
            found.sort_unstable();
            expected.sort_unstable();
            assert_eq!(found, expected);
        }
    }
}
