// An instruction's encoding is a bits field. Bits that name an operand stay
// open in the record, and the assembler fills them in.
include "llvm/Target/Target.td"

foreach i = 0...1 in
  def R#i : Register<"r" # i> { let HWEncoding = i; }

def GPR : RegisterClass<"Toy", [i16], 16, (sequence "R%u", 0, 1)>;

class ImmediateForm<bits<4> opcode, string mnemonic> : Instruction {
  bits<16> Inst;
  bits<3> rd;
  bits<3> rs;
  bits<6> imm;

  let Inst{15...12} = opcode;
  let Inst{11...9} = imm{5...3};
  let Inst{8...6} = rd;
  let Inst{5...3} = rs;
  let Inst{2...0} = imm{2...0};

  let Namespace = "Toy";
  let Size = 2;
  let OutOperandList = (outs GPR:$rd);
  let InOperandList = (ins GPR:$rs, i16imm:$imm);
  let AsmString = mnemonic # " $rd, $rs, $imm";
}

def ADDI : ImmediateForm<0b0100, "addi">;
def ANDI : ImmediateForm<0b0110, "andi">;
