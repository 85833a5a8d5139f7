// The product and the quotient of complex numbers, for which clang calls the
// compiler's runtime. Infinities are as Annex G of the C standard says.

#include <float.h>

#define isInfinite(X, Y) (__builtin_isinf(X) || __builtin_isinf(Y))
#define isFinite(X, Y) (__builtin_isfinite(X) && __builtin_isfinite(Y))
#define isLost(X, Y) (__builtin_isnan(X) && __builtin_isnan(Y))
#define abs __builtin_elementwise_abs
#define withSignOf(X, Size) __builtin_elementwise_copysign((typeof(X))(Size), X)
// The direction of an infinite number, as a unit or zero on each axis.
#define direction(X) withSignOf(X, !!__builtin_isinf(X))
#define orZero(X) (__builtin_isnan(X) ? withSignOf(X, 0) : (X))

// A quotient is computed by Smith's method. Its operands are first scaled by a
// power of two if they are near the ends of the range. One of floats is
// computed directly in doubles. Both give the values of GCC's runtime.
// clang-format off
#define FUNCTIONS(T, Mode, Limits) \
  _Complex T __mul##Mode##3(T A, T B, T C, T D) { \
    T AC = A * C, BD = B * D, AD = A * D, BC = B * C; \
    T X = AC - BD, Y = AD + BC; \
    int First = isInfinite(A, B), Second = isInfinite(C, D); \
    if (!isLost(X, Y) || \
        !(First || Second || isInfinite(AC, BD) || isInfinite(AD, BC))) \
      return __builtin_complex(X, Y); \
    A = First ? direction(A) : orZero(A), B = First ? direction(B) : orZero(B); \
    C = Second ? direction(C) : orZero(C), D = Second ? direction(D) : orZero(D); \
    T Huge = __builtin_inff(); \
    return __builtin_complex(Huge * (A * C - B * D), Huge * (A * D + B * C)); \
  } \
  \
  static _Complex T smith##Mode(T A, T B, T C, T D) { \
    int Swaps = abs(C) < abs(D); \
    T Large = Swaps ? D : C, Small = Swaps ? C : D; \
    T Top = abs(A) < abs(B) ? abs(B) : abs(A); \
    T Least = abs(A) < abs(B) ? abs(A) : abs(B); \
    T Roomy = Limits##_MAX / 2 * Limits##_EPSILON; \
    T Scale = abs(Large) >= Limits##_MAX / 2 ? 0.5f \
              : abs(Large) < Limits##_EPSILON || \
                (Least < Limits##_MIN && Top < Roomy && abs(Large) < Roomy) \
                  ? 1 / Limits##_EPSILON : 1; \
    Large *= Scale, Small *= Scale; \
    T P = (Swaps ? B : A) * Scale, Q = (Swaps ? A : B) * Scale; \
    T Ratio = Small / Large, Divisor = Small * Ratio + Large; \
    int IsTiny = abs(Ratio) <= Limits##_MIN; \
    T PR = IsTiny ? Small * (P / Large) : P * Ratio; \
    T QR = IsTiny ? Small * (Q / Large) : Q * Ratio; \
    return __builtin_complex((QR + P) / Divisor, \
                             (Swaps ? PR - Q : Q - PR) / Divisor); \
  } \
  \
  _Complex T __div##Mode##3(T A, T B, T C, T D) { \
    _Complex T Z = sizeof(T) == sizeof(float) ? inDoubles(A, B, C, D) \
                                              : smith##Mode(A, B, C, D); \
    if (!isLost(__real Z, __imag Z)) \
      return Z; \
    T Huge = __builtin_inff(), Scale = Huge; \
    if (C == 0 && D == 0 && !isLost(A, B)) \
      return __builtin_complex(withSignOf(C, Huge) * A, withSignOf(C, Huge) * B); \
    if (abs(C) < Limits##_EPSILON && abs(D) < Limits##_EPSILON) \
      A /= Limits##_EPSILON, B /= Limits##_EPSILON; \
    if (isInfinite(A, B) && isFinite(C, D)) \
      A = direction(A), B = direction(B); \
    else if (isInfinite(C, D) && isFinite(A, B)) \
      A /= 2, B /= 2, C = direction(C), D = direction(D), Scale = 0; \
    else \
      return Z; \
    return __builtin_complex(Scale * (A * C + B * D), Scale * (B * C - A * D)); \
  }
// clang-format on

static _Complex double inDoubles(double A, double B, double C, double D) {
  double Norm = C * C + D * D;
  return __builtin_complex((A * C + B * D) / Norm, (B * C - A * D) / Norm);
}

FUNCTIONS(float, sc, FLT)
FUNCTIONS(double, dc, DBL)
FUNCTIONS(long double, xc, LDBL)
