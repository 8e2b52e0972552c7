//! Expands the macros of the description.

use tdlab_source::{Diagnostic, limits};

use super::{Parsed, Parser, too_deep};
use crate::c::{Token, TokenKind, tokens};
use crate::catalog::wrong_count;

impl<'a> Parser<'a> {
    /// Replaces a macro's use at the front with its expansion, which takes the place of the use in any error.
    pub(super) fn expand_macros(&mut self) -> Parsed<()> {
        while let Some(found) = self.catalog.macro_named(self.peek().text)
            && self.peek_second().text == "("
        {
            let name = self.advance();
            let arguments = self.macro_arguments()?;
            let span = name.span.to(self.previous);
            if arguments.len() != found.parameters.len() {
                return Err(Diagnostic::error(span, wrong_count(name.text, found.parameters.len(), arguments.len())));
            }
            if u32::from(name.expansions) >= limits::C_DEPTH {
                return Err(too_deep(span));
            }
            let mut expansion = Vec::new();
            for token in tokens(span.file, found.definition.as_bytes(), 0) {
                let own = [Token { span, is_flush_left: false, expansions: name.expansions + 1, ..token }];
                let parameter = found.parameters.iter().position(|parameter| parameter == token.text);
                let replacement = parameter.map_or(&own[..], |index| &arguments[index]);
                self.macro_tokens += replacement.len().max(1);
                if self.macro_tokens > limits::C_MACRO_TOKENS {
                    let limit = limits::C_MACRO_TOKENS;
                    let message = format!("macros expand to more than {limit} tokens, which is tdlab's limit");
                    return Err(Diagnostic::error(span, message));
                }
                expansion.extend_from_slice(replacement);
            }
            self.tokens.extend(expansion.into_iter().rev());
        }
        Ok(())
    }

    fn macro_arguments(&mut self) -> Parsed<Vec<Vec<Token<'a>>>> {
        self.advance();
        let (mut arguments, mut argument, mut depth) = (Vec::new(), Vec::new(), 0);
        loop {
            let token = self.peek();
            if token.kind == TokenKind::End || matches!(token.text, ";" | "{" | "}") || (token.text, depth) == (")", 0)
            {
                if !(arguments.is_empty() && argument.is_empty()) {
                    arguments.push(argument);
                }
                return self.expect(")").map(|_| arguments);
            }
            depth += i32::from(token.text == "(") - i32::from(token.text == ")");
            match self.advance().text {
                "," if depth == 0 => arguments.push(std::mem::take(&mut argument)),
                _ => argument.push(token),
            }
        }
    }
}
