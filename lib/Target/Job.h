// What the steps share while they work on one module.

#ifndef SPIRV_LEGALIZE_TARGET_JOB_H
#define SPIRV_LEGALIZE_TARGET_JOB_H

#include "Support/Diagnostics.h"
#include "Support/Statistics.h"
#include "Target/Legality.h"
#include "Target/Profile.h"

namespace spirv_legalize {

class Job {
public:
  Job(llvm::Module &M, const Options &Opts, Statistics *Stats = nullptr)
      : M(M), Target(Opts), Types(M, Opts.LimbBits), Diags(M), Stats(Stats) {}

  void markChanged(const llvm::Function &F) {
    Changed = true;
    ChangedFunctions[&F] = true;
  }
  /// Call it before I changes.
  void markRewritten(const llvm::Instruction &I) {
    markChanged(*I.getFunction());
    if (Stats)
      Stats->count(I);
  }
  /// For what is not an instruction.
  void markRewritten(llvm::StringRef Kind, const llvm::Type *Ty) {
    Changed = true;
    if (Stats)
      Stats->count(Kind, Ty);
  }

  bool changed() const { return Changed; }
  bool changed(const llvm::Function &F) const {
    return ChangedFunctions.count(&F);
  }

  llvm::Module &M;
  const Profile Target;
  const Legality Types;
  Diagnostics Diags;

private:
  Statistics *Stats;
  bool Changed = false;
  llvm::ValueMap<const llvm::Value *, bool> ChangedFunctions;
};

} // namespace spirv_legalize

#endif
