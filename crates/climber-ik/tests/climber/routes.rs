//! Users' routes and bodies, and the stance solver for any proportions.

use climber_ik::{
    CENTIMETRE, Climber, Config, Event, FallCause, Proportions, RouteHold, Shape, Stance,
};
use glam::Vec2;
use proptest::prelude::*;

use crate::anatomy::{Body, grips, refereed};

fn on(holds: impl IntoIterator<Item = (f32, f32, Shape)>) -> Config {
    let mut config = Config::default();
    config.route = Some(holds.into_iter().map(|(x, y, kind)| RouteHold::new(x, y, kind)).collect());
    config
}

/// Jugs to left and right of `x` in turn, from one height up to another.
fn ladder(x: f32, from: u32, to: u32, step: usize) -> impl Iterator<Item = (f32, f32, Shape)> {
    (from..=to)
        .step_by(step)
        .enumerate()
        .map(move |(rung, y)| (x + [-25.0, 25.0][rung % 2], y as f32, Shape::Jug))
}

fn climb(config: &Config) -> Vec<Event> {
    refereed(config, 1, |_, _| ())
}

fn count(events: &[Event], is: impl Fn(&Event) -> bool) -> usize {
    events.iter().filter(|event| is(event)).count()
}

#[test]
fn the_routes_holds_are_the_only_ones_and_the_highest_takes_both_hands() {
    // The top is given first, and as a crimp, which takes one hand anywhere else.
    let config = on([(700.0, 450.0, Shape::Crimp)].into_iter().chain(ladder(700.0, 40, 400, 40)));
    let mut at_top = None;
    let events = refereed(&config, 1, |state, events| {
        at_top = at_top.or(events.contains(&Event::Top).then(|| grips(state)));
    });
    let Event::Crag { height, holds, .. } = &events[0] else { panic!("{:?}", events[0]) };
    assert_eq!((holds.len(), holds[0].from), (11, [675.0 * CENTIMETRE, 40.0 * CENTIMETRE]));
    assert!((height - 450.0 * 150.0 / 175.0).abs() < 0.001);
    assert_eq!(at_top.unwrap()[..2], [Some(10); 2]);
}

#[test]
fn routes_of_many_forms_are_topped() {
    let across = |y: f32, kind| (1..10).map(move |step| (step as f32 * 45.0, y, kind));
    let traverse =
        ladder(0.0, 40, 280, 40).chain(across(280.0, Shape::Jug)).chain(across(135.0, Shape::Foot));
    let mut rng = sim_kit::Rng::new(1, 0);
    let sprayed: Vec<_> = (0..2000)
        .map(|_| (rng.between(0.0, 400.0), rng.between(10.0, 450.0), Shape::Jug))
        .collect();
    let forms = [
        ("a traverse", on(traverse.chain(ladder(430.0, 170, 490, 40)))),
        ("one column", on((1..14).map(|rung| (0.0, rung as f32 * 35.0, Shape::Jug)))),
        ("no footholds", on(ladder(0.0, 160, 480, 40).map(|(x, y, kind)| (0.6 * x, y, kind)))),
        ("wide rungs", on(ladder(0.0, 50, 650, 60))),
        ("one hold", on([(0.0, 170.0, Shape::Jug)])),
        ("a low hold", on([(0.0, 100.0, Shape::Sloper)])),
        ("a jump", on([(0.0, 235.0, Shape::Jug)])),
        ("a false start", on(ladder(0.0, 60, 420, 40).chain([(-400.0, 50.0, Shape::Jug)]))),
        ("a spray wall", on(sprayed)),
    ];
    let failed: Vec<_> = forms
        .iter()
        .filter(|form| !climb(&form.1).contains(&Event::Top))
        .map(|form| form.0)
        .collect();
    assert!(failed.is_empty(), "{failed:?}");
}

#[test]
fn on_an_impossible_route_the_climber_tries_falls_and_says_where() {
    let blank = on(ladder(0.0, 40, 360, 40).chain([(0.0, 700.0, Shape::Jug)]));
    let mut told = None;
    let events = refereed(&blank, 1, |state, _| told = state.stuck_at);
    let last_rung = [-25.0 * CENTIMETRE, 360.0 * CENTIMETRE];
    assert_eq!(count(&events, |it| matches!(it, Event::Fall { cause: FallCause::Stuck, .. })), 3);
    assert_eq!(
        count(
            &events,
            |it| matches!(it, Event::Stuck { hold: Some(8), at, .. } if *at == last_rung)
        ),
        3
    );
    assert_eq!((told, events.contains(&Event::Top)), (Some(last_rung), false));

    let out_of_reach = climb(&on([(0.0, 50.0, Shape::Foot), (0.0, 400.0, Shape::Jug)]));
    assert_eq!(count(&out_of_reach, |it| matches!(it, Event::Stuck { hold: None, .. })), 3);
}

#[test]
fn a_tall_or_long_armed_climber_reaches_where_a_short_one_leaps() {
    let feet = [(-20.0, 235.0, Shape::Foot), (25.0, 260.0, Shape::Foot)];
    let mut config = on(ladder(0.0, 40, 320, 40).chain(feet).chain([(0.0, 405.0, Shape::Jug)]));
    let mut dynos = |stature, arm_span| {
        (config.stature, config.arm_span) = (stature, arm_span);
        let events = climb(&config);
        assert!(events.contains(&Event::Top), "{stature}");
        count(&events, |it| matches!(it, Event::Dyno { .. }))
    };
    assert_eq!([dynos(150.0, None), dynos(150.0, Some(185.0)), dynos(195.0, None)], [1, 0, 0]);
}

#[test]
fn scattered_holds_never_break_a_rule() {
    let mut rng = sim_kit::Rng::new(2, 0);
    let mut topped = 0;
    for _ in 0..40 {
        let (count, width) = (3 + rng.below(60), rng.between(20.0, 300.0));
        let kinds = [Shape::Jug, Shape::Jug, Shape::Crimp, Shape::Sloper, Shape::Foot];
        let holds = (0..count).map(|_| {
            (rng.between(0.0, width), rng.between(0.0, 500.0), kinds[rng.below(5) as usize])
        });
        let events = climb(&on(holds.chain([(width / 2.0, 510.0, Shape::Jug)])));
        topped += u32::from(events.contains(&Event::Top));
        assert!(
            events.contains(&Event::Top)
                || events.iter().any(|it| matches!(it, Event::Stuck { .. }))
        );
    }
    assert!(topped >= 20, "{topped}");
}

#[test]
fn a_bad_route_is_refused_with_its_cause() {
    let refusal = |config: Config| Climber::new(&config, 0).unwrap_err().to_string();
    let jugs = |points: &[(f32, f32)]| on(points.iter().map(|&(x, y)| (x, y, Shape::Jug)));
    for (config, words) in [
        (jugs(&[]), "route: it has 0 holds"),
        (jugs(&[(0.0, 200.0); 2001]), "route: it has 2001 holds"),
        (jugs(&[(0.0, -5.0)]), "y -5 is off the wall"),
        (jugs(&[(f32::NAN, 200.0)]), "x NaN"),
        (jugs(&[(0.3, 4.2)]), "in centimetres?"),
        (jugs(&[(-2000.0, 200.0), (2000.0, 100.0)]), "4000 cm wide"),
    ] {
        let message = refusal(config);
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn stature_scales_a_body_and_span_only_its_arms() {
    let (usual, long) = (Proportions::of(175.0, 175.0), Proportions::of(175.0, 189.0));
    assert_eq!(
        [usual.upper_arm, usual.forearm, usual.upper_leg, usual.torso],
        [30.0, 25.0, 35.0, 45.0]
    );
    assert!((long.upper_arm + long.forearm - 55.0 - 7.0 * CENTIMETRE).abs() < 1e-4);
    assert_eq!((long.upper_leg, long.shoulders), (35.0, 30.0));
    assert_eq!(Proportions::of(87.5, 87.5).torso, 22.5);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(20), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_proportions_keep_their_bones_and_reach_what_they_can(
        factors in prop::array::uniform7(0.7_f32..1.4),
        nudges in prop::array::uniform8(-12.0_f32..12.0),
        height in 0.6_f32..1.4,
    ) {
        let mut body = Proportions::of(175.0, 175.0);
        let Proportions { upper_arm, forearm, upper_leg, lower_leg, torso, shoulders, hips, .. } = &mut body;
        for (length, factor) in [upper_arm, forearm, upper_leg, lower_leg, torso, shoulders, hips].into_iter().zip(factors) {
            *length *= factor;
        }
        let top = height * (body.upper_arm + body.forearm + body.torso + body.upper_leg + body.lower_leg);
        let usual = [[-22.0, top], [22.0, top], [-16.0, 0.0], [16.0, 0.0]];
        let ends: [[f32; 2]; 4] = std::array::from_fn(|it| [usual[it][0] + nudges[it], usual[it][1] + nudges[it + 4]]);
        let stance = Stance::balanced([ends[0], ends[1]], [ends[2], ends[3]], &body);
        let posed = Body::new(&stance.joints, &stance.depths);
        posed.assert_bones(&body);
        prop_assert!(if stance.valid { height < 1.25 } else { height > 0.85 }, "{}", stance.valid);
        let reached = [posed.arms[0][2], posed.arms[1][2], posed.legs[0][3], posed.legs[1][3]];
        prop_assert!(!stance.valid || reached.iter().zip(ends).all(|(at, end)| at.truncate().distance(Vec2::from(end)) < 0.01));
    }

    #[test]
    fn nonsense_gives_a_finite_stance(points in prop::array::uniform8(prop::num::f32::ANY), stature in prop::num::f32::ANY) {
        let [a, b, c, d, e, f, g, h] = points;
        let stance = Stance::balanced([[a, b], [c, d]], [[e, f], [g, h]], &Proportions::of(stature, a));
        let text = format!("{stance:?}");
        prop_assert!(!text.contains("NaN") && !text.contains("inf"), "{}", text);
    }
}
