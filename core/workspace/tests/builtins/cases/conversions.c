long long widths(signed char a, long unsigned b, short *p) { p[a] = b; return *(p - 2); }
long long decimal_is_wide(void) { return -4278190080; }
long long hexadecimal_is_unsigned(void) { return -0xff000000; }
int precedence(void) { return 1 + 2 * 3 << 1 | ~0u >> 31 ^ 010 % 5 & (char)0x1ff; }
long long unsigned_wins(void) { return (-1 + 0u) / 2 + -7 / 2; }
float16x8_t rounded(float16x8_t v) { return vaddq(vaddq(vaddq(vaddq(v, 0.1), 3), 1e9f), -6e-8); }
float32x4_t floats(float32x4_t v, __fp16 h, double d, unsigned u) { return vaddq(vaddq(vaddq(v, h), d), u); }
typedef int16_t lanes __attribute__((vector_size(16)));
uint32x4_t vectors(lanes v, short s) { lanes w = {s, 2}; v[1] = w[0]; return v; }
size_t pointers(void *p) { const int *const *q = p, *null = 0; return (size_t)&q[1][2]; }
int entry(int entry, int tmp) { int x; return x; }
