//! A page that needs no other file, no network and no script.

use maud::{DOCTYPE, Markup, PreEscaped, html};

/// A heading, and what goes below it if there is anything to show.
pub(crate) type Section = (&'static str, Option<Markup>);

/// `top` comes before the sections, and `style` is added to the style that all pages share.
pub(crate) fn page(title: &str, style: &str, top: Markup, sections: &[Section]) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("style.css"))) (PreEscaped(style)) }
            }
            body {
                (top)
                @for (title, body) in sections {
                    @if let Some(body) = body { h2 id=(anchor(title)) { (title) } (body) }
                }
            }
        }
    };
    page.into_string() + "\n"
}

/// Links to the sections that have something to show.
pub(crate) fn contents(sections: &[Section]) -> Markup {
    html! { nav { @for (title, body) in sections {
        @if body.is_some() { a href={ "#" (anchor(title)) } { (title) } }
    } } }
}

pub(crate) fn warnings(warnings: &[String]) -> Markup {
    html! { @for warning in warnings { p.warning { "Warning: " (warning) "." } } }
}

fn anchor(title: &str) -> String {
    title.to_lowercase().replace(' ', "-")
}
