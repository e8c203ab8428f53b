//! The three ways to cross a leg of `skyway`, and the fans that lead up from its end.

use super::legs::{Fan, Leg};
use crate::prelude::*;

/// Metres between a jetty's lanes.
const LANE_WIDTH: f32 = 11.0;

/// From left to right.
#[derive(Clone, Copy)]
pub enum Lane {
    Wind = -1,
    Rings = 0,
    Ropes = 1,
}

/// From the jetty to the next relay's roof.
pub async fn cross(pilot: &mut Pilot, leg: &Leg, lane: Lane) -> Outcome {
    let foot = leg.jetty + leg.way.cross(Vec3::Y) * f32::from(lane as i8) * LANE_WIDTH;
    let out = |metres: f32| foot + leg.way * metres;
    match lane {
        Lane::Wind => {
            pilot.go(&[out(5.0)]).await?;
            drift(pilot, out(7.9), leg.wind_landing).await?;
        }
        Lane::Rings => {
            pilot.go(&[out(-1.0)]).await?;
            pass_rings(pilot, out(7.7), &leg.rings, leg.rings_landing).await?;
        }
        Lane::Ropes => {
            pilot.go(&[foot]).await?;
            let mut edge = out(7.7);
            for (nodes, roof) in &leg.ropes {
                pilot.swing(edge, nodes, *roof, Some(16.0)).await?;
                edge = *roof + leg.way * 35.7;
            }
        }
    }
    // The last rings lead right to the top.
    if pilot.pos().y < 0.0 {
        for fan in &leg.fans {
            ride(pilot, fan).await?;
        }
    }
    Ok(())
}

pub async fn pass_rings(pilot: &mut Pilot, edge: Vec3, rings: &[Vec3], land: Vec3) -> Outcome {
    let before = pilot.history.count("boost");
    let for_feet: Vec<_> = rings.iter().map(|&ring| ring - Vec3::Y).collect();
    pilot.glide(edge, &for_feet, land).await?;
    assert_eq!(pilot.history.count("boost") - before, rings.len());
    Ok(())
}

/// Steps off at light mass, and keeps to the line that the wind takes until it is over land.
pub async fn drift(pilot: &mut Pilot, edge: Vec3, land: Vec3) -> Outcome {
    let way = pilot.to(edge).normalize();
    pilot.set_mass(Mass::Light).await?;
    pilot.run_up(Pace::Walk, edge).await?;
    pilot.leave_floor(way).await?;
    pilot.face(way);
    let attempt = pilot.attempt(format!("drifting to {land}"), 90.0);
    while !pilot.is_standing() && along(pilot.to(land), way) >= 4.0 {
        pilot.keep_trying(&attempt)?;
        let aside = along(pilot.to(edge) - pilot.me().vel.xz(), way.perp());
        pilot.stick = (way + way.perp() * aside) / 2.0;
        pilot.step_for(0.2).await?;
    }
    pilot.set_mass(Mass::Default).await?;
    pilot.fall_to(Landing::hovering(land)).await
}

async fn ride(pilot: &mut Pilot, fan: &Fan) -> Outcome {
    pilot.go_through(fan.by_way_of.as_slice()).await?;
    let is_lifted = |pilot: &Pilot| pilot.pos().y > fan.at.y + 1.0;
    pilot.go_unless(Pace::Sprint, fan.at, Arrival::KeepMoving, is_lifted).await?;
    let attempt = pilot.attempt(format!("rising to {}", fan.top), 15.0);
    while pilot.pos().y <= fan.top.y + 0.3 {
        pilot.keep_trying(&attempt)?;
        pilot.stick = pilot.to(fan.at) - pilot.me().vel.xz();
        pilot.step().await?;
    }
    pilot.fall_to(Landing::hovering(fan.top)).await
}
