// The parser picks up at the next item or statement.
class A { int x = 1 int y = 2; }
def B : A { let x = ; let y = 3; }
def C : A { x = 4; }
def D : A { int z = !ad(1, 2); string s = "a\qb"; }
def E : A {
def F : A;
class G<int n = (1 + 2)>;
def H : A { int n = !sub(1); };
#include "other.td"
def Last : A;
def Open : {;
def AfterOpen : A;
