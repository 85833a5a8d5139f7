// Which faults of emitters and devices the passes must work around.

#ifndef SPIRV_LEGALIZE_TARGET_PROFILE_H
#define SPIRV_LEGALIZE_TARGET_PROFILE_H

#include "spirv-legalize/Options.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>

namespace spirv_legalize {

/// A construct that only one emitter mishandles, or that an extension provides.
/// What always fails has no entry.
enum class Quirk {
  AnyAndAll,
  BitReverse,
  BoolVectorTrunc,
  CarryCompare,
  ConstantFolding,
  ConstantMemMove,
  ConstantMemSet,
  CopyAlignment,
  ExtendedTrunc,
  FloatAtomicAdd,
  FloatAtomicMinMax,
  FloatClass,
  FunctionPointers,
  InlineAssembly,
  IntelShuffle,
  LateAlloca,
  BFloat,
  StrengthReduction,
  PointerLoad,
  PrintfPlacement,
  PrivateLinkage,
  RelaxedPrintf,
  RepeatedPredecessor,
  SaturatingConversion,
  ScalarConditionSelect,
  SeveralAggregates,
  SwapAddress,
  ThreeWayCompare,
  UndefinedMember,
  UnmangledBuiltin,
  VariableAlloca,
};

class Profile {
public:
  explicit Profile(const Options &Opts);

  /// Whether the construct must be lowered, or refused.
  bool has(Quirk Q) const { return Quirks >> static_cast<unsigned>(Q) & 1; }

  const unsigned LimbBits;
  const bool KeepTraps;

private:
  uint64_t Quirks = 0;
};

} // namespace spirv_legalize

#endif
