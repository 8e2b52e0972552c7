// The registers and instructions that the patterns in main.td select.
include "llvm/Target/Target.td"

let Namespace = "Toy" in
foreach i = 0...15 in
  def R#i : Register<"r"#i>;

def GPR : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 15)>;
def GPRBank : RegisterBank<"GPRB", [GPR]>;

class ToyInstruction<dag results, dag operands> : Instruction {
  let Namespace = "Toy";
  let OutOperandList = results;
  let InOperandList = operands;
  let hasSideEffects = false;
}

foreach name = ["ADD", "SUB", "AND", "MUL"] in
  def name : ToyInstruction<(outs GPR:$d), (ins GPR:$a, GPR:$b)>;

def ADDI : ToyInstruction<(outs GPR:$d), (ins GPR:$a, i32imm:$i)>;
def MADD : ToyInstruction<(outs GPR:$d), (ins GPR:$a, GPR:$b, GPR:$c)>;
def LI : ToyInstruction<(outs GPR:$d), (ins i32imm:$i)>;
// Clears all but the low $width bits.
def KEEP : ToyInstruction<(outs GPR:$d), (ins GPR:$a, i32imm:$width)>;

let mayLoad = true in {
  def LW : ToyInstruction<(outs GPR:$d), (ins GPR:$p, i32imm:$offset)>;
  def LBU : ToyInstruction<(outs GPR:$d), (ins GPR:$p, i32imm:$offset)>;
}
let mayStore = true in
def SW : ToyInstruction<(outs), (ins GPR:$v, GPR:$p, i32imm:$offset)>;

let isReturn = true, isTerminator = true, isBarrier = true in
def RET : ToyInstruction<(outs), (ins)>;

def ToyInstrInfo : InstrInfo;
def Toy : Target {
  let InstructionSet = ToyInstrInfo;
}
