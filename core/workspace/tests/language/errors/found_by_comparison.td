// Corners in which random programs once differed from llvm-tblgen.
class Base;
def First : Base;
multiclass AtOnce<list<Base> all = !instances<Base>()> { def _n { int n = !size(all); } }
defm Count : AtOnce;
def Head { int n = !head([?]<int>); }
multiclass Show<Base b> { dump !repr(b); }
defm : Show<!if(!exists<Base>("None"), First, First)>;
def Same { list<int> l = !foreach(x, [1], x); list<list<int>> nested = !foreach(x, [2], !foreach(y, [1], x)); }
