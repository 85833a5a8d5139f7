// Holds the state that the steps share while they work on one module.

#ifndef SPIRV_LEGALIZE_KERNEL_JOB_H
#define SPIRV_LEGALIZE_KERNEL_JOB_H

#include "Kernel/Legality.h"
#include "Kernel/Profile.h"
#include "Support/Diagnostics.h"
#include "Support/Statistics.h"
#include "llvm/IR/PassManager.h"

namespace spirv_legalize {

class Job {
public:
  Job(llvm::Module &M, const Options &Opts, Statistics *Stats = nullptr);

  void markChanged(const llvm::Function &F) {
    Changed = true;
    ChangedFunctions[&F] = true;
    if (!F.empty() && !F.front().empty())
      remarkOnWorkaround(F.front().front(), "applies", /*IsCause=*/false);
  }
  /// Call it before I changes.
  void markRewritten(const llvm::Instruction &I) {
    remarkOnWorkaround(I, "applies");
    markChanged(*I.getFunction());
    if (Stats)
      Stats->count(I);
  }
  /// For what a workaround adds to a function because of I.
  void markCause(const llvm::Instruction &I, llvm::StringRef Addition);
  /// For what is not an instruction.
  void markRewritten(llvm::StringRef Kind, const llvm::Type *Ty) {
    Changed = true;
    if (Stats)
      Stats->count(Kind, Ty);
  }

  /// Until the next call, the first change to each function is remarked on as
  /// the work of this workaround.
  void beginStep(std::optional<Fault> Avoids) {
    Workaround = Avoids;
    Remarked.clear();
  }

  /// For the pass manager and the clean-up. No other step may ask: what a step
  /// does must follow from the IR and the profile alone.
  bool hasChanged() const { return Changed; }
  bool needsCleanUp(const llvm::Function &F) const {
    return ChangedFunctions.count(&F);
  }
  /// Whether the input declared F without using it.
  bool wasUnused(const llvm::Function &F) const { return Unused.count(&F); }

  /// Holds no results, because steps change functions without telling it.
  llvm::FunctionAnalysisManager &freshAnalyses();

  llvm::Module &M;
  const Profile Target;
  const Legality Types;
  Diagnostics Diags;
  /// Whether something is past a limit, so that work on it might not end.
  bool IsTooLarge = false;

private:
  void remarkOnWorkaround(const llvm::Instruction &At, const llvm::Twine &Does,
                          bool IsCause = true);

  Statistics *Stats;
  std::optional<Fault> Workaround;
  llvm::DenseSet<const llvm::Function *> Remarked;
  bool Changed = false;
  llvm::ValueMap<const llvm::Value *, bool> ChangedFunctions, Unused;
  llvm::FunctionAnalysisManager Analyses;
};

} // namespace spirv_legalize

#endif
