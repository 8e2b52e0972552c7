//! The stated limits. Each is far above real input, and the same natively and in WebAssembly.

/// Bytes in one file.
pub const FILE_BYTES: usize = 256 << 20;
/// Bytes of TableGen read in one run, counting a file each time it is included.
pub const SOURCE_BYTES: usize = 512 << 20;
/// `include` statements in one run.
pub const INCLUDES: usize = 100_000;
/// Files open inside one another.
pub const INCLUDE_DEPTH: usize = 200;
/// Brackets, operators and statements written inside one another.
pub const SYNTAX_DEPTH: u32 = 300;
/// Operators and class values being evaluated inside one another. A browser's stack sets this one.
pub const EVALUATION_DEPTH: u32 = 1_200;
/// The `n` of `bits<n>`.
pub const BITS_WIDTH: u32 = 16_000;
/// Elements of one list, or arguments of one dag.
pub const LIST_LENGTH: usize = 4_000_000;
/// Bytes in one string.
pub const STRING_BYTES: usize = 64 << 20;
/// Fields of one record.
pub const FIELDS: usize = 100_000;
/// Ancestors of one class, counting a class each time it is reached.
pub const ANCESTORS: usize = 2_000;
/// Evaluation steps for one top-level statement.
pub const STATEMENT_STEPS: u64 = 60_000_000;
/// Evaluation steps in one run.
pub const RUN_STEPS: u64 = 1_000_000_000;
/// Bytes of records, terms and strings in one run.
pub const EVALUATION_BYTES: usize = 768 << 20;
/// Bytes that one record prints as.
pub const PRINTED_RECORD_BYTES: usize = 256 << 20;
/// Bytes in one C file.
pub const C_FILE_BYTES: usize = 8 << 20;
/// C expressions, braces, pointers or macros inside one another.
pub const C_DEPTH: u32 = 256;
/// Tokens that macros expand to in one C file.
pub const C_MACRO_TOKENS: usize = 2_000_000;
/// Variables or typedefs of one scope among which a similar name is sought.
pub const C_SUGGESTED_NAMES: usize = 1_000;
/// The `vector_size` of a C type.
pub const VECTOR_BYTES: u32 = 4_096;
/// Vectors in a struct that a builtin takes or gives.
pub const TUPLE_VECTORS: u32 = 16;
/// Lanes of a shuffle in a builtin's code.
pub const SHUFFLE_LANES: u32 = 256;
/// A builtin's types and dags inside one another.
pub const BUILTIN_DEPTH: u32 = 100;
/// Types, dags and operands met in one call of a builtin.
pub const BUILTIN_PARTS: u32 = 5_000;
/// Instructions that one C file lowers to.
pub const LOWERED_INSTRUCTIONS: usize = 2_000_000;
/// Errors and warnings reported for one input.
pub const DIAGNOSTICS: usize = 1_000;
/// Errors and warnings reported at one place, such as a line in a loop.
pub const DIAGNOSTICS_PER_PLACE: u32 = 20;
/// Messages of `dump` statements in one run.
pub const DUMPS: usize = 100_000;
/// Set operators and named sets inside one another, and sub-registers inside one another.
pub const SET_DEPTH: u32 = 200;
/// Elements handled in evaluating all the sets, or all the register classes, of one run.
pub const SET_STEPS: usize = 20_000_000;
/// Registers of one target, tuples included.
pub const REGISTERS: usize = 200_000;
/// Register classes of one target.
pub const REGISTER_CLASSES: usize = 10_000;
/// Hardware modes of one target.
pub const HARDWARE_MODES: usize = 256;
/// Entries of the list `ValueTypes`.
pub const VALUE_TYPES: usize = 2_000;
/// Dags and fragments inside one another in a selection pattern.
pub const PATTERN_DEPTH: u32 = 100;
/// Nodes in one alternative of a selection pattern, with its fragments inlined.
pub const PATTERN_NODES: u32 = 2_000;
/// Steps in importing one selection pattern with all its alternatives and variants. Making a node is 16 steps.
pub const PATTERN_STEPS: u64 = 4_000_000;
/// Steps in importing all the selection patterns of a target.
pub const IMPORT_STEPS: u64 = 150_000_000;
/// IR types written inside one another.
pub const IR_TYPE_DEPTH: u32 = 100;
/// Bytes of text that the aliases of one IR file, such as `%t = type i32`, expand to in all.
pub const IR_ALIASED_BYTES: usize = 16 << 20;
/// Bytes of text in a named struct that stands for the results of an intrinsic, as LLVM 14 allows.
pub const IR_RESULT_STRUCT_BYTES: usize = 4_096;
/// Errors and warnings reported for one IR file.
pub const IR_DIAGNOSTICS: usize = 20_000;
/// Bytes of the messages for one IR, MIR or C file, and of the lines that they point into.
pub const DIAGNOSTIC_BYTES: usize = 64 << 20;
/// Unknown names in one IR, MIR, hook or C file for which a similar name is sought.
pub const SUGGESTIONS: usize = 50;
/// Results and parameters of one intrinsic.
pub const INTRINSIC_OPERANDS: usize = 1_000;
/// Bytes in one MIR file or hook file.
pub const MIR_BYTES: usize = 64 << 20;
/// Lines in one MIR file or hook file.
pub const MIR_LINES: usize = 2_000_000;
/// Bytes of the operands that rules build for one MIR file. Each counts as 16 bytes more than its text.
pub const BUILT_BYTES: usize = 256 << 20;
/// Bytes in a name in C, in the name of a virtual register, or in a hook's answer. Each may be printed many times.
pub const NAME_BYTES: usize = 1_024;
/// Bytes in one line of a function's body or of a hook file.
pub const MIR_LINE_BYTES: usize = 1 << 20;
/// Brackets and unary operators inside one another in an `ImmediateCode`. Deeper code is left to a hook's answer.
pub const IMMEDIATE_CODE_DEPTH: u32 = 64;
