//! The lesson as text.

use crate::lesson::{Block, Lesson, OPENING, TITLE, joined};

const COLUMNS: usize = 80;

pub fn text(lesson: &Lesson) -> String {
    let mut text = format!("{}\n\n{}\n", underlined(TITLE, "="), wrapped(OPENING, ""));
    let (mut questions, mut after_fact) = (0, false);
    for block in &lesson.blocks {
        let lines = match block {
            Block::Question(question) => {
                questions += 1;
                format!("\n{}", underlined(&format!("{questions}. {question}"), "-"))
            }
            Block::Prose(prose) => wrapped(prose, ""),
            Block::Fact(key, answer) | Block::Formula(key, [answer, _]) => {
                wrapped(&format!("{key}: {answer}"), "    ")
            }
            Block::Table(rows) | Block::Square(rows) => aligned(rows),
            Block::Outline(figure) => {
                let outline = figure.drawing.text().to_string();
                joined(outline.lines().map(|line| format!("    {line}")), "\n")
            }
            Block::Guide(_) | Block::Figures(_) | Block::Boards(_) => continue,
        };
        let is_fact = matches!(block, Block::Fact(..) | Block::Formula(..));
        let gap = if is_fact && after_fact { "" } else { "\n" };
        text += &format!("{gap}{lines}\n");
        after_fact = is_fact;
    }
    text
}

fn underlined(heading: &str, stroke: &str) -> String {
    format!("{heading}\n{}", stroke.repeat(heading.chars().count()))
}

fn wrapped(paragraph: &str, indent: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split(' ') {
        match lines.last_mut() {
            None => lines.push(word.to_owned()),
            Some(line) if line.chars().count() + word.chars().count() < COLUMNS => {
                *line += &format!(" {word}");
            }
            Some(_) => lines.push(format!("{indent}{word}")),
        }
    }
    lines.join("\n")
}

fn aligned(rows: &[Vec<String>]) -> String {
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate().map(|(column, cell)| {
            let widths = rows.iter().map(|row| row[column].chars().count());
            format!("{cell:0$}", widths.max().unwrap_or(0))
        });
        format!("    {}", joined(cells, "   ").trim_end())
    };
    joined(rows.iter().map(line), "\n")
}
