//! What one process sends to another.

use std::io::Write;

use timely::Accountable;
use timely::bytes::arc::{Bytes, BytesMut};
use timely::communication::Push;
use timely::dataflow::channels::pushers::exchange::Distributor;
use timely::dataflow::channels::{ContainerBytes, Message, Stamp};

use crate::tablebase::build::seat::Letter;

/// A parcel begins with who sends it, whom it is for, and its kind.
const LABEL_BYTES: usize = 3;
/// A letter begins with its shard, its channel, and its length in two bytes.
const ADDRESS_BYTES: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Kind {
    /// Letters, one after another.
    Letters,
    /// What the sender has to say at the end of a sitting.
    Note,
    /// A parcel of letters has been taken in, so another may be sent.
    Receipt,
    /// The sender is alive.
    Pulse,
    /// The sender asks all to break off the sitting.
    Hurry,
    /// The text of the error with which the sender ends.
    LastWords,
    /// The same, if the fault lies with the rules.
    LastWordsOnRules,
    #[default]
    Unknown,
}

impl Kind {
    const KNOWN: [Self; 7] = [
        Self::Letters,
        Self::Note,
        Self::Receipt,
        Self::Pulse,
        Self::Hurry,
        Self::LastWords,
        Self::LastWordsOnRules,
    ];
}

/// It is a container to `timely`, so that its bytes are neither encoded nor copied on arrival.
#[derive(Clone, Default)]
pub(super) struct Parcel {
    pub(super) from: u8,
    pub(super) to: u8,
    pub(super) kind: Kind,
    /// `None` in the default, which `timely` takes for an empty container.
    body: Option<Bytes>,
}

impl Parcel {
    /// Four of them fit into a buffer of `timely`.
    pub(super) const MOST_BYTES: usize = 255 << 10;

    pub(super) fn new(from: usize, to: usize, kind: Kind, body: Vec<u8>) -> Self {
        Self {
            from: from as u8,
            to: to as u8,
            kind,
            body: Some(BytesMut::from(body).freeze()),
        }
    }

    pub(super) fn body(&self) -> &[u8] {
        self.body.as_deref().unwrap_or_default()
    }
}

/// Adds a letter to the body of a parcel, unless that is full.
pub(super) fn pack(letter: Letter<'_>, body: &mut Vec<u8>) -> bool {
    let has_room = body.len() + ADDRESS_BYTES + letter.bytes.len() <= Parcel::MOST_BYTES;
    if has_room {
        body.reserve_exact(Parcel::MOST_BYTES - body.len());
        body.extend([letter.shard as u8, letter.channel as u8]);
        body.extend((letter.bytes.len() as u16).to_le_bytes());
        body.extend_from_slice(letter.bytes);
    }
    has_room
}

/// Takes the first letter off the body of a parcel, if a whole one is there.
pub(super) fn unpack<'a>(body: &mut &'a [u8]) -> Option<Letter<'a>> {
    let &[shard, channel, low, high] = body.split_off(..ADDRESS_BYTES)?.first_chunk()?;
    Some(Letter {
        shard: shard.into(),
        channel: channel.into(),
        bytes: body.split_off(..u16::from_le_bytes([low, high]).into())?,
    })
}

impl Accountable for Parcel {
    fn record_count(&self) -> i64 {
        self.body.is_some().into()
    }
}

impl ContainerBytes for Parcel {
    fn from_bytes(mut bytes: Bytes) -> Self {
        let label = bytes.extract_to(bytes.len().min(LABEL_BYTES));
        let [from, to, kind] = label[..].try_into().unwrap_or([u8::MAX; LABEL_BYTES]);
        Self {
            from,
            to,
            kind: (Kind::KNOWN.get(usize::from(kind)).copied()).unwrap_or_default(),
            body: Some(bytes),
        }
    }

    fn length_in_bytes(&self) -> usize {
        LABEL_BYTES + self.body().len()
    }

    fn into_bytes<W: Write>(&self, writer: &mut W) {
        (writer.write_all(&[self.from, self.to, self.kind as u8]))
            .and_then(|()| writer.write_all(self.body()))
            .expect("timely makes room for `length_in_bytes`");
    }
}

/// Sends each parcel on, whole and at once, to the process that it is for.
pub(super) struct ByAddress;

impl Distributor<Parcel> for ByAddress {
    fn partition<T: Clone, P: Push<Message<T, Parcel>>>(
        &mut self,
        parcel: &mut Parcel,
        stamp: &Stamp<T>,
        pushers: &mut [P],
    ) {
        let pusher = &mut pushers[usize::from(parcel.to)];
        Message::push_at(parcel, stamp.clone(), pusher);
    }

    fn flush<T: Clone, P: Push<Message<T, Parcel>>>(&mut self, _: &Stamp<T>, _: &mut [P]) {}
}
