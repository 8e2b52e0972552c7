// Each error is reported, and the sound records are kept.
class Reg<int number> { int Number = number; }
def R0 : Reg<0>;
def R1 : Reg<"one">;
def R2 : Rag<2>;
def R3 : Reg<3> { let Numbr = 4; }
def R4 : Reg<!div(4, 0)>;
def R5 : Reg<R0.Nomber>;
def R6 : Reg;
def R0 : Reg<7>;
def Last : Reg<R0.Number>;
