#include "Kernel/Profile.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Config/llvm-config.h"

using namespace llvm;

namespace spirv_legalize {

/// Only a named Mesa gives address windows. With `mesa`, which covers every
/// kind of device, the same module is to be right on the other drivers too.
static bool keepsDefaults(const Options &Opts) {
  return is_contained(Opts.Drivers, Driver::Any) ||
         is_contained(Opts.Drivers, Driver::Mesa);
}

static bool isInvolved(FaultOwner Owner, const Options &Opts,
                       FaultKind Kind = FaultKind::WrongValue) {
  auto Targets = [&](Driver Wanted) {
    return is_contained(Opts.Drivers, Wanted) ||
           (keepsDefaults(Opts) && Kind != FaultKind::CostlyStop);
  };
  switch (Owner) {
  case FaultOwner::Backend:
    return Opts.TargetEmitter != Emitter::Translator;
  case FaultOwner::Llc:
    return Opts.TargetEmitter != Emitter::Translator && Opts.BackendOptimizes;
  case FaultOwner::Translator:
    return Opts.TargetEmitter != Emitter::Backend;
  case FaultOwner::Pocl:
    return Targets(Driver::Pocl);
  case FaultOwner::Mesa:
    return Targets(Driver::Mesa) || Targets(Driver::MesaGPU);
  case FaultOwner::Llvmpipe:
    return Targets(Driver::Mesa);
  case FaultOwner::IntelGPU:
    return Targets(Driver::IntelGPU);
  case FaultOwner::IntelCPU:
    return Targets(Driver::IntelCPU);
  }
  llvm_unreachable("an owner without a rule");
}

static bool isInThisBuild(const FaultVersions &Versions) {
  return !Versions.FirstLLVM || (Versions.FirstLLVM <= LLVM_VERSION_MAJOR &&
                                 LLVM_VERSION_MAJOR <= Versions.LastLLVM);
}

static bool isEnabled(StringRef Extension, const Options &Opts) {
  return !is_contained(Opts.Extensions, ("-" + Extension).str()) &&
         (is_contained(Opts.Extensions, Extension) ||
          is_contained(Opts.Extensions, "all"));
}

Profile::Profile(const Options &Opts)
    : LimbBits(Opts.LimbBits), FloatBits(Opts.FloatBits),
      MaxCallDepth(Opts.MaxCallDepth), HeapSize(alignTo(Opts.HeapSize, 16)),
      TargetEmitter(Opts.TargetEmitter), Failures(Opts.Failures),
      KeepTraps(Opts.KeepTraps),
      BackendOptimizes(isInvolved(FaultOwner::Llc, Opts)),
      RefusesUndefined(Opts.NoUndefined || !Opts.Entries.empty()),
      ImportedIntrinsics(Opts.ImportedIntrinsics), Entries(Opts.Entries),
      AddressSpaces(Opts.AddressSpaces), Drivers(Opts.Drivers),
      KeepsDefaults(keepsDefaults(Opts)) {
  // Beyond the rows of the table, nothing tells the two apart.
  std::replace(Drivers.begin(), Drivers.end(), Driver::MesaGPU, Driver::Mesa);
  for (const FaultInfo &Row : faults())
    Faults.push_back(isInvolved(Row.Owner, Opts, Row.Kind) &&
                     isInThisBuild(Row.Versions) &&
                     !is_contained(Opts.DisabledWorkarounds, Row.Name));
  // The back end writes the same form, which is valid only from SPIR-V 1.4 on.
  if (Opts.KeepsVersionLow && Opts.TargetEmitter == Emitter::Backend)
    Faults.set(unsigned(Fault::VectorSelects));
#define FEATURE(Id, Extension) Features.push_back(isEnabled(Extension, Opts));
#include "Kernel/Features.def"
}

} // namespace spirv_legalize
