// Corners in which random programs once differed from llvm-tblgen.
class Base;
def First : Base;
multiclass AtOnce<list<Base> all = !instances<Base>()> { def _n { int n = !size(all); } }
defm Count : AtOnce;
def Head { int n = !head([?]<int>); }
multiclass Show<Base b> { dump !repr(b); }
defm : Show<!if(!exists<Base>("None"), First, First)>;
def Same { list<int> l = !foreach(x, [1], x); list<list<int>> nested = !foreach(x, [2], !foreach(y, [1], x)); }
class Holes<list<int> l, dag d = !dag(First, l, ?)> { dag D = d; }
def NoDefault : Holes<[1]>;
multiclass One { def _x : Base; }
defset list<Base> Kept = { foreach i = [1, 2] in defm : One; }
def Members { list<Base> All = Kept; }
