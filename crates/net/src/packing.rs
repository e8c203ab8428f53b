//! Numbers in few bytes. Whatever the bytes, what is unpacked is finite and in range.

use std::f32::consts::{FRAC_1_SQRT_2, TAU};

use bevy::prelude::*;
use parapet_core::math::{Pose, shortest_turn};
use serde::{Deserialize, Serialize};

/// Whole millimetres or centimetres. Small integers encode in fewer bytes than large ones.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Point<const STEPS_IN_METRE: u16>(IVec3);

impl<const STEPS_IN_METRE: u16> Point<STEPS_IN_METRE> {
    /// Metres from the world's centre.
    const FARTHEST: f32 = 200_000.0;

    pub fn new(point: Vec3) -> Self {
        Self((point * f32::from(STEPS_IN_METRE)).round().as_ivec3())
    }

    pub fn get(self) -> Vec3 {
        (self.0.as_vec3() / f32::from(STEPS_IN_METRE)).clamp_length_max(Self::FARTHEST)
    }
}

/// To within 0.3°: which component is the largest, and ten bits of each of the other three.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Rotation([u8; 4]);

impl Rotation {
    const HALF: f32 = 511.0;

    pub fn new(rotation: Quat) -> Self {
        let parts = Vec4::from(rotation);
        let largest = parts.abs().max_position();
        let steps = parts * parts[largest].signum() / FRAC_1_SQRT_2 * Self::HALF + Self::HALF;
        let others = (0..4).filter(|nth| *nth != largest);
        let bits = others
            .fold(largest as u32, |bits, nth| bits << 10 | (steps[nth].round() as u32).min(1023));
        Self(bits.to_le_bytes())
    }

    pub fn get(self) -> Quat {
        let mut bits = u32::from_le_bytes(self.0);
        let (largest, mut parts) = ((bits >> 30) as usize, Vec4::ZERO);
        for nth in (0..4).rev().filter(|nth| *nth != largest) {
            parts[nth] = ((bits & 1023) as f32 - Self::HALF) / Self::HALF * FRAC_1_SQRT_2;
            bits >>= 10;
        }
        parts[largest] = (1.0 - parts.length_squared()).max(0.0).sqrt();
        Quat::from_vec4(parts.normalize_or(Vec4::W))
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct PackedPose(Point<1000>, Rotation);

impl PackedPose {
    pub fn new(pose: Pose) -> Self {
        Self(Point::new(pose.pos), Rotation::new(pose.rot))
    }

    pub fn get(self) -> Pose {
        Pose::new(self.0.get(), self.1.get())
    }
}

/// An angle as that many bits of a whole turn.
pub fn pack_angle(radians: f32, bits: u32) -> u32 {
    (radians.rem_euclid(TAU) / TAU * (1 << bits) as f32).round() as u32 % (1 << bits)
}

/// From −π to π.
pub fn unpack_angle(steps: u32, bits: u32) -> f32 {
    shortest_turn(0.0, steps as f32 / (1 << bits) as f32 * TAU)
}

/// A number from 0 to `most`.
pub fn pack_byte(value: f32, most: f32) -> u8 {
    (value / most * f32::from(u8::MAX)).round() as u8
}

pub fn unpack_byte(byte: u8, most: f32) -> f32 {
    f32::from(byte) / f32::from(u8::MAX) * most
}
