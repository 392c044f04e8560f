//! The commands that the README and the manual show.

use crate::run::nimfield;

#[test]
fn the_readmes_command_prints_what_it_says() {
    let line =
        include_str!("../../../../README.md").split_once("cargo run --release -- ").unwrap().1;
    let (arguments, expected) = line.lines().next().unwrap().split_once("# prints ").unwrap();
    let output = nimfield(&Vec::from_iter(arguments.split_whitespace()), "").results();
    assert_eq!(output.trim_end(), expected);
}

#[test]
fn console_examples_print_what_they_show() {
    let pages = concat!(
        include_str!("../../../../README.md"),
        include_str!("../../../../docs/cli.md"),
        include_str!("../../../../docs/games.md")
    );
    let blocks = pages.split("```console\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    let examples = Vec::from_iter(blocks.flat_map(|block| block.split("$ ").skip(1)));
    assert!(examples.len() >= 6);
    for example in examples {
        let (command, expected) = example.split_once('\n').unwrap();
        let words = shlex::split(command).unwrap();
        let outcome = match &Vec::from_iter(words.iter().map(String::as_str))[..] {
            ["printf", input, "|", "nimfield", arguments @ ..] => {
                nimfield(arguments, input.replace("\\n", "\n"))
            }
            ["nimfield", arguments @ ..] => nimfield(arguments, ""),
            _ => panic!("cannot run {command}"),
        };
        assert_eq!(outcome.stdout + &outcome.stderr, expected, "{command}");
    }
}

#[test]
fn completions_name_the_commands_and_options() {
    for shell in ["bash", "zsh", "fish"] {
        let script = nimfield(&["completions", shell], "").results();
        assert!(["hackenbush", "max-take", "backend"].iter().all(|word| script.contains(word)));
    }
}
