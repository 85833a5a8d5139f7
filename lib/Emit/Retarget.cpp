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

Error retarget(Module &M, StringRef Wanted) {
  Triple Own = compat::tripleOf(M);
  if (!Own.str().empty() && !isOpenCLTarget(Own)) {
    if (Wanted.empty())
      return fail(
          Status::Refused,
          "the module's target is " + Own.str() + ", not OpenCL SPIR-V",
          "compile it for spirv64, or retarget it with --mtriple=spirv64");
    dropHostAttributes(M);
  }
  if (!Wanted.empty() || Own.str().empty())
    M.setTargetTriple(compat::tripleArgument(
        Triple(Wanted.empty() ? StringRef(DefaultTriple) : Wanted)));
  return Error::success();
}

} // namespace spirv_legalize
