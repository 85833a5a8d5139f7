// Finds what an emitter has added or lost, which the validator cannot know.

#include "Emit/Binary.h"
#include "Emit/Emit.h"

using namespace llvm;

namespace spirv_legalize {

/// The emitters' own names for what the input had or implied.
static bool isImplied(StringRef Name) {
  return Name.starts_with("__spirv_BuiltIn") || Name.starts_with("llvm.") ||
         Name.contains("_block_invoke");
}

static bool isAtomic(spv::Op Opcode) {
  return (spv::OpAtomicLoad <= Opcode && Opcode <= spv::OpAtomicXor) ||
         is_contained({spv::OpAtomicFlagTestAndSet, spv::OpAtomicFlagClear,
                       spv::OpAtomicFAddEXT, spv::OpAtomicFMinEXT,
                       spv::OpAtomicFMaxEXT},
                      Opcode);
}

Error checkBinary(StringRef Spirv, const Expectations &Wanted) {
  Expected<SpirvModule> Binary = SpirvModule::parse(Spirv);
  if (!Binary)
    return Binary.takeError();
  unsigned Atomics = 0;
  for (const SpirvInstruction &I : Binary->Instructions) {
    Atomics += isAtomic(I.Opcode);
    if (I.Opcode == spv::OpCapability && I.Operands[0] == spv::CapabilityShader)
      return fail(Status::Failed,
                  "the emitter asks for the capability Shader, which no OpenCL "
                  "driver has",
                  ReproducerHint);
    if (!I.isLinkage() || Wanted.Symbols.contains(I.textAt(2)) ||
        isImplied(I.textAt(2)))
      continue;
    return fail(Status::Failed,
                "the emitter " + Twine(I.isImport() ? "imports" : "exports") +
                    " '" + I.textAt(2) + "', which the input does not name",
                ReproducerHint, "",
                {"", 0, 0, Wanted.Callers.lookup(I.textAt(2))});
  }
  if (Atomics < Wanted.Atomics)
    return fail(Status::Failed,
                "the emitter kept " + Twine(Atomics) + " of " +
                    Twine(Wanted.Atomics) + " atomic operations",
                ReproducerHint);
  return Error::success();
}

} // namespace spirv_legalize
