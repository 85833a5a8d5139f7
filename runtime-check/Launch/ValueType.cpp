#include "Launch/ValueType.h"

#include <algorithm>

namespace spirv_run {

template <typename Describe>
static std::string inBraces(const std::vector<ValueType> &Members,
                            Describe Text) {
  std::string List;
  for (const ValueType &Member : Members)
    List += (List.empty() ? "" : ",") + Text(Member);
  return "{" + List + "}";
}

size_t ValueType::append(ValueType Member) {
  size_t End =
      Members.empty() ? 0 : Members.back().Offset + Members.back().Size;
  Member.Offset = roundUp(End, Member.Alignment);
  Alignment = std::max(Alignment, Member.Alignment);
  Size = roundUp(Member.Offset + Member.Size, Alignment);
  return Members.emplace_back(std::move(Member)).Offset;
}

std::string ValueType::name() const {
  return Leaf ? Leaf->name() : inBraces(Members, [](const ValueType &Member) {
    return Member.name();
  });
}

void ValueType::randomize(std::mt19937_64 &Random, uint8_t *Out) const {
  if (Leaf)
    Leaf->randomize(Random, Out);
  for (const ValueType &Member : Members)
    Member.randomize(Random, Out + Member.Offset);
}

std::string ValueType::format(const uint8_t *Value, bool Hex) const {
  if (Leaf)
    return Leaf->format(Value, Hex);
  return inBraces(Members, [&](const ValueType &Member) {
    return Member.format(Value + Member.Offset, Hex);
  });
}

bool ValueType::isWithin(const uint8_t *Value,
                         std::vector<const uint8_t *> Others) const {
  for (const uint8_t *&Other : Others)
    Other += Offset;
  Value += Offset;
  if (!Leaf)
    return std::all_of(Members.begin(), Members.end(),
                       [&](const ValueType &Member) {
                         return Member.isWithin(Value, Others);
                       });
  bool HasLower = false, HasHigher = false;
  for (const uint8_t *Other : Others) {
    if (Leaf->equal(Value, Other))
      return true;
    HasLower |= Leaf->less(Other, Value);
    HasHigher |= Leaf->less(Value, Other);
  }
  return HasLower && HasHigher;
}

bool ValueType::equal(const uint8_t *A, const uint8_t *B) const {
  if (Leaf)
    return Leaf->equal(A, B);
  return std::all_of(
      Members.begin(), Members.end(), [&](const ValueType &Member) {
        return Member.equal(A + Member.Offset, B + Member.Offset);
      });
}

} // namespace spirv_run
