#define N 2
int global;
int prototype(int a);
float _Complex complex(void) { }
static int keyword(void) { return 0; }
int flow(int a) { if (a) { return 1; } return 0; }
int arithmetic(int a) { return a * 2; }
int sum(int a) { return a + 2; }
int unknown_type(void) { int16x8 v; }
int constants(void) { return 1 / 0; }
int shift(void) { return 1 << 32; }
int number(void) { return 09; }
int character(void) { return 'a'; }
int stray(void) { return ¬; }
int twice(int a) { int a; }
int no_return(void) { }
int after_return(void) { return 0; (void)0; }
typedef int odd __attribute__((vector_size(12)));
void places(const int *p, int32x4_t v, int32x4x2_t s, int32x4x2_t *q, void *r) {
  *p = 1;
  1 = 2;
  v[4];
  s.val[2];
  s.vals;
  q.val;
  *r;
  &v[0];
  vld2q(p).val[0] = v;
  int x = {1, 2};
  x = p;
}
int semantic_error_comes_first(void) {
  missing;
  return (1;
}
int no_semicolon(void) {
  return 1
}
int unclosed(void) {
  return 1;
int good(void) { return 7; }
/* never closed
