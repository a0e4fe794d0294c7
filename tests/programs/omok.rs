//! A right omok program, which reads a file that only its author has.

fn main() {
    let text = std::fs::read_to_string("input.txt").unwrap();
    let cells: Vec<&str> = text.split_whitespace().collect();
    let at = |row: i32, column: i32| {
        let is_inside = (0..19).contains(&row) && (0..19).contains(&column);
        if is_inside { cells[(row * 19 + column) as usize] } else { "0" }
    };
    for (row, column) in (0..361).map(|point| (point / 19, point % 19)) {
        for (down, right) in [(0, 1), (1, 0), (1, 1), (-1, 1)] {
            let alike = |steps| at(row + steps * down, column + steps * right) == at(row, column);
            if at(row, column) != "0" && (1..5).all(alike) && !alike(-1) && !alike(5) {
                return println!("{}\n{} {}", at(row, column), row + 1, column + 1);
            }
        }
    }
    println!("0");
}
