// With `--entry` or `--no-undefined`, the module is a whole program, so a
// symbol that neither it nor a driver has is an error. Otherwise such a
// function may yet be linked in, so it gets a warning, and a refusal only if no
// device could have it.

#include "Import/RuntimeNames.h"
#include "Import/Steps.h"
#include "Kernel/Builtins.h"
#include "Kernel/Device.h"
#include "Kernel/FailureSite.h"
#include "Support/Functions.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

/// Each function that a kernel reaches, with its caller on a shortest way
/// there.
using Callers = MapVector<Function *, Function *>;

static std::string sourceNameOf(const Value &Symbol) {
  return "'" + abridge(withoutRustHash(demangle(Symbol.getName().str()))) + "'";
}

static void refuseUndefined(Job &J, const Value &Symbol, const Value &At,
                            const Callers &Reached) {
  SmallVector<std::string> Chain;
  const auto *I = dyn_cast<Instruction>(&At);
  for (auto *F = const_cast<Function *>(I ? I->getFunction() : nullptr); F;
       F = Reached.lookup(F))
    // The body of an entry stands for the same function as its kernel.
    if (Function *Caller = Reached.lookup(F);
        !Caller || F->getName() != (Caller->getName() + ".body").str())
      Chain.insert(Chain.begin(), sourceNameOf(*F));
  J.Diags.error(
      &At,
      sourceNameOf(Symbol) + " is not defined" +
          (Chain.empty()
               ? ""
               : "; the calls that reach it are " + join(Chain, " -> ")),
      "give the module or the archive that defines it in the same command");
}

static Callers findCallers(Module &M) {
  Callers Reached;
  for (Function &Kernel : make_filter_range(M, isKernel))
    Reached[&Kernel] = nullptr;
  for (size_t At = 0; At < Reached.size(); ++At)
    for (Instruction &I : instructions(Reached.begin()[At].first))
      if (Function *Callee = calleeOf(I))
        Reached.insert({Callee, I.getFunction()});
  return Reached;
}

void reportUndefinedFunctions(Job &J) {
  Callers Reached = findCallers(J.M);
  DenseSet<Function *> Named;
  for (Function *F : make_first_range(Reached))
    for (Instruction &I : instructions(*F)) {
      Function *Callee = calleeOf(I);
      if (!Callee || isProvided(*Callee))
        continue;
      if (Verdict Found = refusalOfRuntime(*Callee))
        J.Diags.error(&I, *Found);
      else if (!Named.insert(Callee).second)
        continue;
      else if (J.Target.RefusesUndefined)
        refuseUndefined(J, *Callee, I, Reached);
      else
        J.Diags.warning(
            &I, sourceNameOf(*Callee) + " is not defined, and is no builtin",
            "a driver cannot build the kernel until a module that "
            "defines it is linked in");
    }
}

void refuseUndefinedVariables(Job &J) {
  if (!J.Target.RefusesUndefined)
    return;
  Callers Reached = findCallers(J.M);
  for (GlobalVariable &Variable : J.M.globals())
    if (Variable.isDeclaration() && Variable.isConstantUsed() &&
        hasRegion(&Variable) && !isInBuiltinVariable(&Variable)) {
      auto First = find_if(Variable.users(),
                           [](User *By) { return isa<Instruction>(By); });
      refuseUndefined(J, Variable,
                      First == Variable.user_end() ? cast<Value>(Variable)
                                                   : **First,
                      Reached);
    }
}

} // namespace spirv_legalize
