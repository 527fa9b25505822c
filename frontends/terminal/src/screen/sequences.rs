//! Writing the numbers and cursor moves in escape sequences.

/// Appends a number in decimal. Numbers are most of what we send, and `write!` is far slower.
#[inline(always)]
pub(super) fn push_number(out: &mut Vec<u8>, number: usize) {
    let digit = |number: usize| b'0' + (number % 10) as u8;
    match number {
        ..10 => out.push(digit(number)),
        10..100 => out.extend_from_slice(&[digit(number / 10), digit(number)]),
        100..1000 => {
            out.extend_from_slice(&[digit(number / 100), digit(number / 10), digit(number)])
        }
        _ => out.extend_from_slice(number.to_string().as_bytes()),
    }
}

/// Moves the cursor to a column and row, counted from 0.
pub(super) fn push_move(out: &mut Vec<u8>, [column, row]: [usize; 2]) {
    out.extend_from_slice(b"\x1b[");
    push_number(out, row + 1);
    out.push(b';');
    push_number(out, column + 1);
    out.push(b'H');
}
