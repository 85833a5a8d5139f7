// The functions of <math.h>, for each float type. Those that must be exact are
// LLVM's own operations, which can be emulated for any type. The others are the
// device's, with OpenCL's accuracy. Import/Library/Errno.cpp makes their calls
// set `errno`.

#include <stdint.h>

// clang-format off
#define DEVICE(Name, Result, ...) \
  __attribute__((overloadable)) Result __spirv_ocl_##Name(__VA_ARGS__);
#define PURE __attribute__((const))

#define EXACT_1(Name, Result, T, S) \
  Result Name##S(T X) { return __builtin_##Name##S(X); }
#define EXACT_2(Name, T, U, S) \
  T Name##S(T X, U Y) { return __builtin_##Name##S(X, Y); }
#define DEVICE_1(Name, T, S) \
  PURE DEVICE(Name, T, T) \
  T Name##S(T X) { return __spirv_ocl_##Name(X); }
#define DEVICE_2(Name, T, S) \
  PURE DEVICE(Name, T, T, T) \
  T Name##S(T X, T Y) { return __spirv_ocl_##Name(X, Y); }

// These are the values of FP_ILOGB0 and FP_ILOGBNAN on the user's target.
PURE int legalizeIlogbOfZero(void);
PURE int legalizeIlogbOfNaN(void);

// `S` is the suffix that names the type `T`.
#define FUNCTIONS(T, S) \
  EXACT_1(ceil, T, T, S) EXACT_1(fabs, T, T, S) EXACT_1(floor, T, T, S) \
  EXACT_1(nearbyint, T, T, S) EXACT_1(rint, T, T, S) EXACT_1(round, T, T, S) \
  EXACT_1(roundeven, T, T, S) EXACT_1(sqrt, T, T, S) EXACT_1(trunc, T, T, S) \
  EXACT_2(copysign, T, T, S) EXACT_2(fmax, T, T, S) EXACT_2(fmin, T, T, S) \
  EXACT_2(fmod, T, T, S) EXACT_2(ldexp, T, int, S) EXACT_2(frexp, T, int *, S) \
  EXACT_1(llrint, long, T, S) EXACT_1(llround, long, T, S) \
  EXACT_1(lrint, long, T, S) EXACT_1(lround, long, T, S) \
  DEVICE_1(acos, T, S) DEVICE_1(acosh, T, S) DEVICE_1(asin, T, S) \
  DEVICE_1(asinh, T, S) DEVICE_1(atan, T, S) DEVICE_1(atanh, T, S) \
  DEVICE_1(cbrt, T, S) DEVICE_1(cos, T, S) DEVICE_1(cosh, T, S) \
  DEVICE_1(erf, T, S) DEVICE_1(erfc, T, S) DEVICE_1(exp, T, S) \
  DEVICE_1(exp10, T, S) DEVICE_1(exp2, T, S) DEVICE_1(expm1, T, S) \
  DEVICE_1(lgamma, T, S) DEVICE_1(log, T, S) DEVICE_1(log10, T, S) \
  DEVICE_1(log1p, T, S) DEVICE_1(log2, T, S) DEVICE_1(logb, T, S) \
  DEVICE_1(sin, T, S) DEVICE_1(sinh, T, S) DEVICE_1(tan, T, S) \
  DEVICE_1(tanh, T, S) DEVICE_1(tgamma, T, S) DEVICE_2(atan2, T, S) \
  DEVICE_2(fdim, T, S) DEVICE_2(hypot, T, S) DEVICE_2(nextafter, T, S) \
  DEVICE_2(pow, T, S) DEVICE_2(remainder, T, S) \
  PURE DEVICE(ilogb, int, T) \
  DEVICE(lgamma_r, T, T, int *) \
  DEVICE(remquo, T, T, T, int *) \
  \
  T fma##S(T X, T Y, T Z) { return __builtin_fma##S(X, Y, Z); } \
  T scalbn##S(T X, int Exponent) { return ldexp##S(X, Exponent); } \
  T scalbln##S(T X, long Exponent) { \
    return ldexp##S(X, Exponent < INT32_MIN   ? INT32_MIN \
                       : Exponent > INT32_MAX ? INT32_MAX : (int)Exponent); \
  } \
  int ilogb##S(T X) { \
    int OfNaN = legalizeIlogbOfNaN(), OfZero = legalizeIlogbOfZero(); \
    int Exponent = __spirv_ocl_ilogb(X); \
    return __builtin_isnan(X) ? OfNaN : X == 0 ? OfZero : Exponent; \
  } \
  T modf##S(T X, T *Whole) { \
    *Whole = trunc##S(X); \
    return copysign##S(X == *Whole ? 0 : X - *Whole, X); \
  } \
  void sincos##S(T X, T *Sine, T *Cosine) { \
    *Sine = sin##S(X); \
    *Cosine = cos##S(X); \
  } \
  /* The builtins take only a private pointer, and C's may lead anywhere. */ \
  T lgamma##S##_r(T X, int *Sign) { \
    int Own; \
    T Result = __spirv_ocl_lgamma_r(X, &Own); \
    return *Sign = Own, Result; \
  } \
  T remquo##S(T X, T Y, int *Quotient) { \
    int Own; \
    T Result = __spirv_ocl_remquo(X, Y, &Own); \
    return *Quotient = Own, Result; \
  }
// clang-format on

FUNCTIONS(float, f)
FUNCTIONS(double, )
FUNCTIONS(long double, l)
FUNCTIONS(__float128, f128)

int abs(int X) { return __builtin_abs(X); }
long labs(long X) { return __builtin_labs(X); }
long llabs(long X) { return __builtin_labs(X); }
long imaxabs(long X) { return __builtin_labs(X); }
