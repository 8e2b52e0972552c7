class Inst<string name, bits<4> opcode> {
  string Name = name;
  bits<8> Encoding = { opcode, 0b0000 };
}
multiclass Binary<string name, int base> {
  def rr : Inst<name # ".rr", base>;
  def ri : Inst<name # ".ri", !add(base, 1)>;
}
defm ADD : Binary<"add", 2>;
defm SUB : Binary<"sub", 4>;
