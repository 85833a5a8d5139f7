#include "Target/Job.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

namespace spirv_legalize {

Job::Job(Module &M, const Options &Opts, Statistics *Stats)
    : M(M), Target(Opts), Types(M, Target), Diags(M), Stats(Stats) {
  // Not the host's manager, whose target would change what LLVM's utilities do.
  PassBuilder().registerFunctionAnalyses(Analyses);
  for (Function &F : M)
    if (F.isDeclaration() && F.use_empty())
      Unused[&F] = true;
}

FunctionAnalysisManager &Job::freshAnalyses() {
  Analyses.clear();
  return Analyses;
}

} // namespace spirv_legalize
