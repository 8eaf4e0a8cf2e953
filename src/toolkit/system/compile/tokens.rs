//! Just enough reading of C-like code to find where a program starts.

/// The words and punctuation of `code`, without its comments and literals.
pub(super) fn tokens(code: &str) -> Vec<&str> {
    let is_letter = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '$');
    let (mut tokens, mut rest) = (Vec::new(), code.trim_start());
    while let Some(first) = rest.chars().next() {
        let through = |end: &str| rest[2..].find(end).map_or(rest.len(), |at| 2 + at + end.len());
        let length = if rest.starts_with("//") {
            through("\n")
        } else if rest.starts_with("/*") {
            through("*/")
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

pub(super) fn has_main(code: &str) -> bool {
    tokens(code).windows(2).any(|pair| pair == ["main", "("])
}

/// C or C++ whose `void main` is called from an `int main`. C++ compilers refuse the
/// former, and in C its exit code is whatever a register held.
pub(super) fn with_int_main(code: &str) -> Option<String> {
    let tokens = tokens(code);
    let at = tokens.windows(3).position(|three| three == ["void", "main", "("])?;
    let parameters = tokens[at..].iter().take_while(|&&token| token != ")");
    let arguments =
        if parameters.into_iter().any(|&token| token == ",") { "argc, argv" } else { "" };
    let (before, after) = code.split_at(tokens[at + 1].as_ptr().addr() - code.as_ptr().addr());
    // The macro is undone because `#define int long long` is a common reason for a `void main`.
    Some(format!(
        "{before}void_{after}\n#undef int\nint main(int argc, char **argv) {{ void_main({arguments}); return 0; }}\n"
    ))
}

/// The classes of a Java file that its name and its start depend on.
#[derive(Debug, Default, PartialEq)]
pub(super) struct JavaClasses {
    /// The file must be named after this one.
    pub public: Option<String>,
    /// The first with a `main`, as the JVM names it.
    pub main: Option<String>,
}

impl JavaClasses {
    pub fn of(code: &str) -> Self {
        let (tokens, mut classes) = (tokens(code), Self::default());
        let (mut package, mut is_public, mut declared) = (String::new(), false, None);
        // For each open brace, the class whose body it starts.
        let mut open: Vec<Option<&str>> = Vec::new();
        for at in 0..tokens.len() {
            match tokens[at..] {
                ["package", ..] => {
                    package
                        .extend(tokens[at + 1..].iter().copied().take_while(|&token| token != ";"));
                    package.push('.');
                }
                ["public", ..] => is_public = open.is_empty(),
                ["class" | "interface" | "enum", name, ..] | ["record", name, "(" | "<", ..]
                    if name.starts_with(|first: char| first.is_alphabetic() || first == '_') =>
                {
                    declared = Some(name);
                    if std::mem::take(&mut is_public) {
                        classes.public.get_or_insert(name.into());
                    }
                }
                ["{", ..] => open.push(declared.take()),
                ["}", ..] => _ = open.pop(),
                ["void", "main", "(", ..] if !open.is_empty() => {
                    let names = Vec::from_iter(open.iter().flatten().copied());
                    classes.main.get_or_insert(package.clone() + &names.join("$"));
                }
                _ => {}
            }
        }
        classes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_literals_hide_what_they_hold() {
        let code = "a /* b */ \"c\\\"d\" é1 // e\n'\"' 1'000;\n(";
        assert_eq!(tokens(code), ["a", "é1", "1", "("]);
        assert_eq!(with_int_main("// void main()\nint main() {}"), None);
        let mended = with_int_main("void  main(int n, char **v) {}").unwrap();
        assert!(mended.starts_with("void  void_main(") && mended.contains("void_main(argc, argv)"));
    }

    #[test]
    fn a_java_file_is_known_by_its_classes() {
        let code = "package a.b; // public class No\nclass P { public class Q {} }
            public final class Game { static class In { public static void main(String[] a) {} } }";
        let expected =
            JavaClasses { public: Some("Game".into()), main: Some("a.b.Game$In".into()) };
        assert_eq!(JavaClasses::of(code), expected);
    }
}
