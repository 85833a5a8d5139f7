#include "Case.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace exhaust {

Case::Case(Operation Given) : Op(std::move(Given)) {
  for (Scalar Operand : Op.Operands)
    Sources.push_back({Operand.Bits});
}

Case Case::with(unsigned Index, Source Changed) const {
  Case Result = *this;
  Result.Sources[Index] = std::move(Changed);
  return Result;
}

Case Case::inLoop() const {
  Case Result = *this;
  Result.InLoop = true;
  return Result;
}

std::string Case::name() const {
  std::string Name = Op.Name;
  for (const Source &From : Sources)
    Name += From.Fixed ? "_0x" + toString(*From.Fixed, 16, false)
                       : (From.Signed ? "_s" : "_u") + utostr(From.Bits);
  return InLoop ? Name + "_loop" : Name;
}

static Value *read(IRBuilder<> &B, Value *Address, const Source &From,
                   Scalar Kind, unsigned LimbBits) {
  Type *Ty = typeOf(B.getContext(), Kind);
  if (From.Fixed)
    return B.getInt(*From.Fixed);
  if (Kind.Float)
    return B.CreateAlignedLoad(Ty, Address, Align(8));
  Value *Limbs = B.CreateAlignedLoad(B.getIntNTy(alignTo(From.Bits, LimbBits)),
                                     Address, Align(8));
  return B.CreateIntCast(B.CreateTrunc(Limbs, B.getIntNTy(From.Bits)), Ty,
                         From.Signed);
}

void Case::define(Module &M, unsigned LimbBits) const {
  IRBuilder<> B(M.getContext());
  auto *Signature = FunctionType::get(
      B.getVoidTy(), SmallVector<Type *>(4, B.getPtrTy()), false);
  Function *F =
      Function::Create(Signature, Function::ExternalLinkage, name(), M);
  F->setCallingConv(CallingConv::SPIR_FUNC);
  auto NewBlock = [&] { return BasicBlock::Create(M.getContext(), "", F); };
  B.SetInsertPoint(NewBlock());

  SmallVector<Value *> Operands(Sources.size());
  auto Read = [&](unsigned At) {
    Operands[At] =
        read(B, F->getArg(At + 1), Sources[At], Op.Operands[At], LimbBits);
  };
  auto Compute = [&] {
    Read(0);
    B.CreateAlignedStore(Op.Build(B, Operands), F->getArg(0), Align(8));
  };
  for (unsigned At = 1; At < Sources.size(); ++At)
    Read(At);
  if (InLoop) {
    BasicBlock *Body = NewBlock(), *Exit = NewBlock();
    B.CreateBr(Body);
    B.SetInsertPoint(Body);
    PHINode *First = B.CreatePHI(B.getInt1Ty(), 2);
    First->addIncoming(B.getTrue(), &F->getEntryBlock());
    First->addIncoming(B.getFalse(), Body);
    Compute();
    B.CreateCondBr(First, Body, Exit);
    B.SetInsertPoint(Exit);
  } else {
    Compute();
  }
  B.CreateRetVoid();
}

} // namespace exhaust
