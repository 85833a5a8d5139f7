// Finds what an emitter has added or lost, which the validator cannot know.

#include "Emit/Binary.h"
#include "Emit/Emit.h"
#include "Kernel/Marks.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;

namespace spirv_legalize {

/// The emitters' own names for what the input had or implied.
static bool isImplied(StringRef Name) {
  return Name.starts_with("__spirv_BuiltIn") || Name.starts_with("llvm.") ||
         Name.starts_with(ExportPrefix) || Name.starts_with(StatePrefix) ||
         Name.contains("_block_invoke");
}

Error checkBinary(StringRef Spirv, const Expectations &Wanted) {
  Expected<SpirvModule> Binary = parseModule(Spirv);
  if (!Binary)
    return Binary.takeError();
  unsigned Atomics = 0;
  for (const SpirvInstruction &I : Binary->Instructions) {
    Atomics += I.isAtomic();
    if (I.Opcode == spv::OpCapability && I.Operands[0] == spv::CapabilityShader)
      return fail(Status::Failed,
                  "the emitter asks for the capability Shader, which no OpenCL "
                  "driver has",
                  ReproducerHint);
    if (I.isImport() && Wanted.Builtins.contains(I.textAt(2)) &&
        !I.textAt(2).starts_with("__spirv_BuiltIn"))
      return fail(Status::Refused,
                  "the emitter has no instruction for the builtin '" +
                      demangle(I.textAt(2).str()) +
                      "', and not every driver has a function of that name",
                  "write it with other builtins; --driver=none, intel-gpu or "
                  "intel-cpu keeps it as an import",
                  "", {"", 0, 0, Wanted.Callers.lookup(I.textAt(2))});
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
