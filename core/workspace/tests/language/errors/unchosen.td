// A fault in an arm warns until that arm is chosen.
class Rate<bit isFree> { int Cost = !if(isFree, 0, !div(1, 0)); }
def Free : Rate<true>;
def Paid : Rate<false>;
class Inverse<int n> { int v = !div(1, n); }
def Guarded { int zero = 0; int v = !if(zero, Inverse<0>.v, 5); }
def Unguarded { int v = Inverse<0>.v; }
