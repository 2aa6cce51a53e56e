//! Files whose checksums hold whatever they contain, written from the format's specification alone.
//! The fuzzer uses this too.

use miniz_oxide::deflate::compress_to_vec;
use treeplay::games::Quixo;
use treeplay::tablebase::Tablebase;
use treeplay::{Error, Game};
use xxhash_rust::xxh3::xxh3_64;

/// The table of Quixo 3×3, as version 1 of the format has it.
pub const STORED: &[u8] = include_bytes!("../../stored/quixo-3.v1.table");

const FILE_BYTES: usize = 16;
pub const ROOT: usize = 100;
const HEADER_CHECKSUM: usize = 122;

/// A file's size and its header's checksum, made to fit.
pub fn sealed(mut file: Vec<u8>) -> Vec<u8> {
    let len = file.len() as u64;
    file[FILE_BYTES..][..8].copy_from_slice(&len.to_le_bytes());
    with_checksum(file)
}

pub fn with_checksum(mut file: Vec<u8>) -> Vec<u8> {
    let checksum = xxh3_64(&file[..HEADER_CHECKSUM]);
    file[HEADER_CHECKSUM..][..8].copy_from_slice(&checksum.to_le_bytes());
    file
}

/// Appends a part, and returns the reference to it.
fn append(file: &mut Vec<u8>, part: &[u8]) -> Vec<u8> {
    let (offset, len) = (file.len() as u64, part.len() as u32);
    file.extend(part);
    [
        &offset.to_le_bytes()[..],
        &len.to_le_bytes(),
        &xxh3_64(part).to_le_bytes(),
    ]
    .concat()
}

/// The stored table with one block in place of its own, and `more` bytes in the root.
pub fn with_block(first: u128, keys: &[u8], values: &[u8], more: &[u8]) -> Vec<u8> {
    let [keys, values] = [keys, values].map(|plain| compress_to_vec(plain, 1));
    let len = [keys.len() as u8 | 0x80, (keys.len() >> 7) as u8];
    let mut file = STORED.to_vec();
    let block = append(&mut file, &[&len[..], &keys, &values].concat());
    let root = append(
        &mut file,
        &[&first.to_le_bytes()[..], &block, more].concat(),
    );
    file[ROOT..][..root.len()].copy_from_slice(&root);
    sealed(file)
}

/// Any bytes, as a file, a header or the contents of a block, give answers or an error about the file.
pub fn check(game: &Quixo, bytes: &[u8]) {
    let mut header = STORED.to_vec();
    (header[FILE_BYTES..HEADER_CHECKSUM].iter_mut().zip(bytes)).for_each(|(old, new)| *old ^= new);
    let mut sections = bytes.splitn(3, |&byte| byte == b'|');
    let [keys, values, more] = [(); 3].map(|()| sections.next().unwrap_or_default());
    for file in [
        bytes.to_vec(),
        with_checksum(header),
        with_block(0, keys, values, more),
    ] {
        let result = Tablebase::from_bytes(game, file).and_then(|table| {
            assert!(table.positions() >= table.wins());
            table.principal_line(&game.start())?;
            table.verify()
        });
        assert!(
            matches!(
                result,
                Ok(()) | Err(Error::File { .. } | Error::WrongEntry { .. })
            ),
            "{result:?}"
        );
    }
}
