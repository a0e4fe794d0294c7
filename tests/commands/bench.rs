//! `bench`. Nothing here asserts a time: only the report's form, and costs that are planted.

use crate::support::{Folder, assert_has, lacks, program};

#[test]
fn solvers_get_a_ratio_with_an_interval_in_each_workload() {
    let folder = Folder::new();
    let json = folder.run("gridfuzz bench omok --seed 1 --time 0.2 --json --svg a.svg", 0).json();
    assert_eq!(
        (&json["problem"], &json["seed"], &json["workloads"][0]["name"]),
        (&"omok".into(), &1.into(), &"half full".into())
    );
    for workload in json["workloads"].as_array().unwrap() {
        let results = workload["results"].as_array().unwrap();
        assert!(
            results.iter().any(|result| result["name"] == "linear-scan")
                && results.iter().any(|result| result["ratio"] == 1.0)
        );
        for result in results {
            let [seconds, low, ratio, high] =
                ["seconds", "low", "ratio", "high"].map(|field| result[field].as_f64().unwrap());
            assert!(seconds > 0.0 && low <= ratio && ratio <= high, "{result}");
        }
    }
    assert_has(&folder.read("a.svg"), ">linear-scan</text>");
    assert_has(
        &folder.run("gridfuzz bench minesweeper --time 0.1 --max-side 20 --solver bfs", 0).stdout,
        "20x20 10%",
    );
}

#[test]
fn programs_are_checked_first_and_a_planted_slow_input_is_found() {
    if lacks("c++") {
        return;
    }
    // It sleeps on a board that is nearly all mines.
    let dawdle = "int mines = 0; for (auto &row : cells) for (char cell : row) mines += cell == '*';\n\
                  if (size == 40 && mines > 1500) usleep(150000);\nint clicks = 0;";
    let folder = Folder::new()
        .with(
            "slow.cpp",
            program(
                "minesweeper.cpp",
                &[
                    ("#include <cstdio>", "#include <cstdio>\n#include <unistd.h>"),
                    ("int clicks = 0;", dawdle),
                ],
            ),
        )
        .with("wrong.cpp", program("minesweeper.cpp", &[("int clicks = 0;", "int clicks = 1;")]));
    let json = folder
        .run(
            "gridfuzz bench minesweeper slow.cpp wrong.cpp --max-side 40 --worst --seed 1 --time 4 --json",
            1,
        )
        .json();
    assert_eq!(
        (&json["programs"][1]["wrong"], &json["workloads"][0]["results"][0]["name"]),
        (&"wrong-answer".into(), &"slow.cpp".into())
    );
    assert!(json["programs"][0]["start_up_seconds"].is_f64());
    assert!(folder.read(json["worst"][0]["saved"].as_str().unwrap()).matches('*').count() > 1500);
}

#[test]
fn a_slow_program_is_run_once_and_then_left_out() {
    if lacks("cc") {
        return;
    }
    // It is slow on a board that is at least a third full, as the typical one is.
    let dawdle =
        "int stones = 0; for (int at = 0; at < 361; at++) stones += board[at / 19][at % 19] > 0;
        if (stones > 120) usleep(1200000); puts(\"0\");";
    let folder = Folder::new().with("quick.c", program("omok.c", &[])).with(
        "slow.c",
        program(
            "omok.c",
            &[("<stdio.h>", "<stdio.h>\n#include <unistd.h>"), ("puts(\"0\");", dawdle)],
        ),
    );
    let ran = folder.run("gridfuzz bench omok quick.c slow.c --time 2 --json", 0);
    let json = ran.json();
    let typical = json["workloads"][0]["results"].as_array().unwrap();
    assert_eq!((&typical[1]["name"], &typical[1]["rounds"]), (&"slow.c".into(), &1.into()));
    assert_has(&ran.stderr, "the time ran out before slow.c had run on every workload");
    assert!(json["programs"][1]["start_up_seconds"].is_f64());
}
