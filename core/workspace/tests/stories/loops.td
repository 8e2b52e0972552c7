// explain: V_w2
class Vector<int lanes> {
  int Lanes = lanes;
  list<int> Squares = !foreach(i, !range(Lanes), !mul(i, i));
  string Prefix;
}
multiclass Widths<list<int> widths> {
  foreach w = widths in
    let Prefix = NAME in
      def _w#w : Vector<w>;
}
foreach name = ["V"] in
  defm !cast<string>(name) : Widths<[1, 2]>;
