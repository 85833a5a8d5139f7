#include "Kernel/Job.h"
#include "Kernel/Builtins.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

namespace spirv_legalize {

static std::string describeOperation(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (Call && Call->getCalledFunction())
    return ("call of '" + displayName(*Call->getCalledFunction()) + "'").str();
  return I.getOpcodeName() == StringRef("br") ? "branch" : I.getOpcodeName();
}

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

void Job::markCause(const Instruction &I, StringRef Addition) {
  markRewritten(Addition, I.getType());
  remarkOnWorkaround(I, "adds a " + Addition);
}

void Job::remarkOnWorkaround(const Instruction &At, const Twine &Does,
                             bool IsCause) {
  // A host's own handler is given every remark, also those that it has not
  // asked for, and nearly each module has one of these.
  const LLVMContext &Context = M.getContext();
  bool IsWanted =
      Context.getLLVMRemarkStreamer() ||
      Context.getDiagHandlerPtr()->isPassedOptRemarkEnabled("spirv-legalize");
  if (IsWanted && Workaround && Remarked.insert(At.getFunction()).second)
    remarkOnCost(
        At, "Workaround",
        "the workaround '" + faults()[size_t(*Workaround)].Name + "' " + Does +
            (IsCause ? ", because of this " + describeOperation(At) : ""));
}

FunctionAnalysisManager &Job::freshAnalyses() {
  Analyses.clear();
  return Analyses;
}

} // namespace spirv_legalize
