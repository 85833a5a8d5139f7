// Emitters and drivers bind calls by name. A function that the module defines
// under the name of a builtin gets another, so that it takes no builtin's place
// and no builtin takes its own. What has no name gets one.

#include "Import/Steps.h"
#include "Kernel/Builtins.h"
#include "Support/Functions.h"
#include "Support/Signatures.h"

using namespace llvm;

namespace spirv_legalize {

static void takeOwnName(Function &F) {
  F.setName(("legalize.own." + displayName(F)).str());
  makeInternal(F);
}

/// clang keeps these only in metadata, which the back end ignores.
static void nameParameters(Function &Kernel) {
  if (const MDNode *Names = Kernel.getMetadata("kernel_arg_name"))
    for (auto [Parameter, Name] : zip(Kernel.args(), Names->operands()))
      if (auto *Text = dyn_cast_or_null<MDString>(Name.get());
          Text && !Parameter.hasName())
        Parameter.setName(Text->getString());
}

void separateNames(Job &J) {
  for (Function &Kernel : make_filter_range(J.M, isKernel))
    nameParameters(Kernel);
  for (GlobalVariable &Variable : J.M.globals())
    if (!Variable.hasName() && !Variable.isDeclaration() &&
        !Variable.hasLocalLinkage()) {
      J.markRewritten("unnamed variable", Variable.getValueType());
      Variable.setLinkage(GlobalValue::InternalLinkage);
    }
  for (Function &F : make_early_inc_range(J.M)) {
    if (!F.hasName()) {
      J.markRewritten("unnamed function", F.getType());
      F.setName("legalize.unnamed");
      // No other module can name it.
      if (!F.isDeclaration() && !isKernel(F))
        F.setLinkage(Function::InternalLinkage);
    }
    if (F.isDeclaration() || isKernel(F))
      continue;

    // No other module can call the first kind: its emitter would take the
    // builtin.
    bool IsBuiltin = matchBuiltin(F).Id != Builtin::None;
    bool IsAlike = resemblesBuiltin(F);
    if (!IsBuiltin &&
        !(IsAlike && (F.hasLocalLinkage() || !callsTo(F).empty())))
      continue;
    if (IsBuiltin && !F.isDiscardableIfUnused() && none_of(J.M, isKernel))
      J.Diags.warning(
          &F,
          "the function has the name and the signature of a builtin, so it is "
          "not exported",
          "a call from another module would reach the builtin; rename it");
    J.markRewritten("name of a builtin", F.getType());
    takeOwnName(
        IsBuiltin || F.hasLocalLinkage() ? F : *moveBehindWrapper(F, ".own"));
  }
}

} // namespace spirv_legalize
