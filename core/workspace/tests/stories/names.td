// explain: a.b
// explain: a.b.Value
// explain: anonymous_0.Value
// explain: Early.Late
// explain: User.Valeu
// explain: Usr
// explain: Broken
class Box<int value> { int Value = value; }
def "a.b" : Box<1>;
def User { int Value = Box<2>.Value; }
def Broken { int Value = !div(1, 0); }
// The class gains the field only after it was inherited.
class Declared;
class Has { int Late = 1; }
def Early : Has, Declared;
class Declared { int Late = 2; }
