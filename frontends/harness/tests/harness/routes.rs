//! The climber on a user's wall.

use crate::TestHome;

const WALL: &str = include_str!("../../../../fixtures/frozen/recordings/wall.csv");

#[test]
fn a_route_is_climbed_reported_and_replayed() {
    let home = TestHome::new();
    home.write("wall.csv", WALL);
    let run = "run climber --size 160x90 --ticks 3300 --set route=wall.csv";
    let saved = home.report(&format!("{run} --set stature=160 --set arm_span=170 --save run.ron"));
    let events = saved["events"].as_array().unwrap();
    assert_eq!(events[0]["holds"].as_array().unwrap().len(), 15);
    assert_eq!(events[0]["holds"][0]["shape"], "foot");
    for kind in ["match", "high_step", "top"] {
        assert!(events.iter().any(|event| event["kind"] == kind), "{kind}");
    }
    assert!(saved["state"]["depths"]["pelvis"].is_number());
    assert_ne!(home.report(run)["state"]["joints"], saved["state"]["joints"]);
    assert_eq!(home.report("run --load run.ron --ticks 0")["hash"], saved["hash"]);

    home.refuses(&format!("{run} --png wall.csv"), &["wall.csv"]);
    home.write("wall.csv", WALL.replace("450", "440"));
    home.refuses("run --load run.ron", &["wall.csv", "changed"]);
}

#[test]
fn an_impossible_route_says_where_and_a_bad_one_says_why() {
    let home = TestHome::new();
    home.write("blank.csv", "x;y\n0;175\n0;700\n");
    let run = "run climber --size 160x90 --ticks 900 --set route";
    let report = home.report(&format!("{run}=blank.csv"));
    let stuck = report["events"].as_array().unwrap().iter().find(|event| event["kind"] == "stuck");
    assert_eq!(stuck.unwrap()["hold"], 0);
    assert_eq!(report["state"]["stuck_at"][1].as_f64().unwrap().round(), 150.0);

    home.write("metres.csv", "x,y\n0,1.5\n0.3,4.2\n");
    home.refuses(&format!("{run}=metres.csv"), &["metres.csv", "centimetres"]);
    home.refuses(&format!("{run}=none.csv"), &["none.csv"]);
}
