// A variadic function that the module defines takes its further arguments in a
// buffer. The front end has expanded va_arg for its own target, so the buffer
// has that target's layout; LLVM's ExpandVariadics knows only those of GPUs.

#include "Import/SourceABI.h"
#include "Import/Steps.h"
#include "Kernel/Replace.h"
#include "Support/Functions.h"
#include "Support/Signatures.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/CallPromotionUtils.h"

using namespace llvm;

namespace spirv_legalize {

namespace {

/// x86-64 saves six integer registers and eight float ones. The rest follow.
constexpr uint64_t IntegersEnd = 48, FloatsEnd = 176;

/// Hands out the places of arguments, as the target's calls do.
class ArgumentPlaces {
public:
  ArgumentPlaces(const DataLayout &DL, ListLayout Kind)
      : End(Kind == ListLayout::X86 ? FloatsEnd : 0), DL(DL), Kind(Kind) {}

  /// Unset if the argument goes in no register.
  std::optional<uint64_t> takeRegister(Type *Ty);
  uint64_t takeMemory(Type *Ty, MaybeAlign Asked);

  uint64_t Integers = 0, Floats = IntegersEnd, End;

private:
  const DataLayout &DL;
  ListLayout Kind;
};

} // namespace

static Align slotOf(const DataLayout &DL, ListLayout Kind) {
  return Align(Kind == ListLayout::Packed ? 1 : DL.getPointerSize());
}

std::optional<uint64_t> ArgumentPlaces::takeRegister(Type *Ty) {
  bool IsFloat = !Ty->isIntOrPtrTy();
  uint64_t Size = alignTo(DL.getTypeAllocSize(Ty), IsFloat ? 16 : 8),
           &Next = IsFloat ? Floats : Integers;
  if (Kind != ListLayout::X86 || Ty->isX86_FP80Ty() || Size > 16 ||
      Next + Size > (IsFloat ? FloatsEnd : IntegersEnd))
    return std::nullopt;
  return std::exchange(Next, Next + Size);
}

uint64_t ArgumentPlaces::takeMemory(Type *Ty, MaybeAlign Asked) {
  End = alignTo(
      End, std::max(slotOf(DL, Kind), Asked.value_or(DL.getABITypeAlign(Ty))));
  return std::exchange(End, End + DL.getTypeAllocSize(Ty));
}

static Value *at(IRBuilderBase &B, Value *Base, uint64_t Offset) {
  return B.CreateConstGEP1_32(B.getInt8Ty(), Base, Offset);
}

static void start(IRBuilderBase &B, Value *List, Value *Buffer, ListLayout Kind,
                  const ArgumentPlaces &Named) {
  if (Kind == ListLayout::X86) {
    B.CreateStore(B.getInt32(Named.Integers), List);
    B.CreateStore(B.getInt32(Named.Floats), at(B, List, 4));
    B.CreateStore(at(B, Buffer, FloatsEnd), at(B, List, 8));
    B.CreateStore(Buffer, at(B, List, 16));
    return;
  }
  // Where pointers are generic, the list holds a generic one.
  auto *Variable = dyn_cast<AllocaInst>(List->stripPointerCasts());
  Buffer = B.CreateAddrSpaceCast(
      Buffer, Variable && Variable->getAllocatedType()->isPointerTy()
                  ? Variable->getAllocatedType()
                  : List->getType());
  B.CreateStore(Buffer, List);
  // No register is left.
  if (Kind == ListLayout::AArch64)
    B.CreateStore(B.getInt64(0), at(B, List, 24));
}

static Value *pack(IRBuilderBase &B, CallInst &Call, ArgumentPlaces Places) {
  const DataLayout &DL = Call.getModule()->getDataLayout();
  AllocaInst *Buffer = createAlloca(B, B.getInt8Ty(), Align(16));
  for (Use &Arg :
       drop_begin(Call.args(), Call.getFunctionType()->getNumParams())) {
    MaybeAlign Alignment = Call.getParamAlign(Arg.getOperandNo());
    if (Type *Copied = Call.getParamByValType(Arg.getOperandNo())) {
      B.CreateMemCpy(at(B, Buffer, Places.takeMemory(Copied, Alignment)),
                     Align(1), Arg, Align(1), DL.getTypeAllocSize(Copied));
      continue;
    }
    std::optional<uint64_t> Register = Places.takeRegister(Arg->getType());
    uint64_t Offset =
        Register ? *Register : Places.takeMemory(Arg->getType(), std::nullopt);
    B.CreateAlignedStore(Arg, at(B, Buffer, Offset),
                         commonAlignment(Align(16), Offset));
  }
  Buffer->setAllocatedType(ArrayType::get(B.getInt64Ty(), Places.End / 8 + 1));
  return Buffer;
}

static void takeBuffer(Job &J, Function &F) {
  ListLayout Kind = SourceABI(F).ownListLayout();
  IRBuilder<> B(F.getContext());
  ArgumentPlaces Named(J.Types.ModuleLayout, Kind);
  SmallVector<Type *> Params;
  for (Argument &Parameter : F.args()) {
    Params.push_back(Parameter.getType());
    if (!Parameter.hasByValAttr())
      Named.takeRegister(Parameter.getType());
  }
  Params.push_back(B.getPtrTy());
  J.markRewritten("variadic function", F.getReturnType());
  SignatureChange Change(F,
                         FunctionType::get(F.getReturnType(), Params, false));
  // Another module would call it with a list.
  makeInternal(Change.New);
  J.markChanged(Change.New);
  for (Instruction &I : make_early_inc_range(instructions(Change.New)))
    if (isa<VAStartInst>(I)) {
      B.SetInsertPoint(&I);
      start(B, I.getOperand(0), Change.New.getArg(Params.size() - 1), Kind,
            Named);
      I.eraseFromParent();
    }
  for (CallInst *Call : Change.Calls) {
    J.markChanged(*Call->getFunction());
    B.SetInsertPoint(Call);
    SmallVector<Value *> Args(Call->arg_begin(),
                              Call->arg_begin() + Params.size() - 1);
    Args.push_back(pack(B, *Call, Named));
    CallInst *New = createCall(B, Change.New, Args);
    New->setAttributes(
        Change.New.getAttributes().removeFnAttributes(B.getContext()));
    Call->replaceAllUsesWith(New);
    Call->eraseFromParent();
  }
}

static Value *nextArgument(const Job &J, LimbBuilder &B, Instruction &I) {
  const DataLayout &DL = J.Types.ModuleLayout;
  Align Alignment =
      std::max(slotOf(DL, SourceABI(*I.getFunction()).listLayout()),
               DL.getABITypeAlign(I.getType()));
  Value *Next = B.CreateLoad(B.getPtrTy(), I.getOperand(0));
  Value *Gap =
      B.CreateAnd(B.CreateNeg(B.CreatePtrToInt(Next, J.Types.indexType())),
                  Alignment.value() - 1);
  Next = B.CreateGEP(B.getInt8Ty(), Next, Gap);
  B.CreateStore(at(B, Next, DL.getTypeAllocSize(I.getType())), I.getOperand(0));
  return B.CreateAlignedLoad(I.getType(), Next, Alignment);
}

/// The callee decides the layout, so a call through a pointer first compares
/// that with each function that it may be.
static void nameCallees(Job &J, CallInst &Call) {
  bool HasCallee = false;
  for (Function &F : J.M)
    if (F.getFunctionType() == Call.getFunctionType() && !F.isDeclaration() &&
        F.hasAddressTaken()) {
      promoteCallWithIfThenElse(Call, &F).setCallingConv(F.getCallingConv());
      HasCallee = true;
    }
  if (HasCallee)
    J.markRewritten(Call);
}

static bool isPointer(ListLayout Kind) {
  return Kind == ListLayout::Packed || Kind == ListLayout::Words;
}

static Value *lowerListOperation(Job &J, LimbBuilder &B, Instruction &I) {
  if (isa<VAArgInst>(I))
    return nextArgument(J, B, I);
  ListLayout Kind = SourceABI(*I.getFunction()).listLayout();
  if (isa<VAStartInst>(I))
    J.Diags.error(I.getFunction(),
                  "the function is variadic, which only printf may be",
                  "give it fixed parameters, or make it static and give all "
                  "its callers in one command");
  else if (isa<VACopyInst>(I))
    B.CreateMemCpy(I.getOperand(0), Align(1), I.getOperand(1), Align(1),
                   isPointer(Kind) ? J.Types.ModuleLayout.getPointerSize()
                   : Kind == ListLayout::X86 ? 24
                                             : 32);
  return nullptr;
}

void lowerVariadics(Job &J) {
  SmallVector<CallInst *> Indirect;
  for (Function &F : J.M)
    for (Instruction &I : instructions(F)) {
      if (isa<VAStartInst, VACopyInst>(I) &&
          SourceABI(F).listLayout() == ListLayout::Unknown)
        J.Diags.error(
            &I, "the layout of va_list on the source's target is not known",
            "compile for x86-64 or AArch64, and leave that triple in the "
            "module");
      if (auto *Call = dyn_cast<CallInst>(&I);
          Call && Call->isIndirectCall() && Call->getFunctionType()->isVarArg())
        Indirect.push_back(Call);
    }
  for (CallInst *Call : Indirect)
    nameCallees(J, *Call);
  for (Function &F : make_early_inc_range(J.M))
    if (F.isVarArg() && !F.isDeclaration() && !F.use_empty() &&
        all_of(callsTo(F),
               [](CallInst *Call) { return Call->getCalledFunction(); }))
      takeBuffer(J, F);
  replaceInstructions(
      J,
      [](Instruction &I) {
        return isa<VAStartInst, VAEndInst, VACopyInst>(I) ||
               (isa<VAArgInst>(I) &&
                isPointer(SourceABI(*I.getFunction()).listLayout()));
      },
      [&](LimbBuilder &B, Instruction &I) {
        return lowerListOperation(J, B, I);
      });
}

} // namespace spirv_legalize
