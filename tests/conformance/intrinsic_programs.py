"""C and C++ that use many intrinsics, and the ways in which intrinsics.py has clang build them."""

PROGRAM = r"""
typedef float f4 __attribute__((vector_size(16)));
typedef int i4 __attribute__((vector_size(16)));
struct node { struct node *next; char name[40]; double weight; };
const char *hint = "call void @llvm.trap(i32 1) ; \"not code\" {";
void sink(const void *);
long total(int n, ...) {
  __builtin_va_list list; __builtin_va_start(list, n);
  long sum = 0;
  while (n--) sum += __builtin_va_arg(list, int);
  __builtin_va_end(list);
  return sum;
}
void copy(struct node *to, const struct node *from, unsigned long n) {
  struct node local = *from; sink(&local); *to = local;
  __builtin_memmove(to->name, hint, n); __builtin_memset(to->next, 0, n); __builtin_prefetch(from->next, 0, 3);
}
int bits(unsigned a, unsigned b, int *out) {
  __builtin_assume(b > 3);
  if (__builtin_smul_overflow(a, b, out)) __builtin_trap();
  switch (a & 7) {
    case 0: return __builtin_clz(a); case 1: return __builtin_popcount(b); case 2: return __builtin_bswap32(a);
    case 5: return __builtin_rotateleft32(a, b); default: return __builtin_expect(a > b, 0) ? a : b;
  }
}
int dot(const int *__restrict a, const short *__restrict b, int n) {
  int sum = 0;
  for (int i = 0; i < n; i++) if (a[i] > 0) sum += a[i] * b[i];
  return sum;
}
f4 lanes(f4 a, f4 b, i4 c, int *most) {
  *most = __builtin_reduce_max(__builtin_elementwise_add_sat(c, (i4){1, 2, 3, 4}));
  return __builtin_elementwise_fma(a, __builtin_elementwise_abs(b), (f4){1.5f, -0.1f, 1e30f, 0});
}
double real(double x, int *e) {
  return __builtin_isnan(x) ? 0.1 : __builtin_copysign(__builtin_frexp(x, e), x) * x + 1;
}
void named(void) __asm__("odd name(;)");
void odd(void) { named(); __asm__ volatile("" ::: "memory"); }
#if __x86_64__
#include <immintrin.h>
_Thread_local int counter;
__m256i simd(__m256i a, const int *p, __m512 *z, __mmask16 k) {
  *z = _mm512_mask_add_round_ps(*z, k, *z, z[1], _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC);
  unsigned long long r; counter += _rdrand64_step(&r);
  return _mm256_mpsadbw_epu8(_mm256_i32gather_epi32(p, a, 4), _mm256_shuffle_epi8(a, a), 5);
}
int jump(int i) { static void *to[] = {&&a, &&b}; __asm__ goto("" :::: b); goto *to[i]; a: return 1; b: return 2; }
#elif __aarch64__
#include <arm_neon.h>
#include <arm_sve.h>
int16x8_t simd(const int16_t *p) {
  int16x8x3_t v = vld3q_s16(p);
  return vqdmulhq_s16(v.val[0], vqshlq_n_s16(v.val[2], 3));
}
long scalable(const int *p, svint8_t b, svcount_t c, long n) {
  svbool_t on = svwhilelt_b32(0l, n);
  return svaddv(on, svdot(svget2(svld2(on, p), 1), b, b)) + svcntp_c8(c, 2);
}
int linked(int *p) { return __builtin_arm_ldrex(p); }
#elif __arm__
#include <arm_neon.h>
int8x8_t simd(const int8_t *p, int16x8_t a) { return vtbl2_s8(vld2_s8(p), vqshrn_n_s16(a, 2)); }
#elif __riscv
#include <riscv_vector.h>
void simd(int32_t *p, vbool32_t m, size_t n) {
  vint32m1x2_t v = __riscv_vlseg2e32_v_i32m1x2(p, n = __riscv_vsetvl_e32m1(n));
  __riscv_vse32(m, p, __riscv_vadd(m, __riscv_vget_i32m1(v, 0), 7, n), n);
}
#elif __powerpc__
#include <altivec.h>
vector int simd(vector short a, vector int b, const vector int *p) {
  return vec_msums(a, a, vec_sum4s(a, b)) + vec_ld(16, p);
}
#elif __wasm__
#include <wasm_simd128.h>
v128_t simd(v128_t a, v128_t b) {
  __builtin_wasm_memory_grow(0, 1);
  return wasm_i8x16_shuffle(wasm_i16x8_q15mulr_sat(a, b), b, 0, 17, 2, 19, 4, 21, 6, 23, 8, 9, 10, 11, 12, 13, 14, 31);
}
__externref_t nothing(void) { return __builtin_wasm_ref_null_extern(); }
#elif __AMDGCN__
int simd(int a) { __builtin_amdgcn_s_barrier(); sink((const void *)__builtin_amdgcn_dispatch_ptr());
  return __builtin_amdgcn_mov_dpp(a, 1, 15, 15, 0) + __builtin_amdgcn_workitem_id_x(); }
#elif __NVPTX__
int simd(int a) { __syncthreads(); return __nvvm_shfl_sync_down_i32(-1, a, 1, 31) + __nvvm_read_ptx_sreg_tid_x(); }
#endif
"""
THROWING = r"""
namespace std {
template <class R, class...> struct coroutine_traits { using promise_type = typename R::promise_type; };
template <class P = void> struct coroutine_handle {
  void *frame;
  static coroutine_handle from_address(void *p) noexcept { return {p}; }
  operator coroutine_handle<>() const noexcept { return {frame}; }
};
}
struct Guard { virtual ~Guard(); char bytes[64]; };
struct Wait { bool await_ready() noexcept; void await_suspend(std::coroutine_handle<>); void await_resume() noexcept; };
struct Last : Wait { void await_suspend(std::coroutine_handle<>) noexcept; };
struct Task { struct promise_type {
  Task get_return_object(); Wait initial_suspend(); Last final_suspend() noexcept;
  void return_void(); void unhandled_exception();
}; };
void risky(Guard &);
template <class T> T attempt(T x) {
  try { Guard g; risky(g); } catch (int e) { return e; } catch (Guard &) { throw; }
  return x;
}
double both(int n) { return attempt(n) + attempt(2.5); }
Task later() { Guard g; co_await Wait{}; risky(g); }
"""
X86 = "--target=x86_64-linux-gnu -march=skylake-avx512"
BUILDS = {
    "x86": (PROGRAM, f"-xc {X86} -O2 -g"),
    "x86-O0": (PROGRAM, f"-xc {X86} -O0 -g -fno-discard-value-names"),
    "x86-strict": (PROGRAM, f"-xc {X86} -O2 -ffp-model=strict -fsanitize=undefined -fsanitize-trap=all"),
    "aarch64": (PROGRAM, "-xc --target=aarch64-linux-gnu -march=armv9-a+sve2p1 -O2 -g"),
    "arm": (PROGRAM, "-xc --target=armv7a-linux-gnueabihf -mfpu=neon -O2"),
    "riscv": (PROGRAM, "-xc --target=riscv64-linux-gnu -march=rv64gcv -O2 -g"),
    "powerpc": (PROGRAM, "-xc --target=powerpc64le-linux-gnu -mcpu=pwr9 -O2"),
    "wasm": (PROGRAM, "-xc --target=wasm32 -msimd128 -mreference-types -O2 -g"),
    "amdgpu": (PROGRAM, "-xc --target=amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib -O2"),
    "nvptx": (PROGRAM, "-xc --target=nvptx64-nvidia-cuda -march=sm_80 -Xclang -target-feature -Xclang +ptx70 -O2"),
    "c++": (THROWING, f"-xc++ -std=c++20 {X86} -O2 -g"),
    "c++-unoptimised": (THROWING, f"-xc++ -std=c++20 {X86} -O2 -g -Xclang -disable-llvm-passes"),
    "c++-windows": (THROWING, "-xc++ -std=c++20 --target=x86_64-windows-msvc -O2 -g -Xclang -disable-llvm-passes"),
}
