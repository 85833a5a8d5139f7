#include "Import/SourceABI.h"
#include "Import/Steps.h"
#include "Kernel/Device.h"
#include "Kernel/Marks.h"
#include "Support/Compat.h"
#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace spirv_legalize {

constexpr StringLiteral SourceAttribute = "legalize.source",
                        Win64Attribute = "legalize.win64";

/// Only a CPU's data layout names a mangling of symbols.
static Triple sourceOf(const Module &M) {
  Triple Own = compat::tripleOf(M);
  if (!Own.str().empty() && !isOpenCLTarget(Own))
    return Own;
  return StringRef(M.getDataLayoutStr()).contains("m:") ? Triple()
                                                        : Triple("spirv64");
}

void recordSource(Module &M) {
  Triple Source = sourceOf(M);
  for (Function &F : M) {
    if (F.isDeclaration() || F.hasFnAttribute(SourceAttribute))
      continue;
    F.addFnAttr(SourceAttribute, Source.str());
    if (F.getCallingConv() == CallingConv::Win64 ||
        (Source.isOSWindows() &&
         F.getCallingConv() != CallingConv::X86_64_SysV))
      F.addFnAttr(Win64Attribute);
  }
}

SourceABI::SourceABI(const Function &F)
    : Target(F.hasFnAttribute(SourceAttribute)
                 ? Triple(F.getFnAttribute(SourceAttribute).getValueAsString())
                 : sourceOf(*F.getParent())),
      IsWin64(F.hasFnAttribute(Win64Attribute)) {}

bool SourceABI::isFlat() const { return !isOpenCLTarget(Target); }

bool SourceABI::isHosted() const {
  return isFlat() && !Target.isNVPTX() && !Target.isAMDGPU();
}

bool SourceABI::hasLibraryTypes() const {
  return isHosted() && Target.isArch64Bit() && !Target.isOSWindows();
}

ListLayout SourceABI::layoutFor(bool OfWindows) const {
  // AMDGPU has slots of four bytes, and aligns nothing further.
  if (!isHosted())
    return Target.isAMDGPU() ? ListLayout::Unknown : ListLayout::Packed;
  if (Target.getArch() == Triple::x86_64 && !Target.isX32())
    return OfWindows ? ListLayout::Words : ListLayout::X86;
  if (Target.getArch() == Triple::aarch64)
    return OfWindows || Target.isOSDarwin() ? ListLayout::Words
                                            : ListLayout::AArch64;
  return Target.getArch() == Triple::x86 || Target.isARM() ||
                 Target.isThumb() || Target.isRISCV() || Target.isWasm() ||
                 Target.isLoongArch() || Target.isPPC64()
             ? ListLayout::Words
             : ListLayout::Unknown;
}

/// glibc has one pair of values on x86 and LoongArch, and another elsewhere.
static bool hasGenericGlibcValues(const Triple &Target) {
  return Target.isOSGlibc() && !Target.isMusl() && !Target.isX86() &&
         !Target.isLoongArch();
}

int SourceABI::ilogbOfZero() const {
  return hasGenericGlibcValues(Target) ? -INT32_MAX : INT32_MIN;
}

int SourceABI::ilogbOfNaN() const {
  return !isHosted() || Target.isOSWindows() || hasGenericGlibcValues(Target)
             ? INT32_MAX
             : INT32_MIN;
}

void dropHostAttributes(Function &F) {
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
  if (F.isIntrinsic())
    return;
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

void forgetSource(Job &J) {
  for (Function &F : J.M) {
    if (!F.isDeclaration() && SourceABI(F).isFlat() &&
        !J.M.getNamedMetadata(FlatMark))
      J.M.getOrInsertNamedMetadata(FlatMark);
    F.removeFnAttr(SourceAttribute);
    F.removeFnAttr(Win64Attribute);
  }
}

} // namespace spirv_legalize
