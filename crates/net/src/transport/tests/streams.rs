//! How far each end of the reliable stream goes.

use std::iter::from_fn;

use crate::transport::stream::{Chunk, Incoming, Outgoing};

fn is_taken(number: u16, bytes: Vec<u8>) -> bool {
    Incoming::default().receive(Chunk { number, bytes }, 100).is_ok()
}

fn long_message() -> Outgoing {
    let mut outgoing = Outgoing::default();
    outgoing.push(vec![0; 300_000]);
    outgoing
}

#[test]
fn a_chunk_has_at_most_1000_bytes() {
    assert_eq!([1000, 1001].map(|length| is_taken(1, vec![0; length])), [true, false]);
}

#[test]
fn a_length_that_is_no_number_ends_the_stream() {
    assert_eq!([2, 20].map(|length| is_taken(0, vec![u8::MAX; length])), [true, false]);
}

#[test]
fn at_most_64_chunks_wait_to_be_acknowledged() {
    let mut outgoing = long_message();
    assert_eq!(from_fn(|| outgoing.next_chunk()).count(), 64);
    outgoing.acknowledge(5);
    assert_eq!(from_fn(|| outgoing.next_chunk()).count(), 1);
}

#[test]
fn a_sender_goes_as_far_past_a_lost_chunk_as_the_receiver_allows_and_no_farther() {
    let mut outgoing = long_message();
    let mut last = outgoing.next_chunk().unwrap().number;
    while let Some(chunk) = outgoing.next_chunk() {
        outgoing.acknowledge(chunk.number);
        last = chunk.number;
    }
    assert_eq!([last, last + 1].map(|number| is_taken(number, vec![0])), [true, false]);
}

#[test]
fn the_share_received_goes_on_rising_while_a_chunk_is_missing() {
    const LENGTH: usize = 100_000;
    let (mut outgoing, mut incoming) = (Outgoing::default(), Incoming::default());
    outgoing.push(vec![0; LENGTH]);
    for chunk in from_fn(|| outgoing.next_chunk()).take(52) {
        if chunk.number != 1 {
            assert!(incoming.receive(chunk, LENGTH).is_ok());
        }
    }
    assert_eq!(incoming.percent_received(), Some(50));
}
