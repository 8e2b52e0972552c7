// A field that stays open is traced to its cause.
class Insn { int Size; int Bits = !mul(Size, 8); int Copy = Bits; }
def NeverSet : Insn;
def Cycle { int n = 1; let n = !add(n, 1); }
def TooWide { bits<2> b = 7; }
def Outside { list<int> l = [1, 2]; int third = l[2]; }
class Named { string Name = NAME; }
def Unnamed { string Name = Named<>.Name; }
