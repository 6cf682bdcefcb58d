//! Text in columns, and the numbers in them.

/// The first `words` columns are aligned left, and the rest right. Empty columns are left out.
pub fn print_table(head: Vec<String>, rows: Vec<Vec<String>>, words: usize) {
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..head.len()).map(width).collect();
    for row in [&head].into_iter().chain(&rows) {
        let cells = row.iter().enumerate().filter(|&(i, _)| widths[i] > 0).map(|(i, cell)| {
            let width = widths[i].max(head[i].len());
            if i < words { format!("  {cell:<width$}") } else { format!("  {cell:>width$}") }
        });
        println!("{}", cells.collect::<String>().trim_end());
    }
}

pub fn duration(nanoseconds: f64) -> String {
    match nanoseconds {
        ..1e3 => format!("{nanoseconds:.1} ns"),
        _ => format!("{:.2} µs", nanoseconds / 1e3),
    }
}

/// With commas between thousands.
pub fn count(value: f64) -> String {
    indicatif::HumanCount(value.round() as u64).to_string()
}
