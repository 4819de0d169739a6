//! Tests of the real binary, built as one program so that they link once.

mod arguments;
mod classic;
mod layers;
mod line_mode;
mod move_command;
mod pipe;
