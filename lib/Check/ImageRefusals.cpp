#include "Check/ImageRefusals.h"
#include "Target/Builtins.h"

using namespace llvm;

namespace spirv_legalize {

/// The others ask for it at a level of detail, which such an image lacks.
static bool knowsSizeOfMultisampledImage(const Profile &Target) {
  return LLVM_VERSION_MAJOR >= 23 && Target.TargetEmitter == Emitter::Backend;
}

static bool asksSizeOfMultisampledImage(CallInst &Call, StringRef Name) {
  constexpr unsigned Multisampled = 3;
  if (!is_contained({"get_image_width", "get_image_height", "get_image_dim",
                     "get_image_array_size"},
                    Name) ||
      Call.arg_empty())
    return false;
  auto *Image = dyn_cast<TargetExtType>(Call.getArgOperand(0)->getType());
  return Image && Image->getNumIntParameters() > Multisampled &&
         Image->getIntParameter(Multisampled);
}

static bool hasOperandsThatBackendLoses(CallInst &Call, StringRef Name) {
  constexpr uint64_t Gradients = 4;
  if (Name.starts_with("__spirv_ImageSampleExplicitLod") &&
      Call.arg_size() > 2) {
    auto *Mask = dyn_cast<ConstantInt>(Call.getArgOperand(2));
    return !Mask || Mask->getValue().getLimitedValue() & Gradients ||
           Call.arg_size() > 4;
  }
  return (Name.starts_with("read_image") && Call.arg_size() > 4) ||
         (Name.starts_with("__spirv_ImageRead") && Call.arg_size() > 2) ||
         (Name.starts_with("__spirv_ImageWrite") && Call.arg_size() > 3);
}

/// OpenCL C gives them four lanes, and SPIR-V wants three.
static bool hasGradientsOfVolume(CallInst &Call, StringRef Name) {
  if (!Name.starts_with("read_image") || Call.arg_size() != 5)
    return false;
  auto *Ty = dyn_cast<FixedVectorType>(Call.getArgOperand(3)->getType());
  return Ty && Ty->getNumElements() == 4;
}

Verdict refusalOfImageCall(const Job &J, CallInst &Call) {
  StringRef Name = calledBuiltin(Call);
  auto Quoted = [&] {
    return ("'" + Call.getCalledFunction()->getName() + "'").str();
  };
  if (asksSizeOfMultisampledImage(Call, Name) &&
      !knowsSizeOfMultisampledImage(J.Target))
    return Refusal{"the emitter cannot express " + Quoted() +
                       " on a multisampled image",
                   "pass the size as a kernel argument"};
  if (J.Target.suffers(Fault::ImageOperands) ||
      J.Target.suffers(Fault::MipmapOperands)) {
    if (Name.starts_with("write_image") && Call.arg_size() == 4)
      return Refusal{"no emitter makes a valid module of " + Quoted() +
                         ", which writes to a level of a mipmap",
                     "pass that level as an image of its own"};
    if (hasGradientsOfVolume(Call, Name))
      return Refusal{"no emitter can express the gradients of " + Quoted() +
                         " on a 3D image",
                     "compute the level of detail, and pass that"};
  }
  if (J.Target.suffers(Fault::ImageOperands) &&
      hasOperandsThatBackendLoses(Call, Name))
    return Refusal{"the back end loses the gradients or other image operands "
                   "of " +
                       Quoted(),
                   "choose the translator as the emitter"};
  return std::nullopt;
}

} // namespace spirv_legalize
