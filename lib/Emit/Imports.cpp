// The emitters tell a builtin by its name alone, so they would turn a call of
// another module's `dot(const float *, const float *)` into an instruction.
// They see such an import under a plain name, which is changed back in their
// output.

#include "Emit/Emit.h"
#include "Kernel/Builtins.h"

using namespace llvm;

namespace spirv_legalize {

constexpr StringLiteral Disguise = "legalize.import.";

bool disguiseImports(Module &M) {
  bool Any = false;
  for (Function &F : M)
    if (!isProvided(F) && resemblesBuiltin(F)) {
      F.setName(Disguise + F.getName());
      Any = true;
    }
  return Any;
}

std::string restoreImports(std::string Spirv) {
  // The validator reports what cannot be parsed.
  std::optional<SpirvModule> Binary = expectedToOptional(parseModule(Spirv));
  if (!Binary)
    return Spirv;
  static_assert(Disguise.size() % sizeof(uint32_t) == 0, "whole words can go");
  for (SpirvInstruction &I : Binary->Instructions) {
    size_t Name = I.isLinkage() ? 2 : 1;
    if ((I.isLinkage() || I.Opcode == spv::OpName) &&
        I.textAt(Name).starts_with(Disguise))
      I.Operands.erase(&I.Operands[Name],
                       &I.Operands[Name + Disguise.size() / sizeof(uint32_t)]);
  }
  return Binary->bytes();
}

} // namespace spirv_legalize
