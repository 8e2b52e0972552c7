//! One stream of tokens through a main file and all that it includes.

pub(crate) mod alone;
mod literal;

use std::ops::Range;
use std::sync::Arc;

use tdlab_source::{Change, Diagnostic, FileId, Host, IndexSet, Loaded, Sources, Span, limits};

use crate::lexer::{Lexeme, TokenKind, lex, lex_inline};
use crate::preprocessor::{Conditional, Preprocessor, directive_at};
use crate::{Symbol, Symbols};

/// What reading tokens needs from outside.
pub struct Environment<'a> {
    pub sources: &'a mut Sources,
    pub host: &'a mut dyn Host,
    pub symbols: &'a mut Symbols,
    pub diagnostics: &'a mut Vec<Diagnostic>,
}

/// The parts of its span lie apart on purpose. Side by side they would be read in one piece right after being written
/// in three, which stalls the processor on every token.
#[derive(Debug, Clone, Copy)]
#[repr(C)]
pub(crate) struct Token {
    start: u32,
    /// `Invalid` for any token that has been reported as bad.
    pub kind: TokenKind,
    end: u32,
    /// A number, a symbol or an operator, according to the kind.
    pub value: i64,
    file: FileId,
}

impl Token {
    #[inline(always)]
    pub fn new(kind: TokenKind, Span { file, start, end }: Span, value: i64) -> Token {
        Token { start, kind, end, value, file }
    }

    #[inline(always)]
    pub fn span(self) -> Span {
        Span { file: self.file, start: self.start, end: self.end }
    }

    pub fn symbol(self) -> Symbol {
        Symbol(self.value as u32)
    }
}

#[derive(Debug)]
pub struct TokenStream {
    main: String,
    include_dirs: Vec<String>,
    state: State,
    macros: IndexSet<Vec<u8>>,
    /// Every path tried, in order, and whether it was there.
    probes: Vec<(FileId, bool)>,
    /// The text of `state.current`.
    text: Arc<Vec<u8>>,
    /// A token that the parser has looked at but not used.
    pub(crate) lookahead: Option<Token>,
    waiting_for: Option<String>,
}

#[derive(Debug, Clone, Default)]
struct State {
    current: Frame,
    includers: Vec<Frame>,
    phase: Phase,
    bytes_read: usize,
    has_missed_include: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Phase {
    #[default]
    Unopened,
    Reading,
    /// Something that has been reported swallowed the rest of the input.
    CutShort,
}

#[derive(Debug, Clone, Default)]
struct Frame {
    file: FileId,
    offset: usize,
    /// The index in `probes` that opened it.
    probe: usize,
    conditionals: Vec<Conditional>,
}

/// A place between two top-level statements that the stream can return to.
#[derive(Debug, Clone)]
pub struct StreamMark {
    state: State,
    macros: usize,
    probes: usize,
}

impl TokenStream {
    pub fn new(main: &str, include_dirs: &[String], defines: &[String]) -> TokenStream {
        TokenStream {
            main: main.to_owned(),
            include_dirs: include_dirs.to_vec(),
            state: State::default(),
            macros: defines.iter().map(|name| name.as_bytes().to_vec()).collect(),
            probes: Vec::new(),
            text: Arc::default(),
            lookahead: None,
            waiting_for: None,
        }
    }

    pub fn main_path(&self) -> &str {
        &self.main
    }

    /// The file being read.
    pub fn file(&self) -> FileId {
        self.state.current.file
    }

    /// The files opened so far, the main one first, each as often as it was included.
    pub fn opened(&self) -> impl Iterator<Item = FileId> {
        self.probes.iter().filter(|(_, is_found)| *is_found).map(|(file, _)| *file)
    }

    /// The file that the host has yet to supply. The stream ends there until it is rewound.
    pub fn waiting_for(&self) -> Option<&str> {
        self.waiting_for.as_deref()
    }

    /// Whether a file could not be included, which leaves its names undefined.
    pub fn has_missed_include(&self) -> bool {
        self.state.has_missed_include
    }

    pub(crate) fn is_cut_short(&self) -> bool {
        self.state.phase == Phase::CutShort
    }

    /// `None` if the parser has read ahead. Otherwise each open file stands right after a `;`, a `}` or the
    /// name in an include, and nothing beyond those has been looked at.
    pub fn mark(&self) -> Option<StreamMark> {
        self.lookahead.is_none().then(|| StreamMark {
            state: self.state.clone(),
            macros: self.macros.len(),
            probes: self.probes.len(),
        })
    }

    pub fn rewind(&mut self, mark: &StreamMark, sources: &Sources) {
        self.state = mark.state.clone();
        self.macros.truncate(mark.macros);
        self.probes.truncate(mark.probes);
        self.lookahead = None;
        self.waiting_for = None;
        self.text =
            if self.state.phase == Phase::Reading { sources.file(self.file()).shared_text() } else { Arc::default() };
    }

    /// A test of whether all that was read before a mark is as it was. `None` if the change is to a file never read.
    pub fn survivors(&self, change: Change) -> Option<impl Fn(&StreamMark) -> bool + use<>> {
        let mut probes = (0..self.probes.len()).filter(|&index| self.probes[index].0 == change.file);
        let (first, second) = (probes.next()?, probes.next().unwrap_or(usize::MAX));
        Some(move |mark: &StreamMark| {
            let mut frames = mark.state.includers.iter().chain([&mark.state.current]);
            mark.probes <= first
                || mark.probes <= second && frames.any(|frame| frame.probe == first && frame.offset <= change.offset)
        })
    }

    /// Writes the next token in place: copying one that has just been put together stalls the processor.
    #[inline(always)]
    pub(crate) fn read(&mut self, token: &mut Token, env: &mut Environment) {
        let Lexeme { kind, range } = lex_inline(&self.text, self.state.current.offset);
        let value = match kind {
            TokenKind::Identifier => env.symbols.intern(&self.text[range.clone()]).0.into(),
            _ if kind.is_plain() => 0,
            _ => return self.read_other(kind, range, token, env),
        };
        self.state.current.offset = range.end;
        *token = Token::new(kind, Span::new(self.file(), range), value);
    }

    #[inline(never)]
    fn read_other(&mut self, kind: TokenKind, range: Range<usize>, token: &mut Token, env: &mut Environment) {
        *token = match kind {
            TokenKind::BlockComment | TokenKind::Include | TokenKind::End => self.next_slowly(env),
            TokenKind::Hash if directive_at(&self.text[range.start..]).is_some() => self.next_slowly(env),
            _ => {
                self.state.current.offset = range.end;
                self.token(kind, Span::new(self.file(), range), env)
            }
        };
    }

    /// The next token, past comments, directives and the starts and ends of files.
    #[inline(never)]
    fn next_slowly(&mut self, env: &mut Environment) -> Token {
        let mut starts_line = false;
        if self.state.phase == Phase::Unopened {
            self.open_main(env);
        }
        loop {
            let from = self.state.current.offset;
            let lexeme = lex(&self.text, from);
            let span = Span::new(self.file(), lexeme.range.clone());
            self.state.current.offset = lexeme.range.end;
            starts_line = starts_line
                || from == env.sources.file(span.file).content_start()
                || memchr::memchr2(b'\n', b'\r', &self.text[from..lexeme.range.start]).is_some();
            match lexeme.kind {
                TokenKind::BlockComment => continue,
                TokenKind::Hash if starts_line && directive_at(&self.text[lexeme.range.start..]).is_some() => {
                    self.run_directive(lexeme.range.start, env);
                }
                TokenKind::Include => self.include(env),
                TokenKind::End if self.close_file(span, env) => {}
                kind => return self.token(kind, span, env),
            }
            starts_line = false;
        }
    }

    #[inline(never)]
    fn run_directive(&mut self, offset: usize, env: &mut Environment) {
        let frame = &mut self.state.current;
        let mut preprocessor = Preprocessor {
            file: frame.file,
            text: &self.text,
            offset,
            conditionals: &mut frame.conditionals,
            macros: &mut self.macros,
            diagnostics: env.diagnostics,
        };
        preprocessor.run();
        frame.offset = preprocessor.offset;
    }

    #[inline(never)]
    fn open_main(&mut self, env: &mut Environment) {
        self.state.phase = Phase::Reading;
        let path = self.main.clone();
        let (file, loaded) = self.probe(&path, env);
        self.state.current.file = file;
        let start = Span::new(file, 0..0);
        match loaded {
            Loaded::Found => self.enter(file, env),
            Loaded::Missing => self.give_up(start, format!("cannot read `{path}`"), env),
            Loaded::TooLarge => self.give_up(start, too_large(&path), env),
            Loaded::Pending => self.wait_for(path),
        }
    }

    #[inline(never)]
    fn include(&mut self, env: &mut Environment) {
        let mut lexeme = lex(&self.text, self.state.current.offset);
        while lexeme.kind == TokenKind::BlockComment {
            lexeme = lex(&self.text, lexeme.range.end);
        }
        self.state.current.offset = lexeme.range.end;
        let token = self.token(lexeme.kind, Span::new(self.file(), lexeme.range), env);
        if token.kind != TokenKind::String {
            self.state.has_missed_include = true;
            if token.kind != TokenKind::Invalid {
                env.diagnostics.push(Diagnostic::error(token.span(), "expected a file name in quotes after `include`"));
            }
            return;
        }
        if let Some(message) = self.exceeded_limit() {
            return self.give_up(token.span(), message, env);
        }
        let name = env.symbols.text(token.symbol()).into_owned();
        for path in include_candidates(&name, &self.include_dirs) {
            match self.probe(&path, env) {
                (file, Loaded::Found) => {
                    self.state.includers.push(std::mem::take(&mut self.state.current));
                    return self.enter(file, env);
                }
                (_, Loaded::Missing) => {}
                (_, Loaded::TooLarge) => return self.give_up(token.span(), too_large(&path), env),
                (_, Loaded::Pending) => return self.wait_for(path),
            }
        }
        self.state.has_missed_include = true;
        let places = match self.include_dirs.len() {
            0 => "in the working directory, and no include folder is given (-I)",
            _ => "in the working directory or in any include folder (-I)",
        };
        env.diagnostics.push(Diagnostic::error(token.span(), format!("cannot find `{name}` {places}")));
    }

    fn exceeded_limit(&self) -> Option<String> {
        if self.state.includers.len() >= limits::INCLUDE_DEPTH {
            Some(format!("includes nest more than {} deep; does a file include itself?", limits::INCLUDE_DEPTH))
        } else if self.probes.len() > limits::INCLUDES * (self.include_dirs.len() + 1) {
            Some(format!("there are more than {} includes", limits::INCLUDES))
        } else if self.state.bytes_read > limits::SOURCE_BYTES {
            Some(format!("the included files come to more than {} MiB", limits::SOURCE_BYTES >> 20))
        } else {
            None
        }
    }

    fn probe(&mut self, path: &str, env: &mut Environment) -> (FileId, Loaded) {
        let (file, loaded) = env.sources.load(path, env.host);
        self.probes.push((file, loaded == Loaded::Found));
        (file, loaded)
    }

    fn enter(&mut self, file: FileId, env: &Environment) {
        let source = env.sources.file(file);
        let probe = self.probes.len() - 1;
        self.state.current = Frame { file, offset: source.content_start(), probe, conditionals: Vec::new() };
        self.state.bytes_read += source.text().len();
        self.text = source.shared_text();
    }

    /// Returns to the including file, if there is one.
    #[inline(never)]
    fn close_file(&mut self, end: Span, env: &mut Environment) -> bool {
        if self.is_cut_short() {
            return false;
        }
        if let Some(open) = std::mem::take(&mut self.state.current.conditionals).pop() {
            let error = Diagnostic::error(open.span, "this conditional has no `#endif`");
            env.diagnostics.push(error.with_note(end, "the file ends here"));
        }
        let Some(includer) = self.state.includers.pop() else { return false };
        self.text = env.sources.file(includer.file).shared_text();
        self.state.current = includer;
        true
    }

    fn wait_for(&mut self, path: String) {
        self.waiting_for = Some(path);
        self.cut_short();
    }

    pub(crate) fn give_up(&mut self, span: Span, message: String, env: &mut Environment) {
        env.diagnostics.push(Diagnostic::error(span, message));
        self.cut_short();
    }

    fn cut_short(&mut self) {
        self.state.phase = Phase::CutShort;
        self.state.current.offset = 0;
        self.text = Arc::default();
    }
}

/// The paths at which an `include` looks, in order. As in LLVM, the including file's own folder is not searched.
pub fn include_candidates(name: &str, include_dirs: &[String]) -> Vec<String> {
    let join = |dir: &String| match dir.is_empty() {
        true => name.to_owned(),
        false => format!("{}/{}", dir.strip_suffix('/').unwrap_or(dir), name.trim_start_matches('/')),
    };
    std::iter::once(name.to_owned()).chain(include_dirs.iter().map(join)).collect()
}

fn too_large(path: &str) -> String {
    format!("`{path}` is larger than {} MiB", limits::FILE_BYTES >> 20)
}
