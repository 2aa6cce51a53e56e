//! A run of entries, compressed on its own.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::{Reason, varint};
use crate::value::Value;

/// The most entries of a block.
pub(crate) const BLOCK_ENTRIES: usize = 1 << 14;
const MOST_VARINT_BYTES: usize = 19;
const LEVEL: u8 = 4;

/// The gaps between rising numbers, the first from 0.
pub(crate) fn encode_keys(keys: impl Iterator<Item = u128>) -> Vec<u8> {
    let (mut bytes, mut next) = (Vec::new(), 0);
    for key in keys {
        varint::write(key - next, &mut bytes);
        next = key.wrapping_add(1);
    }
    bytes
}

/// Takes up to `count` keys off the front.
pub(super) fn decode_keys(bytes: &mut &[u8], count: usize) -> Result<Vec<u128>, Reason> {
    let (mut keys, mut next) = (Vec::with_capacity(count.min(bytes.len())), Some(0_u128));
    while keys.len() < count && !bytes.is_empty() {
        let key = next.and_then(|next| next.checked_add(varint::read(bytes)?));
        let key = key.ok_or("a key is out of range")?;
        keys.push(key);
        next = key.checked_add(1);
    }
    Ok(keys)
}

/// A block of entries with rising keys. It holds them as distances from the first.
pub(crate) fn encode_block(entries: impl Iterator<Item = (u128, Value)> + Clone) -> Vec<u8> {
    let (palette, codes) = palette_and_codes(entries.clone().map(|(_, value)| value));
    let mut plain = Vec::new();
    varint::write(palette.len() as u128, &mut plain);
    plain.extend(encode_keys(palette.iter().map(|&value| ordinal(value))));
    plain.extend(codes.iter().map(|&code| code as u8));
    if palette.len() > 256 {
        plain.extend(codes.iter().map(|&code| (code >> 8) as u8));
    }

    let mut keys = entries.map(|(key, _)| key).peekable();
    let first = keys.peek().copied().unwrap_or(0);
    let keys = compress_to_vec(&encode_keys(keys.map(|key| key - first)), LEVEL);
    let mut bytes = Vec::new();
    varint::write(keys.len() as u128, &mut bytes);
    bytes.extend(keys);
    bytes.extend(compress_to_vec(&plain, LEVEL));
    bytes
}

/// The different values in their order, and the place of each value among them.
fn palette_and_codes(values: impl Iterator<Item = Value>) -> (Vec<Value>, Vec<u16>) {
    let mut numbers = HashMap::with_hasher(FixedState::default());
    let mut codes = Vec::from_iter(values.map(|value| {
        let next = numbers.len() as u16;
        *numbers.entry(value).or_insert(next)
    }));
    let mut numbered = Vec::from_iter(numbers);
    numbered.sort_unstable();
    let mut places = vec![0; numbered.len()];
    for (place, &(_, number)) in numbered.iter().enumerate() {
        places[usize::from(number)] = place as u16;
    }
    for code in &mut codes {
        *code = places[usize::from(*code)];
    }
    (
        numbered.into_iter().map(|(value, _)| value).collect(),
        codes,
    )
}

/// Values in their order, from 1 up.
fn ordinal(value: Value) -> u128 {
    value.rank().abs_diff(i64::MIN).into()
}

fn value_of(ordinal: u128) -> Option<Value> {
    let value = Value::from_rank(i64::MIN.checked_add_unsigned(ordinal.try_into().ok()?)?);
    let is_value = crate::Bounds::UNKNOWN.contains(value);
    is_value.then_some(value)
}

/// A block that is ready for probes.
pub(super) struct Block {
    distances: Distances,
    codes: Vec<u16>,
    palette: Vec<Value>,
}

enum Distances {
    Near(Vec<u32>),
    Far(Vec<u128>),
}

impl Block {
    pub(super) fn decode(mut bytes: &[u8]) -> Result<Self, Reason> {
        const MALFORMED: Reason = "a block is malformed";
        let inflate = |bytes| {
            decompress_to_vec_with_limit(bytes, BLOCK_ENTRIES * MOST_VARINT_BYTES)
                .map_err(|_| "a block cannot be decompressed")
        };
        let size = |bytes: &mut &[u8]| {
            (varint::read(bytes).and_then(|size| usize::try_from(size).ok())).ok_or(MALFORMED)
        };
        let (keys, values) =
            size(&mut bytes).and_then(|len| bytes.split_at_checked(len).ok_or(MALFORMED))?;
        let (keys, values) = (inflate(keys)?, inflate(values)?);
        let (mut keys, mut values) = (&keys[..], &values[..]);
        let distances = decode_keys(&mut keys, BLOCK_ENTRIES)?;
        let count = size(&mut values)?.min(BLOCK_ENTRIES);
        let palette = decode_keys(&mut values, count)?.into_iter().map(value_of);
        let palette = palette.collect::<Option<Vec<_>>>().ok_or(MALFORMED)?;

        let planes = if palette.len() > 256 { 2 } else { 1 };
        if !keys.is_empty()
            || distances.first() != Some(&0)
            || values.len() != planes * distances.len()
        {
            return Err(MALFORMED);
        }
        let (low, high) = values.split_at(distances.len());
        let mut codes = Vec::from_iter(low.iter().map(|&low| u16::from(low)));
        for (code, &high) in codes.iter_mut().zip(high) {
            *code |= u16::from(high) << 8;
        }
        if codes
            .iter()
            .max()
            .is_some_and(|&code| usize::from(code) >= palette.len())
        {
            return Err(MALFORMED);
        }
        let distances = match distances.last() <= Some(&u32::MAX.into()) {
            true => Distances::Near(distances.iter().map(|&it| it as u32).collect()),
            false => Distances::Far(distances),
        };
        Ok(Self {
            distances,
            codes,
            palette,
        })
    }

    /// The value of the key that lies so far above the first.
    pub(super) fn get(&self, distance: u128) -> Option<Value> {
        let place = match &self.distances {
            Distances::Near(all) => all.binary_search(&distance.try_into().ok()?),
            Distances::Far(all) => all.binary_search(&distance),
        };
        Some(self.palette[usize::from(self.codes[place.ok()?])])
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = (u128, Value)> {
        self.codes.iter().enumerate().map(|(place, &code)| {
            let distance = match &self.distances {
                Distances::Near(all) => all[place].into(),
                Distances::Far(all) => all[place],
            };
            (distance, self.palette[usize::from(code)])
        })
    }

    pub(super) fn bytes(&self) -> usize {
        let distances = match &self.distances {
            Distances::Near(all) => size_of_val(&all[..]),
            Distances::Far(all) => all.capacity() * size_of::<u128>(),
        };
        distances + size_of_val(&self.codes[..]) + size_of_val(&self.palette[..])
    }
}
