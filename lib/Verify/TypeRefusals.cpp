#include "Verify/TypeRefusals.h"
#include "Kernel/Device.h"
#include "Kernel/Limits.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace spirv_legalize {

namespace {

/// Sizes leave padding out, and stop at the largest number.
struct Extent {
  uint64_t Bytes = 0;
  uint64_t Words = 0;
  unsigned Depth = 0;
};

class TypeWalk {
public:
  explicit TypeWalk(Role As) : As(As) {}

  Extent measure(Type *Ty, unsigned Depth);
  std::optional<Refusal> Found;

private:
  std::optional<Refusal> refusalOfScalar(Type *Ty) const;

  const Role As;
  SmallDenseMap<Type *, Extent> Measured;
};

} // namespace

static Refusal aboveLimit(const Twine &What, uint64_t Limit, StringRef Unit,
                          StringRef Hint) {
  return {(What + " is above the limit of " + Twine(Limit) + " " + Unit).str(),
          Hint.str(), /*IsLimit=*/true};
}

std::optional<Refusal> TypeWalk::refusalOfScalar(Type *Ty) const {
  if (Ty->isIntegerTy() && Ty->getIntegerBitWidth() > MaxIntegerBits)
    return aboveLimit("the width of " + describe(Ty), MaxIntegerBits, "bits",
                      "keep the number in an array of narrower integers");
  if (As != Role::Value)
    return std::nullopt;
  if (Ty->isPPC_FP128Ty() || Ty->isX86_AMXTy())
    return Refusal{describe(Ty) + " is a type that SPIR-V lacks",
                   "use fp128 or double for a float, and a vector for a tile"};
  if (Ty->isPointerTy() && Ty->getPointerAddressSpace() > CodeSpace)
    return Refusal{formatv("address space {0} is none of OpenCL's",
                           Ty->getPointerAddressSpace()),
                   "use 0 (private), 1 (global), 2 (constant), 3 (local) or 4 "
                   "(generic), or name it with --address-space"};
  return std::nullopt;
}

Extent TypeWalk::measure(Type *Ty, unsigned Depth) {
  if (Found)
    return {};
  if (!Ty->isAggregateType() && !Ty->isVectorTy()) {
    Found = refusalOfScalar(Ty);
    uint64_t Bytes =
        Ty->isPointerTy() ? 8 : divideCeil(Ty->getScalarSizeInBits(), 8);
    return {Bytes, divideCeil(Bytes, 8), 0};
  }
  Extent Total = Measured.lookup(Ty);
  if (Depth + std::max(1U, Total.Depth) > MaxTypeNesting)
    Found = aboveLimit("the nesting of a type", MaxTypeNesting, "levels",
                       "flatten the type");
  else if (isa<ScalableVectorType>(Ty))
    Found = Refusal{describe(Ty) + " is scalable, which no SPIR-V vector is",
                    "use a vector of fixed length"};
  else if (Ty->isVectorTy() && laneCount(Ty) > MaxVectorLanes)
    Found = aboveLimit("the length of " + describe(Ty), MaxVectorLanes, "lanes",
                       "loop over an array in memory");
  if (Found || Total.Depth)
    return Total;

  uint64_t Count = Ty->isStructTy()  ? 1
                   : Ty->isArrayTy() ? Ty->getArrayNumElements()
                                     : laneCount(Ty);
  for (Type *Member : Ty->subtypes()) {
    Extent One = measure(Member, Depth + 1);
    Total.Bytes = SaturatingMultiplyAdd(One.Bytes, Count, Total.Bytes);
    Total.Words = SaturatingMultiplyAdd(One.Words, Count, Total.Words);
    Total.Depth = std::max(Total.Depth, One.Depth);
  }
  ++Total.Depth;
  return Measured[Ty] = Total;
}

std::optional<Refusal> refusalOfType(Type *Ty, Role As, uint64_t Count) {
  TypeWalk Walk(As);
  Extent Size = Walk.measure(Ty, 0);
  if (Walk.Found)
    return Walk.Found;
  if (As == Role::Value && Size.Words > MaxValueWords)
    return aboveLimit("a value of type " + describe(Ty), MaxValueWords,
                      "words of 64 bits",
                      "keep it in memory, and copy it with memcpy");
  if (As == Role::Object &&
      SaturatingMultiply(Size.Bytes, Count) > MaxObjectBytes)
    return aboveLimit("a variable of type " + describe(Ty), MaxObjectBytes,
                      "bytes", "pass the data in a buffer");
  return std::nullopt;
}

} // namespace spirv_legalize
