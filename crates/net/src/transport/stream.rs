//! Reliable messages, as a stream of numbered chunks. lightyear resends each chunk until it is
//! acknowledged. Order, pace and size are kept here, since lightyear would send all of a large
//! message at once, and hold any amount that a peer sent out of turn.

use std::collections::{HashMap, VecDeque};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// Bytes. One fits in a packet.
const CHUNK: usize = 1000;
/// How far past the oldest missing chunk either end goes.
const WINDOW: u16 = 256;
/// Chunks that are not yet acknowledged, which is what slows the stream on a slow link.
const MOST_IN_FLIGHT: usize = 64;

#[derive(Clone, Serialize, Deserialize)]
pub struct Chunk {
    pub number: u16,
    pub bytes: Vec<u8>,
}

#[derive(Component, Default)]
pub struct Outgoing {
    /// Each message follows its length.
    waiting: VecDeque<u8>,
    /// lightyear numbers a channel's messages from 0 too, so its acknowledgements name chunks.
    next: u16,
    in_flight: Vec<u16>,
}

impl Outgoing {
    pub fn push(&mut self, message: Vec<u8>) {
        self.waiting.extend(postcard::to_stdvec(&message.len()).unwrap_or_default());
        self.waiting.extend(message);
    }

    pub fn bytes_waiting(&self) -> usize {
        self.waiting.len()
    }

    pub fn next_chunk(&mut self) -> Option<Chunk> {
        let span = self.in_flight.first().map_or(0, |&oldest| self.next.wrapping_sub(oldest));
        if self.waiting.is_empty() || span >= WINDOW || self.in_flight.len() >= MOST_IN_FLIGHT {
            return None;
        }
        let bytes = self.waiting.drain(..self.waiting.len().min(CHUNK)).collect();
        if self.waiting.is_empty() {
            self.waiting.shrink_to(CHUNK);
        }
        let number = self.next;
        self.in_flight.push(number);
        self.next = number.wrapping_add(1);
        Some(Chunk { number, bytes })
    }

    pub fn acknowledge(&mut self, number: u16) {
        self.in_flight.retain(|it| *it != number);
    }
}

/// The peer has broken a limit, as no honest one does.
pub struct Overrun;

#[derive(Component, Default)]
pub struct Incoming {
    next: u16,
    early: HashMap<u16, Vec<u8>>,
    /// The start of a message.
    unfinished: Vec<u8>,
}

impl Incoming {
    /// Returns the messages that are now whole, of which none may be over `largest` bytes.
    pub fn receive(&mut self, chunk: Chunk, largest: usize) -> Result<Vec<Vec<u8>>, Overrun> {
        if chunk.number.wrapping_sub(self.next) >= WINDOW || chunk.bytes.len() > CHUNK {
            return Err(Overrun);
        }
        self.early.insert(chunk.number, chunk.bytes);
        while let Some(bytes) = self.early.remove(&self.next) {
            self.next = self.next.wrapping_add(1);
            self.unfinished.extend(bytes);
        }
        let (mut messages, mut rest) = (Vec::new(), &self.unfinished[..]);
        loop {
            match postcard::take_from_bytes::<usize>(rest) {
                Ok((length, _)) if length > largest => return Err(Overrun),
                Ok((length, body)) if length <= body.len() => {
                    messages.push(body[..length].to_vec());
                    rest = &body[length..];
                }
                Ok(_) | Err(postcard::Error::DeserializeUnexpectedEnd) => break,
                Err(_) => return Err(Overrun),
            }
        }
        if !messages.is_empty() {
            self.unfinished = rest.to_vec();
        }
        Ok(messages)
    }

    /// Of a message that takes more than one flight of chunks.
    pub fn percent_received(&self) -> Option<u8> {
        let (length, body) = postcard::take_from_bytes::<usize>(&self.unfinished).ok()?;
        // Early chunks count, or a lost packet would stop the figure and then make it jump.
        let received = body.len() + self.early.values().map(Vec::len).sum::<usize>();
        (length > MOST_IN_FLIGHT * CHUNK).then(|| (received * 100 / length).min(99) as u8)
    }
}
