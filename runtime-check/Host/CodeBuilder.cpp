#include "Host/CodeBuilder.h"

#include "llvm/IR/Module.h"

#include <cstring>

using namespace llvm;

namespace spirv_run {

static void dispatch(const Callback *Target, uint64_t *Frame) {
  SmallVector<APInt, 4> Args;
  const uint64_t *Next = Frame;
  for (unsigned Bits : Target->OperandBits) {
    Args.emplace_back(Bits, ArrayRef<uint64_t>(Next, APInt::getNumWords(Bits)));
    Next += APInt::getNumWords(Bits);
  }
  APInt Value = Target->Compute(Args).zextOrTrunc(Target->ResultBits);
  std::copy_n(Value.getRawData(), Value.getNumWords(), Frame);
}

static void *toPointer(const APInt &Address) {
  return reinterpret_cast<void *>(Address.getZExtValue());
}

static Widths widthsOf(ArrayRef<Value *> Values) {
  return Widths(map_range(Values, widthOf));
}

Function *CodeBuilder::declareFunction() {
  Function *F = Function::Create(
      FunctionType::get(getVoidTy(), {getPtrTy()}, false),
      Function::ExternalLinkage, "f" + Twine(Output.size()), Output);
  F->setDoesNotThrow();
  // A large frame must not jump over the stack's guard page.
  F->addFnAttr("probe-stack", "inline-asm");
  return F;
}

void CodeBuilder::beginFunction(Function *F) {
  SetInsertPoint(BasicBlock::Create(getContext(), "", F));
  Outgoing = CreateAlloca(getInt64Ty(), getInt64(1));
}

void CodeBuilder::reserveFrame(ArrayRef<unsigned> Bits) {
  uint64_t Words = 0;
  for (unsigned Width : Bits)
    Words += APInt::getNumWords(Width);
  if (cast<ConstantInt>(Outgoing->getArraySize())->getZExtValue() < Words)
    Outgoing->setOperand(0, getInt64(Words));
}

Leaves CodeBuilder::readFrame(Value *Frame, ArrayRef<unsigned> Bits) {
  Leaves Values;
  uint64_t Word = 0;
  for (unsigned Width : Bits) {
    Value *Slot = CreateConstGEP1_64(getInt64Ty(), Frame, Word);
    Values.push_back(
        resize(CreateAlignedLoad(getIntNTy(alignTo(Width, 64)), Slot, Align(8)),
               Width));
    Word += APInt::getNumWords(Width);
  }
  return Values;
}

void CodeBuilder::writeFrame(Value *Frame, ArrayRef<Value *> Values) {
  uint64_t Word = 0;
  for (Value *V : Values) {
    Value *Slot = CreateConstGEP1_64(getInt64Ty(), Frame, Word);
    CreateAlignedStore(resize(V, alignTo(widthOf(V), 64)), Slot, Align(8));
    Word += APInt::getNumWords(widthOf(V));
  }
}

Leaves CodeBuilder::call(Function *Callee, ArrayRef<Value *> Args,
                         ArrayRef<unsigned> ResultBits) {
  reserveFrame(widthsOf(Args));
  reserveFrame(ResultBits);
  writeFrame(Outgoing, Args);
  CreateCall(Callee, {Outgoing});
  return readFrame(Outgoing, ResultBits);
}

Value *CodeBuilder::compute(Operation Compute, ArrayRef<Value *> Args,
                            unsigned ResultBits) {
  Callbacks.push_back({std::move(Compute), widthsOf(Args), ResultBits});
  reserveFrame(Callbacks.back().OperandBits);
  reserveFrame(ResultBits);
  writeFrame(Outgoing, Args);
  CreateCall(
      FunctionType::get(getVoidTy(), {getInt64Ty(), getPtrTy()}, false),
      pointer(getInt64(reinterpret_cast<uint64_t>(dispatch))),
      {getInt64(reinterpret_cast<uint64_t>(&Callbacks.back())), Outgoing});
  return readFrame(Outgoing, ResultBits).front();
}

void CodeBuilder::perform(const std::function<void(Operands)> &Action,
                          ArrayRef<Value *> Args) {
  compute(
      [Action](Operands X) {
        Action(X);
        return APInt();
      },
      Args, 64);
}

Leaves CodeBuilder::zeros(ArrayRef<unsigned> Bits) {
  return Leaves(
      map_range(Bits, [&](unsigned Width) { return number(0, Width); }));
}

Value *CodeBuilder::join(ArrayRef<Value *> Lanes) {
  unsigned LaneBits = widthOf(Lanes.front()), Bits = LaneBits * Lanes.size();
  Value *Whole = resize(Lanes.front(), Bits);
  for (size_t I = 1; I < Lanes.size(); ++I)
    Whole = CreateOr(Whole, CreateShl(resize(Lanes[I], Bits), I * LaneBits));
  return Whole;
}

Leaves CodeBuilder::split(Value *Whole, unsigned LaneBits, unsigned Lanes) {
  Leaves Parts;
  for (uint64_t I = 0; I < Lanes; ++I)
    Parts.push_back(
        resize(I ? CreateLShr(Whole, I * LaneBits) : Whole, LaneBits));
  return Parts;
}

Value *CodeBuilder::pointer(Value *Address, uint64_t Offset) {
  Value *Wide = resize(Address, 64);
  return CreateIntToPtr(Offset ? CreateAdd(Wide, getInt64(Offset)) : Wide,
                        getPtrTy());
}

void CodeBuilder::checkAccess(Value *Address, ArrayRef<Field> Fields) {
  // That is the start of a variable on the stack.
  if (Fields.empty() || isa<PtrToIntInst>(Address))
    return;
  auto *Check = +[](Grid *Self, uint64_t At, uint64_t Size, const char *Where) {
    Self->checkAccess(At, Size, Where);
  };
  auto Word = [&](auto *Pointer) {
    return getInt64(reinterpret_cast<uint64_t>(Pointer));
  };
  const Field &Last = Fields.back();
  CreateCall(FunctionType::get(getVoidTy(),
                               SmallVector<Type *>(4, getInt64Ty()), false),
             pointer(Word(Check)),
             {Word(&Items), resize(Address, 64),
              getInt64(Last.Offset + divideCeil(Last.LaneBits * Last.Lanes, 8)),
              Word(Place)});
}

Leaves CodeBuilder::load(Value *Address, ArrayRef<Field> Fields) {
  checkAccess(Address, Fields);
  Leaves Values;
  for (const Field &F : Fields) {
    Type *Stored = getIntNTy(alignTo(F.LaneBits * F.Lanes, 8));
    Values.append(
        split(CreateAlignedLoad(Stored, pointer(Address, F.Offset), Align(1)),
              F.LaneBits, F.Lanes));
  }
  return Values;
}

void CodeBuilder::store(Value *Address, ArrayRef<Field> Fields,
                        ArrayRef<Value *> Values) {
  checkAccess(Address, Fields);
  for (const Field &F : Fields) {
    Value *Whole = join(Values.take_front(F.Lanes));
    CreateAlignedStore(resize(Whole, alignTo(widthOf(Whole), 8)),
                       pointer(Address, F.Offset), Align(1));
    Values = Values.drop_front(F.Lanes);
  }
}

Value *CodeBuilder::allocate(Value *Size, Align Alignment) {
  AllocaInst *Storage = CreateAlloca(getInt8Ty(), Size);
  Storage->setAlignment(Alignment);
  return CreatePtrToInt(Storage, getInt64Ty());
}

void CodeBuilder::copy(Value *To, Value *From, Value *Size) {
  perform(
      [&Items = Items, Place = Place](Operands X) {
        for (const APInt &Address : X.take_front(2))
          Items.checkAccess(Address.getZExtValue(), X[2].getLimitedValue(),
                            Place);
        if (!X[2].isZero())
          std::memmove(toPointer(X[0]), toPointer(X[1]),
                       X[2].getLimitedValue());
      },
      {To, From, Size});
}

void CodeBuilder::fill(Value *To, Value *Byte, Value *Size) {
  perform(
      [&Items = Items, Place = Place](Operands X) {
        Items.checkAccess(X[0].getZExtValue(), X[2].getLimitedValue(), Place);
        if (!X[2].isZero())
          std::memset(toPointer(X[0]), X[1].getZExtValue(),
                      X[2].getLimitedValue());
      },
      {To, Byte, Size});
}

} // namespace spirv_run
