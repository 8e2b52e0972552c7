// explain: I.Inst
class Format<bits<4> opcode> {
  bits<8> Inst;
  bits<2> rd;
  let Inst{7...4} = opcode;
  let Inst{3-2} = rd;
  let Inst{1, 0} = 0;
}
def I : Format<0b1010> {
  let Inst{3} = 1;
  let Inst{0...1} = 3;
}
