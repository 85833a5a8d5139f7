#include "Target/Job.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

namespace spirv_legalize {

Job::Job(Module &M, const Options &Opts, Statistics *Stats)
    : M(M), Target(Opts), Types(M, Target), Diags(M), Stats(Stats) {
  // Not the host's manager, whose target would change what LLVM's utilities do.
  // The default aliasing needs a manager for the module too.
  Analyses.registerPass([] { return AAManager(); });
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
