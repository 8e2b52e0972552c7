// expect: ok
// Appending to a string in `!foldl` gives the same in every form, also when a piece is code or not known yet.
class K<string s> { string Text = s; }
class Joined<list<string> words, string open> {
  string Late = "late";
  string Plain = !foldl("", words, all, word, all # "," # word);
  string One = !foldl("only", ["x"], all, word, all # word);
  string None = !foldl("start", []<string>, all, word, all # word);
  string Twice = !foldl("a", words, all, word, all # word # all);
  string Made = !foldl("", words, all, word, all # K<word>.Text);
  code Code = !foldl("", ["a", [{b}], "c"], all, word, all # word);
  string Open = !foldl("", ["a", "b", "c", "d"], all, word, all # !if(!eq(word, "c"), Late, word));
  string OpenStart = !foldl(open, ["a", "b"], all, word, all # word);
}
def D : Joined<["a", "", "c"], "o">;
