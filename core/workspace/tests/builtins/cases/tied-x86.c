#include <stdint.h>
typedef float v4sf __attribute__((vector_size(16)));
typedef int tile __attribute__((vector_size(1024)));
v4sf truncated(v4sf a) { return __builtin_ia32_dpps(a, a, 175); }
long widths(char c) { return __builtin_ia32_crc32qi(c, c); }
void tiles(tile *p) { *p = __builtin_ia32_tdpbssd_internal(1, 2, 3, p[1], p[2], p[3]); }
void of_every_target(void) { __builtin_debugtrap(); }
v4sf variable(v4sf a, int n) { return __builtin_ia32_dpps(a, a, n); }
int other_target(int a) { return __builtin_arm_qadd(a, a); }
void overloaded(void) { __builtin_thread_pointer(); }
int16x8_t not_arm(void) { }
long chosen_sign(int c) { return (uint32_t)__builtin_ia32_crc32si(c, c); }
