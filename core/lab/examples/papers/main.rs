//! Prints the papers' figures beside ours: `npm run papers`.

mod figures;

fn main() {
    println!("Each of our figures is counted in a real run; averages are over seeded scalars.");
    println!("docs/algorithms.md explains those marked *.");
    let tidy = |value: f64| (value * 100.0).round() / 100.0;
    for table in figures::tables() {
        println!("\n{}\n{:72}{:>10}{:>12}", table.title, "", "paper", "ours");
        for figure in table.figures {
            let mark = if figure.is_close() { "" } else { " *" };
            println!(
                "  {:70}{:>10}{:>12}{mark}",
                figure.label,
                tidy(figure.paper),
                tidy(figure.ours)
            );
        }
    }
}
