//! Just enough reading of C-like code to find its names.

/// The words and punctuation of `code`, without its comments and literals.
pub(super) fn tokens(code: &str) -> Vec<&str> {
    let is_letter = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '$');
    let mut tokens = Vec::new();
    let mut rest = code.trim_start();
    while let Some(first) = rest.chars().next() {
        let length = if let Some(length) = enclosed_length(rest) {
            length
        } else if matches!(first, '"' | '\'') {
            literal_length(rest, first)
        } else {
            let word = rest.find(|letter| !is_letter(letter)).unwrap_or(rest.len());
            let length = word.max(first.len_utf8());
            tokens.push(&rest[..length]);
            length
        };
        rest = rest[length..].trim_start();
    }
    tokens
}

/// The length of the comment, or of Java's text block, with which `text` starts.
fn enclosed_length(text: &str) -> Option<usize> {
    let marks = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\"")];
    let (opening, closing) = marks.into_iter().find(|(opening, _)| text.starts_with(opening))?;
    let inside = text[opening.len()..].find(closing);
    Some(inside.map_or(text.len(), |inside| opening.len() + inside + closing.len()))
}

/// A literal ends with its line at the latest, since a lone quote may be a digit separator or a lifetime.
fn literal_length(text: &str, quote: char) -> usize {
    let mut letters = text.char_indices().skip(1);
    while let Some((at, letter)) = letters.next() {
        if letter == '\\' {
            letters.next();
        } else if letter == quote || letter == '\n' {
            return at + 1;
        }
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_literals_hide_what_they_hold() {
        let code = "a /* b */ \"c\\\"d\" é1 // e\n'\"' 1'000;\n( \"\"\"\n{\n\"\"\"";
        assert_eq!(tokens(code), ["a", "é1", "1", "("]);
    }
}
