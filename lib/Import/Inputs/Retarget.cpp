// Moves a module to an OpenCL target.

#include "Import/Inputs/Reader.h"
#include "Import/SourceABI.h"
#include "Kernel/Device.h"
#include "Support/Compat.h"
#include "Support/Failure.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

constexpr StringLiteral DefaultTriple = "spirv64-unknown-unknown";

/// Other targets share OpenCL's numbers only for flat, global and, with
/// pointers of one size, local memory.
static Error checkAddressSpaces(Module &M, const Triple &Own) {
  const DataLayout &DL = M.getDataLayout();
  auto Check = [&](const Value &V, StringRef Function) {
    unsigned Space = V.getType()->isPtrOrPtrVectorTy()
                         ? V.getType()->getPointerAddressSpace()
                         : PrivateSpace;
    if (is_contained({PrivateSpace, GlobalSpace, LocalSpace}, Space) &&
        DL.getPointerSize(Space) == DL.getPointerSize())
      return Error(Error::success());
    return fail(Status::Refused,
                "address space " + Twine(Space) + " of " + Own.getArchName() +
                    " is not OpenCL's address space of that number",
                "compile the source for spirv64", "",
                {"", 0, 0, Function.str()});
  };
  for (GlobalVariable &Variable : M.globals())
    if (Error Problem =
            Variable.use_empty() ? Error::success() : Check(Variable, ""))
      return Problem;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      for (Value *Operand : I.operands())
        if (Error Problem = Check(*Operand, F.getName()))
          return Problem;
  return Error::success();
}

Error retarget(Module &M, StringRef Wanted) {
  recordSource(M);
  Triple Own = compat::tripleOf(M);
  if (M.getDataLayout().isBigEndian())
    return fail(Status::Refused,
                "the data layout is big-endian, and devices are not",
                "compile for a little-endian target");
  if (!Own.str().empty() && !isOpenCLTarget(Own)) {
    if (Wanted.empty())
      return fail(
          Status::Refused,
          "the module's target is " + Own.str() + ", not OpenCL SPIR-V",
          "compile it for spirv64, or retarget it with --mtriple=spirv64");
    if (Error Problem = Own.isNVPTX() || Own.isAMDGPU()
                            ? checkAddressSpaces(M, Own)
                            : Error::success())
      return Problem;
    for_each(M, dropHostAttributes);
  }
  if (!Wanted.empty() || Own.str().empty())
    M.setTargetTriple(compat::tripleArgument(
        Triple(Wanted.empty() ? StringRef(DefaultTriple) : Wanted)));
  return Error::success();
}

} // namespace spirv_legalize
