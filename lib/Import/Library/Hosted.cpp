// Links what a host's program needs of the libraries of C and C++, as a static
// linker would: by the symbols' names, and before anything is dropped. So
// `std::string` calls the program's own `operator new`, if it has one, and the
// later steps see which calls may throw.

#include "Import/HostMath.h"
#include "Import/Library/Bitcode.h"
#include "Import/SourceABI.h"
#include "Import/Steps.h"
#include "Kernel/Builtins.h"
#include "Kernel/Replace.h"
#include "Support/Functions.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;

namespace spirv_legalize {

/// `std::uniform_real_distribution` takes `logl` of constants for each number.
/// Optimized code has those at the call, and other code runs the library's.
static void foldLongDoubles(Job &J) {
  auto IsLogarithm = [](Instruction &I) {
    Function *F = calleeOf(I);
    return F && F->isDeclaration() && I.getType()->isX86_FP80Ty() &&
           F->arg_size() == 1 &&
           (F->getIntrinsicID() == Intrinsic::log ||
            (F->getName() == "logl" && isa<ConstantFP>(I.getOperand(0))));
  };
  replaceInstructions(
      J, IsLogarithm, [&](LimbBuilder &B, Instruction &I) -> Value * {
        auto *Known = dyn_cast<ConstantFP>(I.getOperand(0));
        if (Constant *Result = Known ? computeOnHost("log", Known) : nullptr;
            Result && Result->isFiniteNonZeroFP())
          return Result;
        if (!isa<IntrinsicInst>(I))
          return &I;
        FunctionCallee Log =
            J.M.getOrInsertFunction("logl", I.getType(), I.getType());
        CallInst *Call = B.CreateCall(Log, I.getOperand(0));
        Call->setCallingConv(cast<Function>(Log.getCallee())->getCallingConv());
        return Call;
      });
}

/// The library reads a `va_list` and a `long double` as x86-64 has them.
static void checkFormats(Job &J, Function &Own, Function &Offered) {
  bool TakesList =
      Offered.getName().contains("vs") || Offered.getName() == "vasprintf";
  if (!Offered.getName().contains("printf") &&
      !Offered.getName().contains("scanf"))
    return;
  for (Use &U : Own.uses()) {
    auto *Call = dyn_cast<CallBase>(U.getUser());
    if (!Call ||
        SourceABI(*Call->getFunction()).listLayout() == ListLayout::X86)
      continue;
    if (StringRef Format;
        TakesList || Call->arg_size() < Offered.arg_size() ||
        !getConstantStringInfo(Call->getArgOperand(Offered.arg_size() - 1),
                               Format) ||
        Format.contains('L'))
      J.Diags.error(
          Call,
          "'" + Own.getName() +
              "' takes a va_list or a long double only as x86-64 has them",
          "give it a literal format without 'L', or compile for x86-64");
  }
}

void linkHostedLibrary(Job &J) {
  auto Fits = [](Function &F) {
    return !F.isDeclaration() && SourceABI(F).hasLibraryTypes();
  };
  if (!willHaveKernel(J) || J.M.getDataLayout().getPointerSize() != 8 ||
      none_of(J.M, Fits))
    return;
  foldLongDoubles(J);
  auto IsMissing = [](GlobalValue &Global) {
    auto *F = dyn_cast<Function>(&Global);
    return !Global.use_empty() &&
           (F ? !isProvided(*F) : Global.isDeclaration());
  };
  if (none_of(J.M.global_values(), IsMissing))
    return;
  std::unique_ptr<Module> Library = readLibrary(LibraryPart::Hosted, J.M);
  bool IsNeeded = false;
  for (GlobalValue &Own : J.M.global_values()) {
    GlobalValue *Offered = Library->getNamedValue(Own.getName());
    if (!IsMissing(Own) || !Offered || Offered->isDeclaration() ||
        Offered->hasLocalLinkage())
      continue;
    IsNeeded = true;
    J.markRewritten("library function", Own.getType());
    if (isa<Function>(Own) && isa<Function>(Offered))
      checkFormats(J, cast<Function>(Own), cast<Function>(*Offered));
  }
  if (IsNeeded)
    linkNeeded(J, std::move(Library));
}

} // namespace spirv_legalize
