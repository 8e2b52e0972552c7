//! The words that begin a statement, and those that may begin a later line of one.

/// The commonest first.
#[rustfmt::skip]
pub const INSTRUCTIONS: &[&str] = &[
    "call", "tail", "load", "store", "getelementptr", "br", "ret", "switch", "indirectbr", "invoke", "callbr", "resume",
    "catchswitch", "catchret", "cleanupret", "unreachable", "fneg", "add", "fadd", "sub", "fsub", "mul", "fmul", "udiv",
    "sdiv", "fdiv", "urem", "srem", "frem", "shl", "lshr", "ashr", "and", "or", "xor", "extractelement",
    "insertelement", "shufflevector", "extractvalue", "insertvalue", "alloca", "fence", "cmpxchg", "atomicrmw", "trunc",
    "zext", "sext", "fptrunc", "fpext", "fptoui", "fptosi", "uitofp", "sitofp", "ptrtoint", "ptrtoaddr", "inttoptr",
    "bitcast", "addrspacecast", "icmp", "fcmp", "phi", "select", "freeze", "musttail", "notail", "va_arg", "landingpad",
    "catchpad", "cleanuppad", "uselistorder",
];
pub const TOP_LEVEL: &[&str] =
    &["declare", "define", "attributes", "target", "source_filename", "module", "uselistorder", "uselistorder_bb"];

#[rustfmt::skip]
const FUNCTION_ATTRIBUTES: &[&str] = &[
    "alignstack", "allockind", "allocsize", "alwaysinline", "argmemonly", "builtin", "cold", "convergent",
    "coro_elide_safe", "coro_only_destroy_when_complete", "disable_sanitizer_instrumentation", "fn_ret_thunk_extern",
    "hot", "hybrid_patchable", "inaccessiblemem_or_argmemonly", "inaccessiblememonly", "inlinehint", "jumptable",
    "memory", "minsize", "mustprogress", "naked", "nobuiltin", "nocallback", "nocf_check", "nocreateundeforpoison",
    "nodivergencesource", "noduplicate", "nofree", "noimplicitfloat", "noinline", "nomerge", "nonlazybind", "noprofile",
    "norecurse", "noredzone", "noreturn", "nosanitize_bounds", "nosanitize_coverage", "nosync", "nounwind",
    "null_pointer_is_valid", "optdebug", "optforfuzzing", "optnone", "optsize", "preallocated", "presplitcoroutine",
    "readnone", "readonly", "returns_twice", "safestack", "sanitize_address", "sanitize_alloc_token",
    "sanitize_hwaddress", "sanitize_memory", "sanitize_memtag", "sanitize_numerical_stability", "sanitize_realtime",
    "sanitize_realtime_blocking", "sanitize_thread", "sanitize_type", "shadowcallstack", "skipprofile", "speculatable",
    "speculative_load_hardening", "ssp", "sspreq", "sspstrong", "strictfp", "uwtable", "vscale_range", "willreturn",
    "writeonly",
];
/// Linkage and the like, and what may follow the type of a global or the parameters of a function.
#[rustfmt::skip]
const OF_GLOBALS: &[&str] = &[
    "private", "internal", "available_externally", "linkonce", "linkonce_odr", "weak", "weak_odr", "common",
    "appending", "extern_weak", "external", "dso_local", "dso_preemptable", "default", "hidden", "protected",
    "dllimport", "dllexport", "thread_local", "unnamed_addr", "local_unnamed_addr", "addrspace",
    "externally_initialized", "global", "constant", "alias", "ifunc", "section", "partition", "code_model", "comdat",
    "align", "gc", "prefix", "prologue", "any", "exactmatch", "largest", "nodeduplicate", "samesize", "triple", "asm",
    "distinct",
];
/// Clauses, flags, orderings, predicates and operations.
#[rustfmt::skip]
const OF_INSTRUCTIONS: &[&str] = &[
    "to", "unwind", "catch", "filter", "cleanup", "within", "from", "caller", "volatile", "atomic", "inalloca",
    "swifterror", "inbounds", "nusw", "nuw", "nsw", "exact", "disjoint", "nneg", "samesign", "fast", "nnan", "ninf",
    "nsz", "arcp", "contract", "afn", "reassoc", "syncscope", "unordered", "monotonic", "acquire", "release", "acq_rel",
    "seq_cst", "eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle", "oeq", "ogt", "oge", "olt", "ole",
    "one", "ord", "ueq", "une", "uno", "xchg", "nand", "max", "min", "umax", "umin", "fmax", "fmin", "fmaximum",
    "fminimum", "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat", "sideeffect", "inteldialect",
];
const OF_CONSTANTS: &[&str] = &["c", "splat", "blockaddress", "dso_local_equivalent", "no_cfi", "ptrauth", "inrange"];

pub fn is_among(word: &[u8], words: &[&str]) -> bool {
    words.iter().any(|known| known.as_bytes() == word)
}

/// Whether LLVM has this word inside statements.
pub fn continues_statement(word: &[u8]) -> bool {
    is_constant(word)
        || [OF_INSTRUCTIONS, FUNCTION_ATTRIBUTES, OF_GLOBALS, OF_CONSTANTS].iter().any(|words| is_among(word, words))
}

pub fn is_constant(word: &[u8]) -> bool {
    matches!(word, [b'0'..=b'9' | b'-' | b'+', ..] | [b'u' | b's' | b'f', b'0', b'x', ..])
        || matches!(word, b"true" | b"false" | b"null" | b"none" | b"undef" | b"poison" | b"zeroinitializer")
}
