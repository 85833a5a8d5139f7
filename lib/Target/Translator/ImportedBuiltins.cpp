// The translator leaves OpenCL's builtins as imports unless the source language
// is OpenCL C.

#include "Kernel/Builtins.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

/// clang's HIP states the version 0.
static bool statesOpenCLVersion(const Module &M) {
  const NamedMDNode *Versions = M.getNamedMetadata("opencl.ocl.version");
  return Versions && any_of(Versions->operands(), [](const MDNode *Version) {
           auto *Major = Version->getNumOperands()
                             ? mdconst::dyn_extract_or_null<ConstantInt>(
                                   Version->getOperand(0))
                             : nullptr;
           return Major && !Major->isZero();
         });
}

void claimOpenCLSource(Job &J) {
  Module &M = J.M;
  if ((statesOpenCLVersion(M) && !M.getNamedMetadata("opencl.cxx.version")) ||
      none_of(M, [](Function &F) {
        return isBuiltin(F) && !matchBuiltin(F).IsSpirv;
      }))
    return;
  auto Number = [&](unsigned N) {
    return ConstantAsMetadata::get(
        ConstantInt::get(Type::getInt32Ty(M.getContext()), N));
  };
  constexpr unsigned OpenCLC = 3, Version = 200000;
  NamedMDNode *Source = M.getOrInsertNamedMetadata("spirv.Source");
  MDNode *Language =
      MDNode::get(M.getContext(), {Number(OpenCLC), Number(Version)});
  // The translator reads only the first.
  if (Source->getNumOperands() && Source->getOperand(0) == Language)
    return;
  J.markRewritten("source language", Type::getVoidTy(M.getContext()));
  Source->clearOperands();
  Source->addOperand(Language);
}

} // namespace spirv_legalize
