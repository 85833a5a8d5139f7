// Tells which faults and features the chosen emitter and drivers have.

#ifndef SPIRV_LEGALIZE_KERNEL_PROFILE_H
#define SPIRV_LEGALIZE_KERNEL_PROFILE_H

#include "Kernel/Faults.h"
#include "Kernel/Limits.h"
#include "Support/Compat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/IR/Type.h"

namespace spirv_legalize {

/// What SPIR-V or OpenCL makes optional.
enum class Feature {
#define FEATURE(Id, ...) Id,
#include "Kernel/Features.def"
};

class Profile {
public:
  explicit Profile(const Options &Opts);

  bool suffers(Fault Kind) const { return Faults[unsigned(Kind)]; }
  bool supports(Feature Kind) const { return Features[unsigned(Kind)]; }

  /// Whether Ty is a scalar float that the device lacks, or one of LLVM 23's
  /// byte types of a width that it lacks. Its bits are held in an integer.
  bool emulates(const llvm::Type *Ty) const {
    return Ty->isFP128Ty() || Ty->isX86_FP80Ty() ||
           (Ty->isDoubleTy() && FloatBits < 64) ||
           (Ty->isBFloatTy() && !supports(Feature::BFloat)) ||
           (compat::isByteType(Ty) &&
            !llvm::is_contained({8U, 16U, 32U, LimbBits},
                                Ty->getScalarSizeInBits()));
  }
  /// SPV_KHR_bfloat16 alone has the type, and no arithmetic on it.
  bool emulatesArithmetic(const llvm::Type *Ty) const {
    return emulates(Ty) ||
           (Ty->isBFloatTy() && !supports(Feature::BFloatArithmetic));
  }

  bool narrowsGenericPointers() const {
    return suffers(Fault::GenericPointers) || suffers(Fault::Vectorizer);
  }
  /// Whether the user chose this driver by name, so that what it lacks is
  /// refused.
  bool names(Driver Wanted) const {
    return llvm::is_contained(Drivers, Wanted);
  }
  bool mayRunOn(Driver Wanted) const { return names(Wanted) || KeepsDefaults; }
  bool runsOnlyOn(llvm::ArrayRef<Driver> Allowed) const {
    return llvm::all_of(Drivers, [&](Driver Next) {
      return llvm::is_contained(Allowed, Next);
    });
  }
  /// GPUs compute in words of 32 bits, and divide in software.
  bool runsOnlyOnGPUs() const {
    return !KeepsDefaults && runsOnlyOn({Driver::Mesa, Driver::IntelGPU});
  }
  bool keepsHeapsInState() const { return HeapSize > MaxPrivateHeapSize; }
  bool lacksGlobalVariables() const { return names(Driver::Mesa); }

  const unsigned LimbBits, FloatBits, MaxCallDepth, HeapSize;
  const Emitter TargetEmitter;
  const FailureReport Failures;
  const bool KeepTraps, BackendOptimizes, RefusesUndefined;
  const std::vector<std::string> ImportedIntrinsics, Entries;
  const std::map<unsigned, unsigned> AddressSpaces;

private:
  std::vector<Driver> Drivers;
  bool KeepsDefaults;
  llvm::SmallBitVector Faults, Features;
};

} // namespace spirv_legalize

#endif
