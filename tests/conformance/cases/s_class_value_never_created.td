// expect: ok
// A class value stays a term if a visit of its arguments meets an open variable, even one that is folded away.
class K<int n> { int v = n; }
class A<int a, list<int> l, list<int> e> {
  int F = 3;
  field K cond = K<!cond(a: 1, true: F)>;
  field K iff = K<!if(a, 2, F)>;
  field K ands = K<!add(3, !and(!sub(a, 1), F))>;
  field K andr = K<!add(4, !and(F, !sub(a, 1)))>;
  field K head = K<!head(!listconcat(l, [F]))>;
  field K size = K<!add(4, !size(!listconcat(l, [F])))>;
  field K each = K<!add(7, !size(!foreach(x, e, !add(x, F))))>;
  field K own = K<!add(8, !size(!foreach(x, e, !add(x, a))))>;
  field K fold = K<!foldl(9, e, t, x, !add(t, x, F))>;
  field list<K> outer = !foreach(y, l, K<!cond(a: 10, true: y)>);
  field list<K> outer2 = !foreach(y, l, K<!cond(y: 11, true: F)>);
  field K nested = K<!add(K<!cond(a: 12, true: F)>.v, 1)>;
  field K filter = K<!add(13, !size(!filter(x, l, !cond(a: 1, true: F))))>;
  field list<list<K>> turn = !foreach(y, [F], !foreach(x, l, K<!cond(x: 14, true: y)>));
  int U = ?;
  field K unset = K<!cond(F: 15, true: U)>;
  field K two = K<!add(F, !cond(a: 15, true: F))>;
  field K viadefault = K<!cond(a: 20, true: !if(a, 1, F))>;
}
def d : A<1, [5], []>;
class B<int b, int c> { field K x = K<!cond(b: 21, true: c)>; field K y = K<!cond(b: 22, true: 0)>; }
class C<int z> : B<1, z>;
def c : C<2>;
multiclass M<int m> { def x : B<1, m>; foreach i = [1] in def y#i { field K k = K<!cond(i: 23, true: m)>; } }
defm m : M<3>;
// Its record is placed at the equal class value above, which was never created.
def later { K k = K<21>; }
