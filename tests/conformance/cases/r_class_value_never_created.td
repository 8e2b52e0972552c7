// expect: error
// The `!cond` is decided while `Fallback` is unknown, so no record is made; the message says how to avoid that.
class K<int n> { int Value = n; }
class A<int a> {
  int Fallback = 3;
  K Made = K<!cond(a: 1, true: Fallback)>; // here
}
def D : A<1>;
