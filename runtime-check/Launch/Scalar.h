// Integers of any width and floats, between text and little-endian bytes.

#ifndef SPIRV_LEGALIZE_RUNTIME_CHECK_LAUNCH_SCALAR_H
#define SPIRV_LEGALIZE_RUNTIME_CHECK_LAUNCH_SCALAR_H

#include "Launch/Result.h"

#include <random>
#include <string_view>

namespace spirv_run {

constexpr unsigned MaxIntegerBits = 4096;

constexpr size_t roundUp(size_t Value, size_t Multiple) {
  return (Value + Multiple - 1) / Multiple * Multiple;
}

/// The bytes that an integer takes in an argument: 1, 2, 4 or a multiple of 8.
size_t sizeOfBits(unsigned Bits);

/// A decimal number with nothing around it.
std::optional<uint64_t> parseDecimal(std::string_view Text);

struct Scalar {
  enum Category : char { Signed = 'i', Unsigned = 'u', Float = 'f' };
  Category Kind;
  unsigned Bits;

  static Result<Scalar> fromName(std::string_view Name);
  std::string name() const {
    return static_cast<char>(Kind) + std::to_string(Bits);
  }
  size_t size() const { return sizeOfBits(Bits); }
  size_t alignment() const { return size() < 8 ? size() : 8; }

  /// Writes size() bytes. A negative integer is sign-extended to fill them.
  MaybeFailure parse(std::string_view Text, uint8_t *Out) const;
  void randomize(std::mt19937_64 &Random, uint8_t *Out) const;
  void clearPadding(uint8_t *Value) const;
  std::string format(const uint8_t *Value, bool Hex = false) const;
  bool less(const uint8_t *A, const uint8_t *B) const;
  /// Ignores padding, and takes any two NaNs as equal.
  bool equal(const uint8_t *A, const uint8_t *B) const;
};

} // namespace spirv_run

#endif
