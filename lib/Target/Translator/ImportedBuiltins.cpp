// The translator leaves OpenCL's builtins as imports unless the source language
// is OpenCL C. It also stops if linked modules state different versions of
// that.

#include "Kernel/Builtins.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

static uint64_t numberOf(const MDNode *Version) {
  uint64_t Number = 0;
  for (const MDOperand &Part : Version->operands())
    if (auto *Digit = mdconst::dyn_extract_or_null<ConstantInt>(Part))
      Number = Number * 10 + Digit->getLimitedValue();
  return Number;
}

/// Returns whether a version is left. clang's HIP states the version 0.
static bool keepNewestVersion(Job &J) {
  NamedMDNode *Versions = J.M.getNamedMetadata("opencl.ocl.version");
  if (!Versions || !Versions->getNumOperands())
    return false;
  MDNode *Newest = Versions->getOperand(0);
  for (MDNode *Next : Versions->operands())
    if (numberOf(Next) > numberOf(Newest))
      Newest = Next;
  if (Versions->getNumOperands() > 1) {
    J.markRewritten("source language", Type::getVoidTy(J.M.getContext()));
    Versions->clearOperands();
    Versions->addOperand(Newest);
  }
  return numberOf(Newest);
}

void claimOpenCLSource(Job &J) {
  Module &M = J.M;
  if ((keepNewestVersion(J) && !M.getNamedMetadata("opencl.cxx.version")) ||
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
