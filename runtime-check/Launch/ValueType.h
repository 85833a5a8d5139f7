// The type of a by-value argument or of a buffer's element.

#ifndef SPIRV_LEGALIZE_RUNTIME_CHECK_LAUNCH_VALUETYPE_H
#define SPIRV_LEGALIZE_RUNTIME_CHECK_LAUNCH_VALUETYPE_H

#include "Launch/Scalar.h"

namespace spirv_run {

/// A scalar, or a struct laid out as C would.
struct ValueType {
  std::optional<Scalar> Leaf;
  std::vector<ValueType> Members;
  /// Within the enclosing struct.
  size_t Offset = 0;
  size_t Size = 0;
  size_t Alignment = 1;

  static ValueType of(Scalar Type) {
    return {Type, {}, 0, Type.size(), Type.alignment()};
  }
  /// Adds a member to a struct, and returns its offset.
  size_t append(ValueType Member);

  std::string name() const;
  void randomize(std::mt19937_64 &Random, uint8_t *Out) const;
  std::string format(const uint8_t *Value, bool Hex = false) const;
  /// Whether each scalar of Value is within the range that it has in Others.
  bool isWithin(const uint8_t *Value,
                std::vector<const uint8_t *> Others) const;
  bool equal(const uint8_t *A, const uint8_t *B) const;
};

} // namespace spirv_run

#endif
