// Moves a module to an OpenCL target.

#include "Emit/Failure.h"
#include "Emit/Reader.h"
#include "Support/Compat.h"
#include "Target/Device.h"
#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

constexpr StringLiteral DefaultTriple = "spirv64-unknown-unknown";

static void dropHostAttributes(Module &M) {
  AttributeMask Host;
  for (StringRef Name :
       {"target-cpu", "target-features", "tune-cpu", "frame-pointer",
        "probe-stack", "min-legal-vector-width", "stack-protector-buffer-size"})
    Host.addAttribute(Name);
  for (Attribute::AttrKind Kind :
       {Attribute::StackProtect, Attribute::StackProtectReq,
        Attribute::StackProtectStrong, Attribute::UWTable,
        Attribute::NonLazyBind})
    Host.addAttribute(Kind);
  auto OnDevice = [](CallingConv::ID Old) {
    return Old == CallingConv::SPIR_KERNEL || Old == CallingConv::PTX_Kernel ||
                   Old == CallingConv::AMDGPU_KERNEL
               ? CallingConv::SPIR_KERNEL
               : CallingConv::SPIR_FUNC;
  };
  for (Function &F : M) {
    if (F.isIntrinsic())
      continue;
    F.removeFnAttrs(Host);
    F.setSection("");
    F.setCallingConv(OnDevice(F.getCallingConv()));
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I);
          Call && !isa<IntrinsicInst>(Call)) {
        Call->removeFnAttrs(Host);
        Call->setCallingConv(OnDevice(Call->getCallingConv()));
      }
  }
}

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
  Triple Own = compat::tripleOf(M);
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
    dropHostAttributes(M);
  }
  if (!Wanted.empty() || Own.str().empty())
    M.setTargetTriple(compat::tripleArgument(
        Triple(Wanted.empty() ? StringRef(DefaultTriple) : Wanted)));
  return Error::success();
}

} // namespace spirv_legalize
