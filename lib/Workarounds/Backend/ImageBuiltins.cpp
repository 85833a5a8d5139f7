// The back end samples every image at level 0, leaves the last lane of a
// volume's size undefined, and gives SPIR-V's number for a channel type.

#include "Lower/Replace.h"
#include "Target/Builtins.h"
#include "Target/Marks.h"
#include "Workarounds/Workarounds.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace spirv_legalize {

static bool isSpoiledImageCall(Instruction &I) {
  StringRef Name = calledBuiltin(I);
  auto *Call = dyn_cast<CallInst>(&I);
  if (!Name.contains("_image") || Call->arg_empty() ||
      !Call->getArgOperand(0)->getType()->isTargetExtTy())
    return false;
  if (Name.starts_with("read_image"))
    return Call->arg_size() == 4;
  if (Name == "get_image_dim")
    return vectorResultOf(I) && vectorResultOf(I)->getNumElements() == 4;
  return Name == "get_image_channel_data_type" &&
         I.getType()->isIntegerTy(32) && !I.getMetadata(ChannelTypeMark);
}

/// The emitters read only the name, so the old parameters serve to keep the
/// overloads apart.
static CallInst *callSibling(LimbBuilder &B, CallInst &Old, StringRef Name,
                             Type *Result, ArrayRef<Value *> Args) {
  Function &Callee = *Old.getCalledFunction();
  SmallVector<Type *> Params;
  for (Value *Arg : Args)
    Params.push_back(Arg->getType());
  FunctionCallee Sibling = Old.getModule()->getOrInsertFunction(
      ("_Z" + Twine(Name.size()) + Name + parametersOf(Callee)).str(),
      FunctionType::get(Result, Params, false));
  cast<Function>(Sibling.getCallee())->setCallingConv(Old.getCallingConv());
  CallInst *New = B.CreateCall(Sibling, Args);
  New->setCallingConv(Old.getCallingConv());
  return New;
}

static Value *sampleAtLevel(LimbBuilder &B, CallInst &Read) {
  constexpr unsigned Lod = 2;
  Value *Image = Read.getArgOperand(0);
  auto *ImageTy = cast<TargetExtType>(Image->getType());
  Value *Sampled = callSibling(
      B, Read, "__spirv_SampledImage",
      TargetExtType::get(B.getContext(), "spirv.SampledImage",
                         ImageTy->type_params(), ImageTy->int_params()),
      {Image, Read.getArgOperand(1)});
  std::string Lane = StringSwitch<std::string>(calledBuiltin(Read))
                         .Case("read_imagei", "int")
                         .Case("read_imageui", "uint")
                         .Case("read_imageh", "half")
                         .Default("float");
  Value *Texel = callSibling(
      B, Read, "__spirv_ImageSampleExplicitLod_R" + Lane + "4",
      FixedVectorType::get(Read.getType()->getScalarType(), 4),
      {Sampled, Read.getArgOperand(2), B.getInt32(Lod), Read.getArgOperand(3)});
  return Read.getType()->isVectorTy()
             ? Texel
             : B.CreateExtractElement(Texel, uint64_t(0));
}

static Value *askEachExtent(LimbBuilder &B, CallInst &Query) {
  Value *Extents = Constant::getNullValue(Query.getType());
  uint64_t Lane = 0;
  for (StringRef Name :
       {"get_image_width", "get_image_height", "get_image_depth"})
    Extents = B.CreateInsertElement(
        Extents,
        callSibling(B, Query, Name, Query.getType()->getScalarType(),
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
        StringRef Name = calledBuiltin(I);
        return Name.starts_with("read_image") ? sampleAtLevel(B, Call)
               : Name == "get_image_dim"      ? askEachExtent(B, Call)
                                              : offsetChannelType(B, Call);
      });
}

} // namespace spirv_legalize
