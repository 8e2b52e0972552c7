// Inside a multiclass, !cast may name a record that does not exist yet.
// It is looked up when the outermost defm is expanded.

class Instruction<int width> { int Width = width; }
class Alias<Instruction target> { Instruction Target = target; }

multiclass WithAlias<int width> {
  def NAME : Instruction<width>;
  // The record must be finished first: swap these two defs to see the error.
  def _alias : Alias<!cast<Instruction>(NAME)>;
}

multiclass AllWidths {
  defm _32 : WithAlias<32>;
  defm _64 : WithAlias<64>;
}

defm LOAD : AllWidths;
