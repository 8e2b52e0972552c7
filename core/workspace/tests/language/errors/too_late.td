// A name that is defined further down is not a misspelling.
def Early : Later { int n = Last.n; }
def User { int n = Last.n; }
class Later;
def Last { int n = 1; }
