//! Prints the moves that a short and a tall climber use on one route:
//! `cargo run -p climber-ik --example two_climbers`.

use climber_ik::Shape::{Crimp, Foot, Jug, Sloper};
use climber_ik::{CENTIMETRE, Climber, Config, ConfigError, Event, Input, Limb, RouteHold, Shape};

/// In centimetres, from the ground up.
#[rustfmt::skip]
const ROUTE: [(f32, f32, Shape); 15] = [
    (-20.0, 35.0, Foot), (25.0, 65.0, Foot), (-30.0, 100.0, Foot), (25.0, 130.0, Jug),
    (-25.0, 160.0, Jug), (45.0, 175.0, Foot), (20.0, 205.0, Crimp), (-25.0, 225.0, Foot),
    (-20.0, 245.0, Sloper), (35.0, 260.0, Foot), (25.0, 285.0, Jug), (-10.0, 315.0, Jug),
    (5.0, 405.0, Jug), (-30.0, 350.0, Foot), (30.0, 450.0, Jug),
];

fn main() -> Result<(), ConfigError> {
    let mut config = Config::modern();
    config.route = Some(ROUTE.map(|(x, y, kind)| RouteHold::new(x, y, kind)).into());
    for stature in [150.0, 195.0] {
        config.stature = stature;
        println!("A climber of {stature} cm:");
        let mut climber = Climber::new(&config, 1)?;
        while climber.state().crag == 0 {
            let place =
                |[x, y]: [f32; 2]| format!("({:.0}, {:.0})", x / CENTIMETRE, y / CENTIMETRE);
            let hold = |id: usize| place(climber.state().holds[id].from);
            for event in climber.events() {
                match *event {
                    Event::Move { limb, to, .. } => println!("  {} to {}", name(limb), hold(to)),
                    Event::Dyno { hold: to, .. } => println!("  a leap to {}", hold(to)),
                    Event::Flag { limb, .. } => println!("  flagging the {},", name(limb)),
                    Event::DropKnee { limb, .. } => {
                        println!("  dropping the knee over the {},", name(limb))
                    }
                    Event::HighStep { .. } => println!("    (a high step)"),
                    Event::Match { .. } => println!("    (a match)"),
                    Event::ShakeOut { limb, .. } => println!("  shaking out the {}", name(limb)),
                    Event::Fall { .. } => println!("  a fall"),
                    Event::Stuck { at, .. } => println!("  stuck at {}", place(at)),
                    Event::Top => println!("  the top\n"),
                    _ => {}
                }
            }
            climber.step(&Input::default());
        }
    }
    Ok(())
}

fn name(limb: Limb) -> &'static str {
    match limb {
        Limb::LeftHand => "left hand",
        Limb::RightHand => "right hand",
        Limb::LeftFoot => "left foot",
        _ => "right foot",
    }
}
