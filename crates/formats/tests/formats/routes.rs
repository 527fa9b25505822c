//! Routes, as spreadsheets save them and people type them.

use formats::routes::{Route, parse};
use formats::text::decode;
use stage::outside::{RouteHold, Shape};

fn read(text: &str) -> Result<Route, String> {
    decode(text.as_bytes(), "a.csv")
        .and_then(|text| parse("a.csv", &text))
        .map_err(|it| it.to_string())
}

#[test]
fn every_way_of_saving_a_table_gives_the_same_holds() {
    let holds =
        [RouteHold::new(-20.5, 40.0, Shape::Foot), RouteHold::new(30.0, 1200.0, Shape::Jug)];
    for text in [
        "x,y,kind\n-20.5,40,foot\n30,1200,jug\n",
        "\u{feff}X,Y,Kind\r\n-20.5,40,FOOT\r\n30,1200,\r\n,,\r\n",
        "x;y;kind\n-20,5;40;foot\n30;1200",
        "sep=;\nkind;y;x\nfoot;40;-20,5\n;1,2E+03;30",
        "My wall, in the garage\n\nx (cm)\ty (cm)\tkind\n-20.5\t40\tfoot\n\n30\t1200\tjug",
        ",\"x\",\"y\",\"kind\",\n,\"-20,5\",\"40\",\"foot\",\n,\"30\",\"1200\",\"jug\",",
        "x, y, kind\n# the start\n \u{2212}20.5 cm , 40cm, Foot\n30.000, 1200",
    ] {
        assert_eq!(read(text), Ok(Route { holds: holds.into(), ignored: Vec::new() }), "{text}");
    }
}

#[test]
fn other_columns_are_named_and_a_missing_kind_is_a_jug() {
    let route = read("Colour,x,y,type\nred,1,2,crimp").unwrap();
    assert_eq!(route.holds, [RouteHold::new(1.0, 2.0, Shape::Jug)]);
    assert_eq!(route.ignored, ["Colour", "type"]);
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let crowded = format!("x,y\n{}", "1,2\n".repeat(2001));
    for (text, words) in [
        ("", "a.csv: no row names the columns x and y"),
        ("10,200\n20,240", "no row names the columns x and y"),
        ("x (m),y (m)\n1,2", "no row names the columns x and y"),
        ("x,y,X\n1,2,3", "line 1: two columns are named x"),
        ("x,y\n\n\n1,two", "line 4: y: expected a number of centimetres, but got \"two\""),
        ("x,y\n1", "line 2: y: expected a number"),
        ("x,y\nNaN,2", "line 2: x: expected a number"),
        ("x,y\n1,5,200", "line 2: \"200\" is in no column"),
        ("x,y\n1,\"1,200\"", "line 2: y: 1,200 could be a fraction or 1200"),
        ("x;y\n1;1.200", "line 2: y: 1.200 could be a fraction or 1200"),
        (
            "x,y,kind\n1,2,pinch",
            "line 2: kind: expected jug, crimp, sloper or foot, but got \"pinch\"",
        ),
        (&crowded, "line 2002: a route has at most 2000 holds"),
    ] {
        let message = read(text).unwrap_err();
        assert!(message.contains(words), "{message}");
    }
}
