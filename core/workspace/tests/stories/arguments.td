// explain: Pair_hi.Size
// explain: Pair_hi.Asm
class Sized<int bytes, int bits_ = !mul(bytes, 8)> {
  int Size = bits_;
}
class Op<string name, list<int> unused = [1, 2], int width = 4> : Sized<width> {
  string Asm = name # "." # NAME # !size(unused);
}
multiclass Halves<string name, int width> {
  def _hi : Op<!strconcat(name, "h"), width = width>;
}
multiclass Outer<int width> : Halves<"mov", width>;
defm Pair : Outer<2>;
