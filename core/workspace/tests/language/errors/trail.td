// The notes lead from the expression through each class, loop and defm.
class Rate<int cycles> { int PerMinute = !div(60, cycles); }
class Insn<int latency> : Rate<!sub(latency, 1)>;
multiclass Forms<int base> {
  foreach extra = [1, 0] in
    def _#extra : Insn<!add(base, extra)>;
}
multiclass Family { defm _rr : Forms<1>; }
defm ADD : Family;
