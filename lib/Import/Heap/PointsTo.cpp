#include "Import/Heap/PointsTo.h"
#include "Import/RuntimeNames.h"
#include "Kernel/Builtins.h"
#include "Kernel/Device.h"
#include "Kernel/Legality.h"
#include "Kernel/Replace.h"
#include "Kernel/Storage.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/KnownBits.h"
#include <map>
#include <numeric>

using namespace llvm;

namespace spirv_legalize {

/// An object with more places than this gets one for all further offsets.
constexpr unsigned MaxPlaces = 128;
constexpr uint64_t AnySize = uint64_t(1) << 40;

/// A narrower value can only be a piece of an address that is being copied.
static bool carriesAddress(Type *Ty, const DataLayout &DL) {
  return Ty->isSized() && !Ty->isFPOrFPVectorTy() &&
         DL.getTypeSizeInBits(Ty->getScalarType()).getKnownMinValue() >=
             DL.getPointerSizeInBits();
}

/// A number that the index is a multiple of.
static uint64_t stepOf(Value *Index, const DataLayout &DL) {
  return uint64_t(1) << std::min(
             computeKnownBits(Index, DL).countMinTrailingZeros(), 8U);
}

unsigned PointsTo::indexOf(Place Wanted) {
  Object &In = Objects[Wanted.Object];
  bool HasFields = In.Origin && (In.Is != ReadOnly || !In.Fields.empty());
  if (int64_t Stride = int64_t(Wanted.Stride))
    Wanted.Offset = (Wanted.Offset % Stride + Stride) % Stride;
  if (auto Known = Indices.find({Wanted.Object, Wanted.Offset, Wanted.Stride});
      Known != Indices.end())
    return Known->second;
  if (Wanted.Stride != 1 && (!HasFields || In.Own.count() >= MaxPlaces))
    return indexOf({Wanted.Object, 0, 1});
  In.Own.set(Places.size());
  if (Wanted.Stride == 1)
    Wholes.set(Places.size());
  Places.push_back(Wanted);
  return Indices[{Wanted.Object, Wanted.Offset, Wanted.Stride}] =
             Places.size() - 1;
}

unsigned PointsTo::startOf(Value *Origin, Kind Is) {
  auto [Entry, IsNew] = Starts.try_emplace(Origin, Objects.size());
  unsigned Index = Entry->second;
  if (IsNew) {
    Objects.push_back({Is, Origin});
    if (auto *Variable = dyn_cast<GlobalVariable>(Origin);
        Variable && Variable->hasInitializer()) {
      // It may hold its own address, so it must have fields by then.
      if (Variable->getInitializer()->needsRelocation())
        Objects[Index].Fields.push_back({{Index, 0, 0}, 0, {}});
      initialize(Index, *Variable->getInitializer(), 0);
    }
  }
  return indexOf({Index, 0, 0});
}

void PointsTo::initialize(unsigned Index, Constant &Contents, int64_t Offset) {
  if (isa<ConstantData>(Contents))
    return;
  if (!Contents.getType()->isAggregateType())
    return store({Index, Offset, 0}, DL.getTypeStoreSize(Contents.getType()),
                 setOf(&Contents));
  for (Use &Member : Contents.operands())
    initialize(Index, *cast<Constant>(Member),
               Offset + int64_t(memberOffset(DL, Contents.getType(),
                                             Member.getOperandNo())));
}

PointsTo::Set &PointsTo::setOf(Value *V) {
  auto [Entry, IsNew] = Sets.try_emplace(V);
  Set &Own = Entry->second;
  if (!IsNew)
    return Own;
  if (auto *Variable = dyn_cast<GlobalVariable>(V)) {
    // All texts and tables of numbers are alike.
    if (Variable->isConstant() &&
        !(Variable->hasInitializer() &&
          Variable->getInitializer()->needsRelocation()))
      return Own = Texts;
    // C++'s library has the tables of its own classes.
    if (!Variable->hasInitializer())
      return Own = V->getName().starts_with("_ZT") ? Texts : Buffers;
    Own.set(startOf(V, Variable->isConstant()      ? ReadOnly
                       : Variable->isThreadLocal() ? Private
                                                   : Shared));
  } else if (isa<Function, AllocaInst>(V)) {
    Own.set(startOf(V, isa<Function>(V) ? ReadOnly : Private));
  } else if (isa<ConstantExpr, ConstantAggregate>(V)) {
    Own = resultOf(*cast<User>(V));
  }
  return Own;
}

/// A set that has all of an object drops its other places, which keeps it
/// small.
void PointsTo::add(Set &To, const Set &More) {
  Set New = More - To;
  if (New.empty())
    return;
  Set All = To | New;
  for (unsigned Whole : All &Wholes) {
    const Set &Parts = Objects[Places[Whole].Object].Own;
    if (All.intersectWithComplement(Parts))
      All.set(Whole);
  }
  Changed |= All != To;
  To = std::move(All);
}

PointsTo::Kinds PointsTo::kindsOf(const Set &Targets) const {
  Kinds All = 0;
  for (unsigned At : Targets)
    All |= 1 << Objects[Places[At].Object].Is;
  return All;
}

PointsTo::Kinds PointsTo::kindsOf(Value *V) { return kindsOf(setOf(V)); }

PointsTo::Kinds PointsTo::kindsIn(Value *Address, uint64_t Size) {
  return kindsOf(load(setOf(Address), Size, false));
}

PointsTo::Kinds PointsTo::kindsSharedAt(Value *Address) {
  Set InShared;
  for (unsigned At : setOf(Address))
    if (Objects[Places[At].Object].Is == Shared)
      InShared.set(At);
  return kindsOf(load(InShared, DL.getPointerSize(), true));
}

PointsTo::Set PointsTo::moved(const Set &From, int64_t Offset,
                              uint64_t Stride) {
  Set To;
  for (unsigned At : From) {
    Place Old = Places[At];
    To.set(indexOf({Old.Object, (Old.Offset + Offset) % int64_t(AnySize),
                    std::gcd(Old.Stride, Stride)}));
  }
  return To;
}

/// A buffer is known to lead only to buffers, so that its data does not seem to
/// point to all that has ever been copied there.
PointsTo::Set PointsTo::givenAway(const Set &Targets, bool ToBuffer) const {
  Set Result;
  for (unsigned At : Targets) {
    const Object &Target = Objects[Places[At].Object];
    if (Target.Is == Heap || Target.Is == OthersHeap)
      Result |= Others;
    else if (!ToBuffer || isa_and_nonnull<Function>(Target.Origin))
      Result.set(At);
  }
  return Result;
}

/// Lengths and text lie beside pointers, and cannot always be told from them.
/// If they seemed to lead to a buffer, soon all pointers would.
PointsTo::Set PointsTo::asData(Set Targets) const {
  if (Targets.intersectWithComplement(Buffers))
    Targets |= Numbers;
  return Targets;
}

template <typename Place>
static bool mayOverlap(Place A, uint64_t SizeOfA, Place B, uint64_t SizeOfB) {
  int64_t Distance = A.Offset - B.Offset,
          Period = int64_t(std::gcd(A.Stride, B.Stride));
  if (!Period)
    return Distance < int64_t(SizeOfB) && -Distance < int64_t(SizeOfA);
  Distance = (Distance % Period + Period) % Period;
  return Distance < int64_t(SizeOfB) || Period - Distance < int64_t(SizeOfA);
}

/// A pointer that the host has put into a buffer leads to a buffer.
PointsTo::Set PointsTo::load(const Set &Addresses, uint64_t Size,
                             bool AsPointer) {
  Set Loaded;
  ++Loads;
  for (unsigned At : Addresses) {
    if (Buffers.test(At) || Numbers.test(At))
      Loaded |= AsPointer && Buffers.test(At) ? Buffers : Numbers;
    for (Field &Next : Objects[Places[At].Object].Fields)
      if (Next.TakenBy != Loads &&
          mayOverlap(Places[At], Size, Next.At, Next.Size)) {
        Loaded |= Next.Holds;
        Next.TakenBy = Loads;
      }
  }
  return Loaded;
}

void PointsTo::store(Place At, uint64_t Size, const Set &Stored) {
  Object &In = Objects[At.Object];
  if (Stored.empty() || In.Is > ReadOnly)
    return;
  At = Places[indexOf(At)];
  auto Found = find_if(In.Fields, [&](const Field &Next) {
    return Next.At.Offset == At.Offset && Next.At.Stride == At.Stride;
  });
  Field &Own = Found == In.Fields.end()
                   ? In.Fields.emplace_back(Field{At, Size, {}})
                   : *Found;
  Changed |= Own.Size < Size;
  Own.Size = std::max(Own.Size, Size);
  add(Own.Holds, In.Is == Shared ? givenAway(Stored, !In.Origin) : Stored);
}

void PointsTo::store(const Set &Addresses, uint64_t Size, const Set &Stored) {
  for (unsigned At : Addresses)
    if (Objects[Places[At].Object].Is != ReadOnly)
      store(Places[At], Size, Stored);
}

void PointsTo::copy(const Set &To, const Set &From, uint64_t Size) {
  // What is copied, by its distance from the start and the stride of that.
  std::map<std::tuple<int64_t, uint64_t, uint64_t>, Set> Copied;
  for (unsigned At : From) {
    if (Buffers.test(At))
      Copied[{0, Size == AnySize, Size == AnySize ? 1 : Size}] |= Numbers;
    for (const Field &Next : Objects[Places[At].Object].Fields)
      if (mayOverlap(Places[At], Size, Next.At, Next.Size)) {
        int64_t Distance = Next.At.Offset - Places[At].Offset;
        auto Stride = int64_t(std::gcd(Next.At.Stride, Places[At].Stride));
        if (Stride)
          Distance = (Distance % Stride + Stride) % Stride;
        // A copy that ends before the next period has the field only once.
        if (Stride && Size <= uint64_t(Stride) &&
            Distance + int64_t(Next.Size) <= Stride)
          Stride = 0;
        Copied[{Distance, Stride, Next.Size}] |= Next.Holds;
      }
  }
  for (auto &[Where, Holds] : Copied) {
    auto [Distance, Stride, FieldSize] = Where;
    for (unsigned At : moved(To, Distance, Stride))
      if (Objects[Places[At].Object].Is != ReadOnly)
        store(Places[At], FieldSize,
              Places[At].Stride == 1 && Size == AnySize ? asData(Holds)
                                                        : Holds);
  }
}

/// Any other function may pass each argument, and what each points to, on to
/// its result and to the memory that it may write.
void PointsTo::visitDeclaration(CallBase &Call, Function &Callee) {
  auto Arg = [&](unsigned At) -> Set & {
    return setOf(Call.getArgOperand(At));
  };
  StringRef Name = Callee.getName();
  bool IsResized = Name == "legalizeReallocate" || Name == "realloc";
  if (IsResized || Name == "legalizeAllocate" ||
      (isAllocation(Callee) && Call.getType()->isPointerTy())) {
    Set Block;
    Block.set(startOf(&Call, Heap));
    add(setOf(&Call), Block);
    return copy(Block, IsResized ? Arg(0) : Set(), AnySize);
  }
  if (auto *Copy = dyn_cast<MemTransferInst>(&Call)) {
    auto *Size = dyn_cast<ConstantInt>(Copy->getLength());
    return copy(Arg(0), Arg(1),
                Size ? Size->getLimitedValue(AnySize) : AnySize);
  }
  if (intrinsicOf(Call) == Intrinsic::threadlocal_address)
    return add(setOf(&Call), Arg(0));
  if (isa<VAStartInst>(Call)) {
    Set Area;
    Area.set(startOf(&Call, Private));
    Area = moved(Area, 0, 1);
    store(Area, 1, Unnamed[Call.getFunction()]);
    return store(moved(Arg(0), 0, 1), 1, Area);
  }
  if (Name == "legalizeRelease" || isDeallocation(Callee) ||
      isa<MemSetInst>(Call) || asPrintfCall(Call) ||
      Call.isLifetimeStartOrEnd())
    return;
  // These compute sizes.
  if (isa<MinMaxIntrinsic, BinaryOpIntrinsic>(Call))
    return add(setOf(&Call), Numbers);
  Set Result, Stored = isForeign(Callee) ? Buffers : Set();
  for (Use &Next : Call.args()) {
    bool IsAddress = Next->getType()->isPtrOrPtrVectorTy();
    Result |= moved(setOf(Next), 0, 1);
    if (IsAddress && !Call.doesNotAccessMemory())
      Stored |= load(setOf(Next), AnySize, false);
    if (!IsAddress || Next.getOperandNo())
      Stored |= setOf(Next);
  }
  if (!Call.getType()->isPtrOrPtrVectorTy() && !Call.doesNotAccessMemory())
    Result.clear();
  Result |= Stored;
  if (carriesAddress(Call.getType(), DL))
    add(setOf(&Call), isCollective(Call) ? givenAway(Result, false) : Result);
  for (Use &Next : Call.args())
    if (Next->getType()->isPtrOrPtrVectorTy() && !Call.onlyReadsMemory() &&
        !Call.onlyReadsMemory(Next.getOperandNo()))
      store(moved(setOf(Next), 0, 1), 1, Stored);
}

SmallVector<Function *> PointsTo::targetsOf(CallBase &Call) {
  SmallVector<Function *> Targets;
  for (unsigned At : setOf(Call.getCalledOperand()))
    if (auto *Callee =
            dyn_cast_or_null<Function>(Objects[Places[At].Object].Origin);
        Callee && Callee->arg_size() <= Call.arg_size())
      Targets.push_back(Callee);
  return Targets;
}

void PointsTo::visitCall(CallBase &Call) {
  for (Function *Callee : targetsOf(Call)) {
    if (Callee->isDeclaration()) {
      visitDeclaration(Call, *Callee);
      continue;
    }
    Changed |= Reached.insert(Callee);
    for (auto [Parameter, Arg] : zip(Callee->args(), Call.args()))
      add(setOf(&Parameter), setOf(Arg));
    for (Use &Arg : drop_begin(Call.args(), Callee->arg_size()))
      add(Unnamed[Callee], Call.isByValArgument(Arg.getOperandNo())
                               ? load(setOf(Arg), AnySize, false)
                               : setOf(Arg));
    add(setOf(&Call), Returned[Callee]);
  }
}

/// For an operation that does not access memory.
PointsTo::Set PointsTo::resultOf(User &Operation) {
  Set Result;
  if (auto *Address = dyn_cast<GEPOperator>(&Operation)) {
    int64_t Offset = 0;
    uint64_t Stride = 0;
    for (auto Step = gep_type_begin(Address); Step != gep_type_end(Address);
         ++Step) {
      auto *Index = dyn_cast<ConstantInt>(Step.getOperand());
      uint64_t Size =
          DL.getTypeAllocSize(Step.getIndexedType()).getKnownMinValue();
      if (Index && Step.isStruct())
        Offset += int64_t(DL.getStructLayout(Step.getStructType())
                              ->getElementOffset(Index->getZExtValue()));
      else if (Index && Index->getValue().isSignedIntN(24))
        Offset += Index->getSExtValue() * int64_t(Size % AnySize);
      else
        Stride = std::gcd(Stride, Size * stepOf(Step.getOperand(), DL));
      if (isa<ConstantData>(Address->getPointerOperand()))
        Result |= moved(setOf(Step.getOperand()), 0, 1);
    }
    // A pointer that is fed its own results is one that a loop advances.
    for (unsigned At : setOf(Address->getPointerOperand())) {
      Place Old = Places[At];
      bool Advances = isa<Instruction>(Address) && setOf(Address).test(At);
      Result.set(
          indexOf({Old.Object, (Old.Offset + Offset) % int64_t(AnySize),
                   std::gcd(std::gcd(Old.Stride, Stride),
                            uint64_t(Advances ? std::abs(Offset) : 0))}));
    }
    return Result;
  }
  unsigned Opcode = Operator::getOpcode(&Operation);
  bool Computes = Instruction::isBinaryOp(Opcode);
  bool IsDistance = Opcode == Instruction::Sub &&
                    isa<PtrToIntOperator>(Operation.getOperand(0)) &&
                    isa<PtrToIntOperator>(Operation.getOperand(1));
  if (isa<CmpInst>(Operation) || IsDistance ||
      (Computes && !carriesAddress(Operation.getType(), DL)))
    return Result;
  for (Value *Operand : Operation.operand_values())
    if (!isa<ConstantData>(Operand))
      Result |= setOf(Operand);
  // A product or a quotient is a size or an index, and no longer an address.
  if (Computes && !Result.empty() && !Instruction::isBitwiseLogicOp(Opcode) &&
      Opcode != Instruction::Add && Opcode != Instruction::Sub)
    return Numbers;
  if (Opcode == Instruction::IntToPtr)
    Result |= Numbers;
  return Computes ? moved(Result, 0, 1) : Result;
}

void PointsTo::visit(Instruction &I) {
  if (auto *Call = dyn_cast<CallBase>(&I))
    return visitCall(*Call);
  if (isa<ReturnInst>(I) && I.getNumOperands())
    return add(Returned[I.getFunction()], setOf(I.getOperand(0)));
  if (isa<StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I)) {
    Value *Stored =
        I.getOperand(isa<StoreInst>(I) ? 0 : I.getNumOperands() - 1);
    store(setOf(I.getOperand(isa<StoreInst>(I))),
          DL.getTypeStoreSize(Stored->getType()).getKnownMinValue(),
          setOf(Stored));
  }
  if (!I.getType()->isSized() || I.getType()->isFPOrFPVectorTy() ||
      isa<AllocaInst>(I))
    return;
  if (isa<LoadInst>(I) && !holdsPointer(I.getType()))
    return add(setOf(&I),
               asData(load(setOf(I.getOperand(0)),
                           DL.getTypeStoreSize(I.getType()).getKnownMinValue(),
                           false)));
  add(setOf(&I), isa<LoadInst, AtomicRMWInst, AtomicCmpXchgInst>(I)
                     ? load(setOf(I.getOperand(0)),
                            DL.getTypeStoreSize(I.getType()).getKnownMinValue(),
                            I.getType()->isPtrOrPtrVectorTy())
                     : resultOf(I));
}

PointsTo::PointsTo(Module &M) : DL(M.getDataLayout()) {
  for (auto [Own, Is] : {std::pair(&Buffers, Shared),
                         {&Others, OthersHeap},
                         {&Numbers, Data},
                         {&Texts, ReadOnly}}) {
    Objects.push_back({Is, nullptr});
    Own->set(indexOf({unsigned(Objects.size() - 1), 0, 1}));
  }
  for (Function &Kernel : make_filter_range(M, isKernel)) {
    Reached.insert(&Kernel);
    for (Argument &Parameter : Kernel.args()) {
      if (!Parameter.hasByValAttr()) {
        setOf(&Parameter) =
            Parameter.getType()->isIntegerTy() ? Numbers : Buffers;
        continue;
      }
      setOf(&Parameter).set(startOf(&Parameter, Private));
      store(setOf(&Parameter),
            DL.getTypeStoreSize(Parameter.getParamByValType()), Buffers);
    }
  }
  do {
    Changed = false;
    for (size_t At = 0; At < Reached.size(); ++At)
      for (Instruction &I : instructions(*Reached[At]))
        visit(I);
  } while (Changed);
}

} // namespace spirv_legalize
