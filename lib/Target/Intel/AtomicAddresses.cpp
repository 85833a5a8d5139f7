// Intel's CPU runtime works out where the address of each internal variable may
// go, and loses one that passes as a number through an atomic operation. It
// then takes a store through that address for a store elsewhere. Of an exported
// variable it assumes nothing, so the variable is exported, under a name that
// no other module of a link can have.

#include "Kernel/Builtins.h"
#include "Kernel/Device.h"
#include "Kernel/Effects.h"
#include "Kernel/Marks.h"
#include "Target/Steps.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace spirv_legalize {

static bool movesAddressAtomically(const Job &J, Instruction &I) {
  // With narrow limbs, an address goes in halves.
  unsigned Bits =
      std::min(J.Types.indexType()->getBitWidth(), J.Types.LimbBits);

  return (isa<AtomicRMWInst>(I) ||
          describeCall(I).Kind == BuiltinKind::Atomic) &&
         (I.getType()->isIntegerTy(Bits) ||
          (calls<Builtin::OpAtomicStore>(I) &&
           I.getOperand(3)->getType()->isIntegerTy(Bits)));
}

void exportAtomicAddresses(Job &J) {
  if (none_of(J.M, [&](Function &F) {
        return any_of(instructions(F), [&](Instruction &I) {
          return movesAddressAtomically(J, I);
        });
      }))
    return;
  // Two modules that are linked cannot define the same symbols.
  std::string Symbols;
  bool HasKernel = any_of(J.M, [](Function &F) {
    return isKernel(F) && F.isStrongDefinitionForLinker();
  });
  for (GlobalValue &Symbol : J.M.global_values())
    if (Symbol.isStrongDefinitionForLinker() && !Symbol.hasLocalLinkage() &&
        (!HasKernel ||
         (isa<Function>(Symbol) && isKernel(cast<Function>(Symbol)))))
      Symbols += (Symbol.getName() + " ").str();
  for (GlobalVariable &Variable : J.M.globals())
    if (Variable.getAddressSpace() == GlobalSpace &&
        Variable.hasLocalLinkage() && !Variable.isConstant() &&
        PointerUses(Variable).mayComeBack()) {
      J.markRewritten("exported variable", Variable.getValueType());
      Variable.setName(ExportPrefix + utohexstr(xxh3_64bits(Symbols)) + "." +
                       Variable.getName().str());
      Variable.setLinkage(GlobalValue::ExternalLinkage);
    }
}

} // namespace spirv_legalize
