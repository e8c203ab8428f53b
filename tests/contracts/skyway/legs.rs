//! Where the jetties, rings, nodes and fans of `skyway` are.

use crate::prelude::*;

pub const HOME: Vec3 = at(-218.0, 0.2, 224.0);
pub const RINGS_HOME: [Vec3; 4] =
    [at(-40.0, 41.0, 28.0), at(-80.0, 29.0, 95.0), at(-112.0, 18.0, 165.0), at(-156.0, 9.0, 214.0)];
const SPIRE_TOP: Vec3 = at(5.0, 44.0, -4.0);

/// The way from one relay to the next.
pub struct Leg {
    pub jetty: Vec3,
    /// Level, and of length 1.
    pub way: Vec3,
    pub wind_landing: Vec3,
    pub rings: Vec<Vec3>,
    pub rings_landing: Vec3,
    /// The nodes that lead to each roof in turn.
    pub ropes: Vec<(Vec<Vec3>, Vec3)>,
    /// From the landing up to the relay.
    pub fans: Vec<Fan>,
}

pub struct Fan {
    pub by_way_of: Option<Vec3>,
    pub at: Vec3,
    pub top: Vec3,
}

/// A straight leg has two rows of nodes, 28 m apart. `first` is under the first node.
fn ropes(first: Vec3, way: Vec3) -> Vec<(Vec<Vec3>, Vec3)> {
    let point = |metres: f32, y: f32| (first + way * metres).with_y(y);
    let row = |from: f32, heights: &[f32]| {
        heights.iter().enumerate().map(|(nth, &y)| point(from + 28.0 * nth as f32, y)).collect()
    };
    vec![
        (row(0.0, &[12.0, 12.0, 10.0, 10.0, 8.0, 8.0]), point(170.0, -14.0)),
        (row(224.0, &[2.0, 2.0, 1.0, 1.0]), point(338.0, -19.8)),
    ]
}

pub fn to_garden() -> Leg {
    let landing = at(-224.0, -19.8, -168.0);
    Leg {
        jetty: at(-224.0, 0.2, 203.0),
        way: Vec3::NEG_Z,
        wind_landing: landing,
        rings: vec![
            at(-224.0, -2.0, 170.0),
            at(-240.0, 2.0, 105.0),
            at(-290.0, 8.0, 54.0),
            at(-332.0, 12.0, -6.0),
            at(-320.0, 4.0, -72.0),
            at(-278.0, -6.0, -116.0),
        ],
        rings_landing: landing,
        ropes: ropes(at(-213.0, 0.0, 182.0), Vec3::NEG_Z),
        fans: vec![Fan {
            by_way_of: None,
            at: at(-224.0, -19.8, -199.0),
            top: at(-224.0, 0.0, -206.0),
        }],
    }
}

pub fn to_works() -> Leg {
    let landing = at(168.0, -19.8, -224.0);
    Leg {
        jetty: at(-203.0, 0.2, -224.0),
        way: Vec3::X,
        wind_landing: landing,
        rings: vec![
            at(-170.0, -2.0, -224.0),
            at(-114.0, 6.0, -252.0),
            at(-72.0, 18.0, -316.0),
            at(0.0, 28.0, -336.0),
            at(70.0, 16.0, -328.0),
            at(122.0, -2.0, -292.0),
        ],
        rings_landing: landing,
        ropes: ropes(at(-182.0, 0.0, -213.0), Vec3::X),
        fans: vec![Fan {
            by_way_of: None,
            at: at(199.0, -19.8, -224.0),
            top: at(206.0, 0.0, -224.0),
        }],
    }
}

pub fn to_dishes() -> Leg {
    let landing = at(224.0, -19.8, 168.0);
    Leg {
        jetty: at(224.0, 0.2, -203.0),
        way: Vec3::Z,
        wind_landing: landing,
        rings: vec![
            at(224.0, -2.0, -170.0),
            at(254.0, -4.0, -112.0),
            at(312.0, -14.0, -66.0),
            at(336.0, -25.0, 0.0),
            at(318.0, -16.0, 66.0),
            at(274.0, -7.0, 112.0),
        ],
        rings_landing: landing,
        ropes: ropes(at(213.0, 0.0, -182.0), Vec3::Z),
        fans: vec![Fan {
            by_way_of: Some(at(234.0, -20.0, 184.0)),
            at: at(234.0, -19.8, 199.0),
            top: at(234.0, 0.0, 206.0),
        }],
    }
}

pub fn to_spire() -> Leg {
    let pylons = [(187.0, 12.0), (152.0, 10.0), (125.0, 9.0), (96.0, 8.0)];
    let nodes = pylons.map(|(x, y)| [9.9, -9.9].map(|out| at(x - 6.4 + out, y, x - 21.6 + out)));
    Leg {
        jetty: at(207.0, 0.2, 207.0),
        way: Vec3::new(-1.0, 0.0, -1.0).normalize(),
        wind_landing: at(50.0, -13.8, 54.0),
        rings: vec![
            at(184.0, -2.0, 184.0),
            at(128.0, 6.0, 140.0),
            at(58.0, 12.0, 108.0),
            at(-20.0, 17.0, 82.0),
            at(-82.0, 22.0, 24.0),
            at(-80.0, 28.0, -52.0),
            at(-14.0, 34.0, -94.0),
            at(60.0, 40.0, -68.0),
            at(92.0, 45.0, 4.0),
            at(62.0, 49.0, 66.0),
            at(14.0, 51.0, 58.0),
        ],
        rings_landing: SPIRE_TOP,
        ropes: vec![(nodes.concat(), at(60.0, -13.8, 45.0))],
        fans: vec![
            Fan {
                by_way_of: Some(at(4.0, -14.0, 42.0)),
                at: at(0.0, -13.8, 25.0),
                top: at(2.0, 14.0, 16.0),
            },
            Fan { by_way_of: Some(at(14.0, 14.0, 14.0)), at: at(13.0, 14.2, -4.0), top: SPIRE_TOP },
        ],
    }
}
