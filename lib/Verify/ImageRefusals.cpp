#include "Verify/ImageRefusals.h"
#include "Kernel/Builtins.h"

using namespace llvm;

namespace spirv_legalize {

/// The others ask for it at a level of detail, which such an image lacks.
static bool knowsSizeOfMultisampledImage(const Profile &Target) {
  return LLVM_VERSION_MAJOR >= 23 && Target.TargetEmitter == Emitter::Backend;
}

static bool asksSizeOfMultisampledImage(CallInst &Call) {
  constexpr unsigned Multisampled = 3;
  if (!calls<Builtin::ImageWidth, Builtin::ImageHeight,
             Builtin::ImageDimensions, Builtin::ImageArraySize>(Call))
    return false;
  auto *Image = dyn_cast<TargetExtType>(Call.getArgOperand(0)->getType());
  return Image && Image->getNumIntParameters() > Multisampled &&
         Image->getIntParameter(Multisampled);
}

static bool hasOperandsThatBackendLoses(CallInst &Call) {
  constexpr uint64_t Gradients = 4;
  if (calls<Builtin::OpImageSample>(Call)) {
    auto *Mask = dyn_cast<ConstantInt>(Call.getArgOperand(2));
    return !Mask || Mask->getValue().getLimitedValue() & Gradients ||
           Call.arg_size() > 4;
  }
  return (calls<Builtin::ReadImage>(Call) && Call.arg_size() > 4) ||
         (calls<Builtin::OpImageRead>(Call) && Call.arg_size() > 2) ||
         (calls<Builtin::OpImageWrite>(Call) && Call.arg_size() > 3);
}

/// OpenCL C gives them four lanes, and SPIR-V wants three.
static bool hasGradientsOfVolume(CallInst &Call) {
  if (!calls<Builtin::ReadImage>(Call) || Call.arg_size() != 5)
    return false;
  auto *Ty = dyn_cast<FixedVectorType>(Call.getArgOperand(3)->getType());
  return Ty && Ty->getNumElements() == 4;
}

Verdict refusalOfImageCall(const Job &J, CallInst &Call) {

  auto Quoted = [&] {
    return ("'" + Call.getCalledFunction()->getName() + "'").str();
  };
  if (asksSizeOfMultisampledImage(Call) &&
      !knowsSizeOfMultisampledImage(J.Target))
    return Refusal{"the emitter cannot express " + Quoted() +
                       " on a multisampled image",
                   "pass the size as a kernel argument"};
  if (J.Target.suffers(Fault::ImageOperands) ||
      J.Target.suffers(Fault::MipmapOperands)) {
    if (calls<Builtin::WriteImage>(Call) && Call.arg_size() == 4)
      return Refusal{"no emitter makes a valid module of " + Quoted() +
                         ", which writes to a level of a mipmap",
                     "pass that level as an image of its own"};
    if (hasGradientsOfVolume(Call))
      return Refusal{"no emitter can express the gradients of " + Quoted() +
                         " on a 3D image",
                     "compute the level of detail, and pass that"};
  }
  if (J.Target.suffers(Fault::ImageOperands) &&
      hasOperandsThatBackendLoses(Call))
    return Refusal{"the back end loses the gradients or other image operands "
                   "of " +
                       Quoted(),
                   "choose the translator as the emitter"};
  return std::nullopt;
}

} // namespace spirv_legalize
