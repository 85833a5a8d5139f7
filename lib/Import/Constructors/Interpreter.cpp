#include "Import/Constructors/Interpreter.h"
#include "Import/Constructors/Objects.h"
#include "Import/HostMath.h"
#include "Kernel/Builtins.h"
#include "Kernel/Device.h"
#include "Kernel/Intrinsics.h"
#include "Kernel/Replace.h"
#include "Support/Compat.h"
#include "Support/Functions.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/Support/Endian.h"
#include <cstring>

using namespace llvm;

namespace spirv_legalize {

constexpr uint64_t MaxInterpretedSteps = 10'000'000,
                   MaxInterpretedBytes = 64 << 20,
                   InterpretedStackBytes = 4 << 20;
constexpr unsigned MaxInterpretedDepth = 256;

namespace {

/// Each value is the integer of the bits that it would have in memory.
class Interpreter {
public:
  Interpreter(const DataLayout &DL, AccessRule Allows, bool IsSecondRun)
      : Memory(DL, IsSecondRun), DL(DL), Allows(Allows),
        Stack(Memory.add(InterpretedStackBytes, Align(4096))) {
    Stack.Lasts = false;
  }

  using Frame = DenseMap<const Value *, APInt>;
  Frame temporariesAfter(Instruction &First);
  APInt run(Instruction &First, Frame Values);

  ObjectMemory Memory;
  /// Once this is set, all values are meaningless, and the run ends.
  std::string Problem;

private:
  void stop(const Twine &Cause) {
    if (Problem.empty())
      Problem = Cause.str();
  }
  APInt stop(const Twine &Cause, Type *Ty) {
    return stop(Cause), number(Ty, 0);
  }
  unsigned widthOf(Type *Ty) const {
    return Ty->isSized() ? DL.getTypeSizeInBits(Ty).getFixedValue() : 0;
  }
  APInt number(Type *Ty, uint64_t N) const {
    return APInt(64, N).zextOrTrunc(widthOf(Ty));
  }
  uint64_t bitOffsetOf(Type *Ty, ArrayRef<unsigned> Indices) const;
  APInt valueOf(Value *V, Frame &Values);
  uint64_t wordOf(Value *V, Frame &Values) {
    return valueOf(V, Values).getLimitedValue();
  }
  void write(Constant &Contents, uint8_t *Bytes);
  uint8_t *access(uint64_t Address, uint64_t Size, bool Writes);
  void copy(uint64_t To, uint64_t From, uint64_t Size);
  uint64_t push(uint64_t Size, Align Alignment);
  uint64_t allocate(uint64_t Size, uint64_t Alignment);
  APInt fold(Instruction &I, Frame &Values);
  APInt callDeclaration(CallInst &Call, Function &Callee, Frame &Values);
  APInt call(CallInst &Call, Frame &Values);
  APInt execute(Instruction &I, Frame &Values);

  const DataLayout &DL;
  AccessRule Allows;
  MemoryObject &Stack;
  uint64_t StackUsed = 0, Steps = 0, BytesInUse = 0;
  unsigned Depth = 0;
};

} // namespace

static unsigned memberCountOf(Type *Ty) {
  return Ty->isStructTy()  ? Ty->getStructNumElements()
         : Ty->isArrayTy() ? Ty->getArrayNumElements()
                           : cast<FixedVectorType>(Ty)->getNumElements();
}

uint64_t Interpreter::bitOffsetOf(Type *Ty, ArrayRef<unsigned> Indices) const {
  uint64_t Offset = 0;
  for (unsigned At : Indices) {
    auto *Struct = dyn_cast<StructType>(Ty);
    Type *Member = Ty->getContainedType(Struct ? At : 0);
    Offset += Struct
                  ? DL.getStructLayout(Struct)
                        ->getElementOffsetInBits(At)
                        .getFixedValue()
                  : At * (Ty->isVectorTy() ? DL.getTypeSizeInBits(Member)
                                           : DL.getTypeAllocSizeInBits(Member))
                             .getFixedValue();
    Ty = Member;
  }
  return Offset;
}

APInt Interpreter::valueOf(Value *V, Frame &Values) {
  if (auto Known = Values.find(V); Known != Values.end())
    return Known->second;
  Type *Ty = V->getType();
  auto *C = dyn_cast<Constant>(V);
  if (!C)
    return stop("depends on a value that is known only at run time", Ty);
  if (isa<UndefValue>(C) || C->isNullValue())
    return number(Ty, 0);
  if (auto *Global = dyn_cast<GlobalValue>(C))
    return number(Ty, Memory.addressOf(*Global));
  if (auto *Expression = dyn_cast<ConstantExpr>(C)) {
    Instruction *I = Expression->getAsInstruction();
    APInt Result = execute(*I, Values);
    I->deleteValue();
    return Result;
  }
  if (Ty->isAggregateType() || isa<FixedVectorType>(Ty)) {
    APInt Bits = number(Ty, 0);
    for (unsigned At = 0; At < memberCountOf(Ty); ++At)
      Bits.insertBits(valueOf(C->getAggregateElement(At), Values),
                      bitOffsetOf(Ty, At));
    return Bits;
  }
  if (auto *Float = dyn_cast<ConstantFP>(C))
    return Float->getValueAPF().bitcastToAPInt();
  return isa<ConstantInt>(C) ? C->getUniqueInteger()
                             : stop("uses the address of a label", Ty);
}

void Interpreter::write(Constant &Contents, uint8_t *Bytes) {
  Type *Ty = Contents.getType();
  Frame None;
  if (isa<UndefValue>(Contents) || Contents.isNullValue())
    return;
  if (!Ty->isAggregateType())
    return StoreIntToMemory(valueOf(&Contents, None), Bytes,
                            DL.getTypeStoreSize(Ty));
  for (unsigned At = 0; At < memberCountOf(Ty); ++At)
    write(*Contents.getAggregateElement(At), Bytes + bitOffsetOf(Ty, At) / 8);
}

/// Null after a problem, and for a size of 0.
uint8_t *Interpreter::access(uint64_t Address, uint64_t Size, bool Writes) {
  MemoryObject *Object = Memory.find(Address);
  if (!Size)
    return nullptr;
  if (!Object || Size > Object->Start + Object->Size - Address)
    return stop("accesses memory outside any object"), nullptr;
  auto *Variable = cast_or_null<GlobalVariable>(Object->Global);
  if (Variable && (Object->Bytes.empty() || (Writes && !Object->IsWritten)) &&
      (!Variable->hasInitializer() || Variable->isExternallyInitialized() ||
       Variable->getAddressSpace() == LocalSpace ||
       (Variable->isConstant() ? Writes : !Allows(*Variable, Writes))))
    return stop((Writes ? "writes '" : "reads '") +
                demangle(Variable->getName().str()) + "'"),
           nullptr;
  if (Object->Bytes.empty()) {
    if ((BytesInUse += Object->Size) > MaxInterpretedBytes)
      return stop("needs more than " + Twine(MaxInterpretedBytes >> 20) +
                  " MiB"),
             nullptr;
    Object->Bytes.resize(Object->Size);
    if (Variable)
      write(*Variable->getInitializer(), Object->Bytes.data());
  }
  Object->IsWritten |= Writes;
  Steps += Size / 64;
  return &Object->Bytes[Address - Object->Start];
}

void Interpreter::copy(uint64_t To, uint64_t From, uint64_t Size) {
  if (uint8_t *Source = access(From, Size, false))
    if (uint8_t *Destination = access(To, Size, true))
      std::memmove(Destination, Source, Size);
}

/// The bytes are cleared, so that padding holds no part of an old pointer.
uint64_t Interpreter::push(uint64_t Size, Align Alignment) {
  uint64_t Address = alignTo(Stack.Start + StackUsed, Alignment);
  StackUsed = Address + Size - Stack.Start;
  if (StackUsed > Stack.Size || Size > Stack.Size)
    stop("needs more than " + Twine(Stack.Size >> 20) + " MiB of stack");
  else if (uint8_t *Bytes = access(Address, Size, true))
    std::memset(Bytes, 0, Size);
  return Address;
}

/// As with the device's allocator, the 8 bytes before the data have their size
/// and its own.
uint64_t Interpreter::allocate(uint64_t Size, uint64_t Alignment) {
  if (Size > MaxInterpretedBytes || Alignment > MaxInterpretedBytes ||
      !isPowerOf2_64(Alignment))
    return stop("needs more than " + Twine(MaxInterpretedBytes >> 20) + " MiB"),
           0;
  Alignment = std::max<uint64_t>(Alignment, 16);
  Size = alignTo(Size, 8);
  uint64_t Data =
      Memory.add(Alignment + Size, Align(Alignment)).Start + Alignment;
  if (uint8_t *Header = access(Data - 8, 4, true))
    support::endian::write32le(Header, Size + 8);
  return Data;
}

/// Leaves an operation on numbers to LLVM's constant folder.
APInt Interpreter::fold(Instruction &I, Frame &Values) {
  SmallVector<Constant *, 4> Operands;
  auto *Call = dyn_cast<CallInst>(&I);
  for (Value *Operand : Call ? Call->args() : I.operands()) {
    Type *Ty = Operand->getType();
    if (!Ty->isIntOrIntVectorTy() && !Ty->isFPOrFPVectorTy())
      return stop("has an instruction that cannot be evaluated, '" +
                      Twine(I.getOpcodeName()) + "'",
                  I.getType());
    Operands.push_back(ConstantFoldCastOperand(
        Instruction::BitCast,
        ConstantInt::get(I.getContext(), valueOf(Operand, Values)), Ty, DL));
  }
  Constant *Result = nullptr;
  Function *Callee = calleeOf(I);
  if (auto *Test = dyn_cast<CmpInst>(&I))
    Result = ConstantFoldCompareInstOperands(Test->getPredicate(), Operands[0],
                                             Operands[1], DL);
  else if (!Call)
    Result = ConstantFoldInstOperands(&I, Operands, DL);
  else if (Callee && Callee->isIntrinsic())
    Result = ConstantFoldCall(Call, Callee, Operands);
  if (Callee && !Result && isProvided(*Callee)) {
    StringRef Name =
        Callee->isIntrinsic() ? intrinsicNameOf(I) : displayName(*Callee);
    Name.consume_front("__spirv_ocl_");
    Result = computeOnHost(Name, Operands);
  }
  if (Result && Result->getType() == I.getType())
    return valueOf(Result, Values);
  return stop(Callee ? "calls '" + demangle(Callee->getName().str()) + "'"
                     : "has an instruction that cannot be evaluated, '" +
                           std::string(I.getOpcodeName()) + "'",
              I.getType());
}

APInt Interpreter::callDeclaration(CallInst &Call, Function &Callee,
                                   Frame &Values) {
  auto Arg = [&](unsigned At) {
    return At < Call.arg_size() ? wordOf(Call.getArgOperand(At), Values) : 0;
  };
  Type *Ty = Call.getType();
  StringRef Name = Callee.getName();
  Intrinsic::ID Id = Callee.getIntrinsicID();
  if (isa<MemTransferInst>(Call)) {
    copy(Arg(0), Arg(1), Arg(2));
  } else if (isa<MemSetInst>(Call)) {
    if (uint8_t *Bytes = access(Arg(0), Arg(2), true))
      std::memset(Bytes, int(Arg(1)), Arg(2));
  } else if (Id == Intrinsic::threadlocal_address) {
    return number(Ty, Arg(0));
  } else if (Name == "legalizeAllocate") {
    return number(Ty, allocate(Arg(0), Arg(1)));
  } else if (Name == "legalizeReallocate" || Name == "legalizeRelease") {
    uint64_t New =
        Ty->isVoidTy() || (Arg(0) && !Arg(1)) ? 0 : allocate(Arg(1), Arg(2));
    if (uint8_t *Header = Arg(0) ? access(Arg(0) - 8, 4, false) : nullptr) {
      copy(New, Arg(0),
           std::min<uint64_t>(support::endian::read32le(Header) - 8, Arg(1)));
      Memory.find(Arg(0))->Lasts = false;
    }
    return number(Ty, New);
  } else if (Name == "__cxa_guard_acquire" || Name == "__cxa_guard_release") {
    if (uint8_t *Guard = access(Arg(0), 1, true))
      return number(Ty, Ty->isVoidTy() ? *Guard = 1 : !*Guard);
  } else if (isTrap(Call)) {
    stop("fails");
  } else if (Id != Intrinsic::stacksave && Id != Intrinsic::stackrestore &&
             !(Id && cast<IntrinsicInst>(Call).isAssumeLikeIntrinsic() &&
               Ty->isVoidTy())) {
    return any_of(Call.args(),
                  [](Value *V) { return V->getType()->isPointerTy(); })
               ? stop("calls '" + demangle(Name.str()) + "'", Ty)
               : fold(Call, Values);
  }
  return number(Ty, 0);
}

APInt Interpreter::call(CallInst &Call, Frame &Values) {
  MemoryObject *Target =
      Call.isInlineAsm() ? nullptr
                         : Memory.find(wordOf(Call.getCalledOperand(), Values));
  auto *Callee = Target ? dyn_cast_or_null<Function>(Target->Global) : nullptr;
  if (!Callee || Callee->getFunctionType() != Call.getFunctionType())
    return stop("has inline assembly, or a call that fits no function",
                Call.getType());
  if (Callee->isDeclaration())
    return callDeclaration(Call, *Callee, Values);
  if (Depth == MaxInterpretedDepth)
    return stop("goes more than " + Twine(Depth) + " calls deep",
                Call.getType());
  uint64_t Before = StackUsed;
  Frame Inner;
  for (auto [Parameter, Arg] : zip(Callee->args(), Call.args())) {
    APInt Given = valueOf(Arg, Values);
    if (Type *Copied = Parameter.getParamByValType()) {
      uint64_t Size = DL.getTypeAllocSize(Copied),
               Own = push(Size, Parameter.getParamAlign().value_or(Align(16)));
      copy(Own, Given.getLimitedValue(), Size);
      Given = number(Arg->getType(), Own);
    }
    Inner[&Parameter] = Given;
  }
  ++Depth;
  APInt Result = run(Callee->front().front(), std::move(Inner));
  --Depth;
  StackUsed = Before;
  return Result;
}

APInt Interpreter::execute(Instruction &I, Frame &Values) {
  auto Operand = [&](unsigned At) { return valueOf(I.getOperand(At), Values); };
  auto Load = [&](Type *Ty) {
    APInt Bits(DL.getTypeStoreSizeInBits(Ty), 0);
    if (uint8_t *Bytes = access(wordOf(I.getOperand(0), Values),
                                Bits.getBitWidth() / 8, false))
      LoadIntFromMemory(Bits, Bytes, Bits.getBitWidth() / 8);
    return Bits.zextOrTrunc(widthOf(Ty));
  };
  auto Store = [&](const APInt &Bits, Value *Address) {
    unsigned Size = divideCeil(Bits.getBitWidth(), 8);
    if (uint8_t *Bytes = access(wordOf(Address, Values), Size, true))
      StoreIntToMemory(Bits, Bytes, Size);
  };
  Type *Ty = I.getType();
  if (auto *Call = dyn_cast<CallInst>(&I))
    return call(*Call, Values);
  if (isa<LoadInst>(I))
    return Load(Ty);
  if (isa<StoreInst>(I))
    return Store(Operand(0), I.getOperand(1)), APInt();
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I);
      Update && Update->getOperation() == AtomicRMWInst::Add) {
    APInt Old = Load(Ty);
    return Store(Old + Operand(1), I.getOperand(0)), Old;
  }
  if (auto *Variable = dyn_cast<AllocaInst>(&I))
    return number(Ty, push(SaturatingMultiply(
                               wordOf(Variable->getArraySize(), Values),
                               DL.getTypeAllocSize(Variable->getAllocatedType())
                                   .getFixedValue()),
                           Variable->getAlign()));
  if (auto *Member = dyn_cast<ExtractValueInst>(&I))
    return Operand(0).extractBits(
        widthOf(Ty),
        bitOffsetOf(I.getOperand(0)->getType(), Member->getIndices()));
  if (auto *Member = dyn_cast<InsertValueInst>(&I)) {
    APInt All = Operand(0);
    All.insertBits(Operand(1), bitOffsetOf(Ty, Member->getIndices()));
    return All;
  }
  if (isa<FreezeInst, BitCastInst>(I))
    return Operand(0);
  if (Ty->isVectorTy())
    return fold(I, Values);
  if (isa<PtrToIntInst, IntToPtrInst, AddrSpaceCastInst, ZExtInst, TruncInst>(
          I))
    return Operand(0).zextOrTrunc(widthOf(Ty));
  if (isa<SelectInst>(I))
    return Operand(Operand(0).isOne() ? 1 : 2);
  if (auto *Test = dyn_cast<ICmpInst>(&I))
    return APInt(
        1, ICmpInst::compare(Operand(0), Operand(1), Test->getPredicate()));
  if (isa<GetElementPtrInst>(I)) {
    uint64_t Address = wordOf(I.getOperand(0), Values);
    for (auto Step = gep_type_begin(I); Step != gep_type_end(I); ++Step) {
      uint64_t Index =
          valueOf(Step.getOperand(), Values).sextOrTrunc(64).getZExtValue();
      Address +=
          Step.isStruct()
              ? bitOffsetOf(Step.getStructType(), unsigned(Index)) / 8
              : Index *
                    DL.getTypeAllocSize(Step.getIndexedType()).getFixedValue();
    }
    return number(Ty, Address);
  }
  if (I.getOpcode() == Instruction::Add)
    return Operand(0) + Operand(1);
  // The two runs could give the same hash of an address by chance.
  if (Ty->isIntegerTy(64) &&
      is_contained({Instruction::Mul, Instruction::URem, Instruction::LShr},
                   I.getOpcode()) &&
      DL.getPointerSize() == 8 && Memory.find(Operand(0).getZExtValue()) &&
      !(I.getOpcode() == Instruction::URem && Operand(1).isPowerOf2()))
    return stop("computes with an address", Ty);
  return fold(I, Values);
}

/// The variables of First's function in which nothing is stored before First.
Interpreter::Frame Interpreter::temporariesAfter(Instruction &First) {
  DominatorTree Tree(*First.getFunction());
  Frame Values;
  for (Instruction &I : First.getFunction()->front()) {
    if (&I == &First)
      break;
    if (isa<AllocaInst>(I) &&
        all_of(I.uses(), [&](Use &U) { return Tree.dominates(&First, U); })) {
      APInt Address = execute(I, Values);
      Values[&I] = Address;
    }
  }
  return Values;
}

APInt Interpreter::run(Instruction &First, Frame Values) {
  Function &F = *First.getFunction();
  Value *Guard = !Depth && calleeOf(First) &&
                         calleeOf(First)->getName() == "__cxa_guard_acquire"
                     ? First.getOperand(0)
                     : nullptr;
  for (Instruction *I = &First; Problem.empty();) {
    if (++Steps > MaxInterpretedSteps)
      stop("takes more than " + Twine(MaxInterpretedSteps) + " steps");
    if (!I->isTerminator()) {
      APInt Result = execute(*I, Values);
      Values[I] = std::move(Result);
      if (Guard && calleeOf(*I) &&
          calleeOf(*I)->getName() == "__cxa_guard_release" &&
          I->getOperand(0) == Guard)
        break;
      I = I->getNextNode();
      continue;
    }
    if (isa<ReturnInst>(I) && !Guard)
      return I->getNumOperands() ? valueOf(I->getOperand(0), Values) : APInt();
    BasicBlock *Next = nullptr;
    if (auto *Switch = dyn_cast<SwitchInst>(I))
      Next = Switch
                 ->findCaseValue(ConstantInt::get(
                     F.getContext(), valueOf(Switch->getCondition(), Values)))
                 ->getCaseSuccessor();
    else if (compat::isBranch(*I))
      Next = I->getSuccessor(I->getNumSuccessors() == 2 &&
                             valueOf(I->getOperand(0), Values).isZero());
    else
      return stop("reaches '" + Twine(I->getOpcodeName()) + "'",
                  F.getReturnType());
    SmallVector<APInt> Incoming;
    for (PHINode &Phi : Next->phis())
      Incoming.push_back(
          valueOf(Phi.getIncomingValueForBlock(I->getParent()), Values));
    for (auto [Phi, Bits] : zip(Next->phis(), Incoming))
      Values[&Phi] = Bits;
    I = &*Next->getFirstInsertionPt();
  }
  return number(F.getReturnType(), 0);
}

std::string interpret(Instruction &First, AccessRule Allows) {
  Module &M = *First.getModule();
  Interpreter Runs[] = {{M.getDataLayout(), Allows, false},
                        {M.getDataLayout(), Allows, true}};
  for (Interpreter &Next : Runs) {
    (void)Next.run(First, Next.temporariesAfter(First));
    if (!Next.Problem.empty())
      return Next.Problem;
  }
  return Runs[0].Memory.commit(M, Runs[1].Memory) ? ""
                                                  : "computes with an address";
}

} // namespace spirv_legalize
