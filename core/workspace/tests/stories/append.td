// explain: A.Flags
class Base { list<string> Flags = ["a"]; }
class More : Base { let append Flags = ["b"]; }
def A : More { let prepend Flags = ["c"]; }
