typedef float v4sf __attribute__((vector_size(16)));

v4sf clamp(v4sf x, v4sf low, v4sf high) {
  return __builtin_ia32_minps(__builtin_ia32_maxps(x, low), high);
}

v4sf alternate(v4sf a, const v4sf *b) {
  return __builtin_ia32_demo_blend(a, b[1], 1 << 1 | 1 << 3);
}
