//! The lesson as one web page that needs no other file.

pub mod boards;

use crate::lesson::{Block, Figure, Lesson, OPENING, TITLE, joined};

const STYLE: &str = include_str!("style.css");
const BOARDS: &str = include_str!("boards.html");
const SCRIPT: &str = include_str!("boards.js");

pub fn html(lesson: &Lesson) -> String {
    let (mut contents, mut body) = (Vec::new(), Vec::new());
    for block in &lesson.blocks {
        body.push(match block {
            Block::Question(question) => {
                let (number, question) = (contents.len() + 1, escaped(question));
                contents.push(format!(r##"<li><a href="#q{number}">{question}</a></li>"##));
                format!(r#"<h2 id="q{number}"><span>{number}</span> {question}</h2>"#)
            }
            Block::Prose(prose) | Block::Guide(prose) => element("p", prose),
            Block::Fact(key, answer) => fact(key, &escaped(answer)),
            Block::Formula(key, [_, html]) => {
                fact(key, &format!(r#"<span class="math">{html}</span>"#))
            }
            Block::Table(rows) => {
                let (head, body) = (table_rows(&rows[..1], "th"), table_rows(&rows[1..], "td"));
                format!("<table><thead>{head}</thead><tbody>{body}</tbody></table>")
            }
            Block::Square(rows) => {
                format!(
                    r#"<table class="square">{}</table>"#,
                    table_rows(rows, "td")
                )
            }
            Block::Outline(one) => figures(std::slice::from_ref(one)),
            Block::Figures(several) => figures(several),
            Block::Boards(json) => {
                format!("{BOARDS}<script>\nconst GAME = {json};\n{SCRIPT}</script>")
            }
        });
    }
    // Facts that follow each other make one list.
    let body = body.join("\n").replace("</dl>\n<dl>", "\n");
    let contents = contents.join("\n");
    format!(
        r##"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{TITLE}</title>
<link rel="icon" href="data:,">
<style>
{STYLE}</style>
</head>
<body>
<main>
<h1>{TITLE}</h1>
<p class="opening">{OPENING} You can also <a href="#play">play two of them at once</a>.</p>
<nav aria-label="Contents"><ol>
{contents}
</ol></nav>
{body}
</main>
</body>
</html>
"##
    )
}

fn fact(key: &str, html: &str) -> String {
    format!("<dl>{}<dd>{html}</dd></dl>", element("dt", key))
}

fn table_rows(rows: &[Vec<String>], tag: &str) -> String {
    let cells = |row: &Vec<String>| joined(row.iter().map(|cell| element(tag, cell)), "");
    joined(
        rows.iter().map(|row| format!("<tr>{}</tr>", cells(row))),
        "\n",
    )
}

fn figures(figures: &[Figure]) -> String {
    let figures = figures.iter().map(|figure| {
        let (title, caption) = (element("b", &figure.title), escaped(&figure.caption));
        let svg = figure.drawing.svg();
        format!("<figure>{svg}<figcaption>{title} {caption}</figcaption></figure>")
    });
    format!(r#"<div class="figures">{}</div>"#, joined(figures, "\n"))
}

fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>", escaped(text))
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}
