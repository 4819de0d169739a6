//! `completions`, `man` and `--help`, which all come from one definition.

use crate::pipe::run;

const COMMANDS: &str = "classic move solve review analyse learn puzzle match rate resume stats host join completions man";

#[test]
fn completions_and_the_man_page_cover_every_command() {
    let page = run("man", "").clean();
    assert!(page.contains(".TH connect_four 1") && page.contains(r"\-\-no\-book"));
    assert!(page.contains("connect_four PLAYERS COLUMNS ROWS") && !page.contains("SURPLUS"));
    for shell in ["bash", "zsh", "fish", "PowerShell"] {
        let script = run(&format!("completions {shell}"), "").clean();
        for command in COMMANDS.split(' ') {
            assert!(script.contains(command), "{shell} {command}");
            assert!(page.contains(&format!("COMMAND {command}")), "{command}");
        }
    }
}

#[test]
fn every_help_shows_examples() {
    for command in COMMANDS.split(' ') {
        let help = run(&format!("{command} --help"), "").clean();
        let examples = help.split_once("Examples:").unwrap_or_default().1;
        assert!(
            examples.contains(&format!("connect_four {command}")),
            "{command}"
        );
    }
}

#[test]
fn the_man_page_has_the_usual_sections() {
    let page = run("man", "").clean();
    for section in [
        "DESCRIPTION",
        "EXAMPLES",
        "\"EXIT STATUS\"",
        "ENVIRONMENT",
        "FILES",
    ] {
        assert!(page.contains(&format!("\n.SH {section}\n")), "{section}");
    }
    assert!(!page.contains("EXTRA"));
}
