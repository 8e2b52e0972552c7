// A small and a large input for each family of features. Paths are those of an llvm-project checkout.

const CLANG = "clang/include/clang/Basic";
/** Goes before the file that is edited, so that all of that file is evaluated again. */
export const probe = (text: string) => `def Probe { string Text = "<${text}>"; }\n`;

const clang = (file: string) => ({ main: `${CLANG}/${file}`, includeDirs: ["clang/include", CLANG, "llvm/include"] });
const backEnd = (name: string) => ({
  main: `llvm/lib/Target/${name}/${name}.td`,
  includeDirs: ["llvm/include", `llvm/lib/Target/${name}`],
});
const repeat = (count: number, piece: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => piece(index)).join("");
const among = <T>(choices: T[], index: number) => choices[index % choices.length];

/** `inClass` and `inRecord` are texts of the edited file: the cursor goes before their last letter. */
export const RECORDS = [
  {
    ...clang("Attr.td"),
    edited: `${CLANG}/Attr.td`,
    inClass: "bit allowInC = 1> : Spelling<name",
    inRecord: "def Aligned : InheritableAttr",
    base: "Attr",
    records: ["Aligned", "Deprecated"],
    field: "Spellings",
    filter: "LateParsed = Never",
  },
  {
    ...backEnd("ARM"),
    edited: "llvm/lib/Target/ARM/ARMInstrInfo.td",
    inClass: "def ri : AsI1<opcod",
    inRecord: "defm ADD  : AsI1_bin_irs",
    base: "Instruction",
    records: ["ADDri", "t2SUBrr"],
    field: "Inst",
    filter: "AsmString = add",
  },
];

function irFunction(index: number) {
  const [lanes, bits] = [2 << (index % 4), 8 << (index % 3)];
  const [type, suffix] = [`<${lanes} x i${bits}>`, `v${lanes}i${bits}`];
  const call = (name: string, at: number) =>
    `  %v${at + 1} = call ${type} @llvm.${name}.${suffix}(${type} %v${at}, ${type} %v0)\n`;
  const calls = ["smax", "umin", "sadd.sat", "usub.sat", "sshl.sat"].map(call).join("");
  return `define ${type} @f${index}(${type} %v0) {\n${calls}  ret ${type} %v5\n}\n`;
}

export const IR = [2, 2_000].map((functions) => ({
  main: "llvm/include/llvm/IR/Intrinsics.td",
  includeDirs: ["llvm/include"],
  edited: "input.ll",
  text: repeat(functions, irFunction),
}));

const cdeFunction = (index: number) => `uint32_t f${index}(uint32_t n) { return __arm_cx2(0, n, ${index}); }\n`;
function mveFunction(index: number) {
  const scalar = among(["int8", "uint16", "int32", "uint8"], index);
  const body = `vst1q(p, ${among(["vqaddq", "vabdq", "vmaxq"], index)}(vld1q(p), vshrq(vld2q(p).val[1], 3)));`;
  return `void f${index}(${scalar}_t *p) { ${body} }\n`;
}

export const C = [
  { ...clang("arm_cde.td"), edited: "input.c", text: repeat(3, cdeFunction) },
  { ...clang("arm_mve.td"), edited: "input.c", text: repeat(1_000, mveFunction) },
];

const mirFunction = (register: string) => (index: number) => {
  const opcode = (at: number) => among(["G_AND", "G_SUB", "G_XOR", "G_ADD", "G_OR"], index + at);
  const body = repeat(20, (at) => `    %${at + 1}:gprb(s32) = ${opcode(at)} %${at}, %${at >> 1}\n`);
  const start = `---\nname: f${index}\nbody: |\n  bb.0:\n    %0:gprb(s32) = COPY ${register}\n`;
  return `${start}${body}    ${register} = COPY %20\n`;
};

/** `subtarget` names the file in tests/conformance/select that has the predicates. */
export const MIR = [
  { ...backEnd("Mips"), subtarget: "mips", edited: "input.mir", text: repeat(1, mirFunction("$a0")) },
  { ...backEnd("ARM"), subtarget: "arm", edited: "input.mir", text: repeat(500, mirFunction("$r0")) },
];
