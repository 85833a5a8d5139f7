// What the chosen emitter and drivers get wrong, and what they offer.

#ifndef SPIRV_LEGALIZE_TARGET_PROFILE_H
#define SPIRV_LEGALIZE_TARGET_PROFILE_H

#include "Target/Faults.h"
#include "llvm/ADT/SmallBitVector.h"

namespace spirv_legalize {

/// What SPIR-V or OpenCL makes optional.
enum class Feature {
#define FEATURE(Id, ...) Id,
#include "Target/Features.def"
};

class Profile {
public:
  explicit Profile(const Options &Opts);

  bool suffers(Fault Kind) const { return Faults[unsigned(Kind)]; }
  bool supports(Feature Kind) const { return Features[unsigned(Kind)]; }

  const unsigned LimbBits;
  const Emitter TargetEmitter;
  const bool KeepTraps;
  const std::vector<std::string> ImportedIntrinsics;

private:
  llvm::SmallBitVector Faults, Features;
};

} // namespace spirv_legalize

#endif
