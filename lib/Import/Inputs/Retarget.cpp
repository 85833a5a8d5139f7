// Moves a module to an OpenCL target.

#include "Import/AddressNumbers.h"
#include "Import/Inputs/Reader.h"
#include "Import/SourceABI.h"
#include "Kernel/Device.h"
#include "Support/Compat.h"
#include "Support/Failure.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

constexpr StringLiteral DefaultTriple = "spirv64-unknown-unknown";

/// Their space 0 is flat. Their constant memory can be written by the host and
/// reached by flat pointers, as only global memory can in OpenCL.
static Error renumberFromGPU(Module &M, const Triple &Own) {
  const SpaceNumbers Numbers = {{0, PrivateSpace},
                                {1, GlobalSpace},
                                {3, LocalSpace},
                                {4, GlobalSpace},
                                {5, PrivateSpace}};
  auto Check = [&](const Value &V, StringRef Function) {
    Type *Ty = V.getType();
    if (!Ty->isPtrOrPtrVectorTy() ||
        Numbers.count(Ty->getPointerAddressSpace()))
      return Error(Error::success());
    return fail(
        Status::Refused,
        "address space " + Twine(Ty->getPointerAddressSpace()) + " of " +
            Own.getArchName() + " has no counterpart in OpenCL",
        "compile the source for spirv64", "", {"", 0, 0, Function.str()});
  };
  for (Function &F : M)
    if (F.getCallingConv() == CallingConv::AMDGPU_KERNEL &&
        any_of(F.args(), std::mem_fn(&Argument::hasByRefAttr)))
      return fail(
          Status::Refused,
          "the kernel takes a struct as `byref`, which OpenCL cannot express",
          "compile the source for spirv64", "", {"", 0, 0, F.getName().str()});
  for (GlobalVariable &Variable : M.globals())
    if (Error Problem =
            Variable.use_empty() ? Error::success() : Check(Variable, ""))
      return Problem;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      for (Value *Operand : I.operands())
        if (Error Problem = Check(*Operand, F.getName()))
          return Problem;
  Diagnostics Diags(M);
  if (renumberAddressSpaces(M, Numbers, Diags))
    return Error::success();
  return make_error<Failure>(Status::Refused, Diags.problems().front());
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
                            ? renumberFromGPU(M, Own)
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
