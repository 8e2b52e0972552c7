// A tour of TableGen. Edit anything: the records follow as you type.

// A class is a template for records.
class Register<int index> {
  string AsmName = "r" # index;
  bits<4> Encoding = index;
}

// A def makes one record, and foreach makes many.
def SP : Register<15> { let AsmName = "sp"; }
foreach i = 0...1 in
  def R#i : Register<i>;

def ins;
def reg;
def imm;

class Instruction<string mnemonic, dag inputs, bit wide = false> {
  string Asm = mnemonic # " $dst, $a, $b";
  dag Inputs = inputs;
  int Size = !if(wide, 4, 2);
  bit Commutes = false;
}

// A multiclass makes a family of records, named after its defm.
multiclass Arithmetic<string mnemonic> {
  let Commutes = true in
    def rr : Instruction<mnemonic, (ins reg:$a, reg:$b)>;
  def ri : Instruction<mnemonic, (ins reg:$a, imm:$b), wide = true>;
}

defm ADD : Arithmetic<"add">;
defm MUL : Arithmetic<"mul">;
