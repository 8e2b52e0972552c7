//! Reads a module for its uses of intrinsics.
//!
//! Declarations, calls and type definitions are parsed. Everything else is passed over, with only its tokens, its
//! brackets and the first word of each statement checked, so that attributes and metadata of any release get by.

mod cursor;
mod keywords;
mod operands;
mod types;
mod uses;

use std::borrow::Cow;
use std::rc::Rc;

use tdlab_source::{Diagnostic, FileId, IndexMap, Problems, Sources, Span, nearest};

use self::cursor::Cursor;
use self::keywords::{INSTRUCTIONS, TOP_LEVEL, continues_statement, is_among};
use self::types::{Alias, named_spaces};
use crate::lexer::{Bracket, Token};
use crate::{FunctionType, Operand, Outline, Type};

/// What becomes of the `T` in `T*`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pointees {
    Kept,
    /// As since LLVM 17, where `T*` is only an old spelling of `ptr`.
    Dropped,
}

type Parsed<T> = Result<T, Diagnostic>;

/// After a malformed statement it goes on with the next.
pub fn read_module<'a>(sources: &'a Sources, id: FileId, pointees: Pointees, problems: &mut Problems) -> Outline<'a> {
    let file = sources.file(id);
    let mut reader = Reader::new(Cursor::new(id, file.text(), file.content_start()), pointees);
    while reader.cursor.token != Token::End && !problems.is_settled() {
        let start = reader.cursor.span.start;
        if let Err(error) = reader.step() {
            problems.add(error);
            reader.recover(start);
        }
    }
    if let Err(error) = reader.close_down_to(0) {
        problems.add(error);
    }
    reader.outline
}

/// Reads a text that is just one type.
pub fn read_type(text: &str, pointees: Pointees) -> Result<Type, String> {
    let mut reader = Reader::new(Cursor::new(FileId::default(), text.as_bytes(), 0), pointees);
    let ty = reader.ty().and_then(|ty| reader.cursor.expect(Token::End, "the end of the type").map(|_| ty));
    ty.map_err(|error| error.message)
}

struct Reader<'a> {
    cursor: Cursor<'a>,
    pointees: Pointees,
    outline: Outline<'a>,
    /// The brackets around the cursor, outermost first.
    open: Vec<(Bracket, Span)>,
    /// The top-level statement is a `define`.
    is_defining: bool,
    /// An instruction outside any function has been reported since the last `define`.
    has_strayed: bool,
    /// Of the last line that began a statement.
    indentation: usize,
    /// Of the declaration or call being read.
    operands: Vec<Operand>,
    /// The type that each name last had. Uses that share it keep a large module small, and compare at once.
    last_types: IndexMap<Cow<'a, str>, Rc<FunctionType>>,
    aliases: IndexMap<Type, Alias>,
    /// The text that aliases have stood for so far.
    aliased_bytes: usize,
    /// What the data layout makes of `addrspace("A")` and the like.
    named_spaces: IndexMap<u8, u32>,
}

impl<'a> Reader<'a> {
    fn new(cursor: Cursor<'a>, pointees: Pointees) -> Reader<'a> {
        Reader {
            cursor,
            pointees,
            outline: Outline::default(),
            open: Vec::new(),
            is_defining: false,
            has_strayed: false,
            indentation: 0,
            operands: Vec::new(),
            last_types: IndexMap::default(),
            aliases: IndexMap::default(),
            aliased_bytes: 0,
            named_spaces: IndexMap::default(),
        }
    }

    /// How many brackets are open around a statement here.
    fn statement_depth(&self) -> usize {
        usize::from(self.is_defining && matches!(self.open.first(), Some((Bracket::Curly, _))))
    }

    fn step(&mut self) -> Parsed<()> {
        let span = self.cursor.span;
        match self.cursor.token {
            Token::Word => return self.word(),
            Token::Invalid => return Err(self.cursor.unexpected("")),
            Token::Open(bracket) => self.open.push((bracket, span)),
            Token::Close(bracket) => match self.open.last() {
                Some(&(open, _)) if open == bracket => drop(self.open.pop()),
                Some(&(open, opened)) => return Err(self.cursor.unclosed(open, opened)),
                None => return Err(Diagnostic::error(span, format!("this `{}` closes nothing", bracket.closer()))),
            },
            Token::Local if self.open.is_empty() => return self.type_definition(),
            Token::Global if self.cursor.intrinsic_name().is_some() => return self.other_mention(),
            Token::Equals if self.open.is_empty() => self.is_defining = false,
            Token::Equals if self.cursor.previous == Token::Local && self.open.len() == 1 => {
                self.cursor.bump();
                let is_known = self.cursor.token == Token::Word && is_among(self.cursor.text(), INSTRUCTIONS);
                return if is_known { Ok(()) } else { Err(self.unknown_word("an instruction", INSTRUCTIONS)) };
            }
            Token::Local | Token::Global | Token::Metadata => self.note_statement_start(),
            _ => {}
        }
        self.cursor.bump();
        Ok(())
    }

    fn word(&mut self) -> Parsed<()> {
        match self.cursor.text() {
            word @ (b"declare" | b"define") => {
                self.close_down_to(0)?;
                self.note_statement_start();
                self.is_defining = word == b"define";
                self.has_strayed = false;
                if !self.is_defining {
                    return self.function_use(false);
                }
            }
            b"call" | b"invoke" | b"callbr" => {
                self.close_down_to(self.statement_depth())?;
                self.note_statement_start();
                let span = self.cursor.span;
                self.function_use(true)?;
                return if self.open.is_empty() { self.stray_instruction(span) } else { Ok(()) };
            }
            b"datalayout" => {
                self.cursor.bump();
                self.cursor.expect(Token::Equals, "`=`")?;
                self.named_spaces = named_spaces(self.cursor.text());
            }
            _ => self.check_first_word()?,
        }
        self.cursor.bump();
        Ok(())
    }

    /// One missing `define` is one error, however many instructions follow.
    fn stray_instruction(&mut self, span: Span) -> Parsed<()> {
        if std::mem::replace(&mut self.has_strayed, true) {
            return Ok(());
        }
        Err(Diagnostic::error(span, "an instruction must be inside a function: `define void @f() { … }`"))
    }

    fn note_statement_start(&mut self) {
        if self.open.len() == self.statement_depth() {
            self.indentation = self.cursor.indentation().unwrap_or(self.indentation);
        }
    }

    /// An unknown word that is indented further than the last statement is given the benefit of the doubt.
    fn check_first_word(&mut self) -> Parsed<()> {
        let (depth, word) = (self.statement_depth(), self.cursor.text());
        let Some(indentation) = self.cursor.indentation().filter(|_| self.open.len() == depth) else { return Ok(()) };
        let (what, words) =
            if depth == 0 { ("a declaration or a definition", TOP_LEVEL) } else { ("an instruction", INSTRUCTIONS) };
        if is_among(word, words) || word.starts_with(b"$") {
            self.indentation = indentation;
            return Ok(());
        }
        let may_continue = match self.cursor.previous {
            Token::Comma | Token::Equals => true,
            Token::Word if self.is_at_type() => true,
            _ if self.has_strayed && is_among(word, INSTRUCTIONS) => true,
            Token::Label | Token::Open(_) | Token::End => false,
            _ if continues_statement(word) || self.is_at_constant_expression() => true,
            Token::Close(Bracket::Curly) if depth == 0 && indentation == 0 => false,
            _ => indentation > self.indentation || (self.is_defining && depth == 0),
        };
        if may_continue { Ok(()) } else { Err(self.unknown_word(what, words)) }
    }

    /// The word of an instruction, before a bracket or a flag.
    fn is_at_constant_expression(&self) -> bool {
        let next = self.cursor.next();
        is_among(self.cursor.text(), INSTRUCTIONS)
            && (next.token == Token::Open(Bracket::Round) || continues_statement(next.text()))
    }

    fn unknown_word(&self, what: &str, words: &[&str]) -> Diagnostic {
        let similar = nearest(self.cursor.text(), words.iter().map(|word| word.as_bytes()));
        self.cursor.found_instead(what).with_suggestion(similar)
    }

    /// An intrinsic's name outside a declaration or a call. Globals such as `@llvm.used` are not functions.
    fn other_mention(&mut self) -> Parsed<()> {
        let span = self.cursor.bump();
        if self.cursor.token != Token::Open(Bracket::Round) {
            return Ok(());
        }
        Err(Diagnostic::error(
            span,
            match self.is_defining && self.open.is_empty() {
                true => "a function named `llvm.*` can only be declared, not defined",
                false => "expected `declare`, `call` or `invoke` before this function",
            },
        ))
    }

    fn close_down_to(&mut self, depth: usize) -> Parsed<()> {
        let Some(&(bracket, span)) = self.open.get(depth..).and_then(<[_]>::last) else { return Ok(()) };
        self.open.truncate(depth);
        Err(Diagnostic::error(span, format!("this bracket is never closed by a `{}`", bracket.closer())))
    }

    /// Goes on to what looks like the next statement, after an error in the one at `start`.
    fn recover(&mut self, start: u32) {
        self.open.truncate(self.statement_depth());
        let is_in_body = !self.open.is_empty();
        let mut braces = 0usize;
        loop {
            let has_moved = self.cursor.span.start > start;
            let starts_line = has_moved && self.cursor.indentation().is_some();
            let is_start = match (self.cursor.token, self.cursor.text()) {
                (Token::End, _) | (Token::Word, b"declare" | b"define" | b"call" | b"invoke" | b"callbr") => true,
                (Token::Word, word) => starts_line && is_among(word, if is_in_body { INSTRUCTIONS } else { TOP_LEVEL }),
                (Token::Local | Token::Label, _) => starts_line,
                (Token::Global | Token::Metadata, _) => starts_line && !is_in_body,
                (Token::Close(Bracket::Curly), _) => is_in_body && braces == 0 && self.cursor.ends_line(),
                // The body of a function whose first line is at fault.
                (Token::Open(Bracket::Curly), _) if !is_in_body && self.cursor.ends_line() => {
                    self.is_defining = true;
                    true
                }
                _ => false,
            };
            match self.cursor.token {
                _ if is_start => return,
                Token::Open(Bracket::Curly) => braces += 1,
                Token::Close(Bracket::Curly) => braces = braces.saturating_sub(1),
                _ => {}
            }
            self.cursor.bump();
        }
    }
}
