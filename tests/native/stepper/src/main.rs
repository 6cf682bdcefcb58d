//! Steps through the add-on's own machine code, on any back end: Valgrind cannot run the fastest.
//! tests/native/stepping.test.js runs it as `stepper LIBRARY`, and judges what it prints.
//!
//! Each line of its input is JSON. `{ calls }` makes calls, to build tables. `{ runs }` has the calls of one
//! operation for each of several secrets, and is answered by a line that says where they first part, if they do.
#![cfg_attr(not(all(target_os = "linux", target_arch = "x86_64")), allow(unused))]

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod linux;

fn main() {
    let library = std::env::args().nth(1).expect("usage: stepper LIBRARY");
    #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
    linux::answer_lines(&library);
}
