// The back end samples every image at level 0, leaves the last lane of a
// volume's size undefined, and gives SPIR-V's number for a channel type.

#include "Kernel/BuiltinCalls.h"
#include "Kernel/Marks.h"
#include "Kernel/Replace.h"
#include "Target/Steps.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace spirv_legalize {

static bool isSpoiledImageCall(Instruction &I) {
  if (!callsBuiltin(I) || !I.getOperand(0)->getType()->isTargetExtTy())
    return false;
  if (calls<Builtin::ReadImage>(I))
    return cast<CallInst>(I).arg_size() == 4;
  if (calls<Builtin::ImageDimensions>(I))
    return vectorResultOf(I) && vectorResultOf(I)->getNumElements() == 4;
  return calls<Builtin::ImageChannelType>(I) && I.getType()->isIntegerTy(32) &&
         !I.getMetadata(ChannelTypeMark);
}

static Value *sampleAtLevel(LimbBuilder &B, CallInst &Read) {
  constexpr unsigned Lod = 2;
  Value *Image = Read.getArgOperand(0);
  auto *ImageTy = cast<TargetExtType>(Image->getType());
  Value *Sampled = callOnSameImage(
      B, Read, Builtin::OpSampledImage,
      TargetExtType::get(B.getContext(), "spirv.SampledImage",
                         ImageTy->type_params(), ImageTy->int_params()),
      {Image, Read.getArgOperand(1)});
  Value *Texel = callOnSameImage(
      B, Read, Builtin::OpImageSample,
      FixedVectorType::get(Read.getType()->getScalarType(), 4),
      {Sampled, Read.getArgOperand(2), B.getInt32(Lod), Read.getArgOperand(3)});
  return Read.getType()->isVectorTy()
             ? Texel
             : B.CreateExtractElement(Texel, uint64_t(0));
}

static Value *askEachExtent(LimbBuilder &B, CallInst &Query) {
  Value *Extents = Constant::getNullValue(Query.getType());
  uint64_t Lane = 0;
  for (Builtin Id :
       {Builtin::ImageWidth, Builtin::ImageHeight, Builtin::ImageDepth})
    Extents = B.CreateInsertElement(
        Extents,
        callOnSameImage(B, Query, Id, Query.getType()->getScalarType(),
                        Query.getArgOperand(0)),
        Lane++);
  return Extents;
}

/// Right with the translator too, which adds the offset itself.
static Value *offsetChannelType(LimbBuilder &B, CallInst &Query) {
  Value *FirstOfOpenCL = B.getInt32(0x10D0);
  Instruction *Given = B.Insert(Query.clone());
  Given->setMetadata(ChannelTypeMark, MDNode::get(B.getContext(), {}));
  Value *IsOfSpirv = B.CreateICmpULT(Given, FirstOfOpenCL);
  return B.CreateSelect(IsOfSpirv, B.CreateAdd(Given, FirstOfOpenCL), Given);
}

void respellImageBuiltins(Job &J) {
  replaceInstructions(
      J, isSpoiledImageCall, [](LimbBuilder &B, Instruction &I) {
        auto &Call = cast<CallInst>(I);
        return calls<Builtin::ReadImage>(I) ? sampleAtLevel(B, Call)
               : calls<Builtin::ImageDimensions>(I)
                   ? askEachExtent(B, Call)
                   : offsetChannelType(B, Call);
      });
}

} // namespace spirv_legalize
