#include "Memory/Regions.h"
#include "Kernel/BuiltinCalls.h"
#include "Kernel/Device.h"
#include "Kernel/FlatPointers.h"
#include "Kernel/Marks.h"
#include "Memory/AddressSlots.h"
#include "Memory/SpaceQueries.h"
#include "Memory/Windows.h"
#include "Support/Functions.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace spirv_legalize {

/// Further callers of a function share one that takes generic pointers.
constexpr size_t MaxVariants = 24;
/// The bits of an address that no cast changes.
constexpr uint64_t AlignmentMask = 127;

Region Regions::join(Region A, Region B) const {
  auto [Low, High] = std::minmax(A, B);
  bool Fits = Low == High || Low == Region::None ||
              (Low == Region::ReadOnly &&
               ((High == Region::Global && !HasConstantWindow) ||
                High == Region::Constant));
  return Fits ? High : Region::Generic;
}

bool mayMove(const Job &J, const GlobalVariable &Variable) {
  if (Variable.getAddressSpace() == ConstantSpace)
    return J.M.getNamedMetadata(GlobalConstantsMark);
  return isMisplaced(&Variable) ||
         (Variable.getAddressSpace() == GlobalSpace && Variable.isConstant() &&
          Variable.hasInitializer() &&
          J.Target.suffers(Fault::GlobalVariables));
}

static bool mayBeCalledFromOutside(const Function &F) {
  return !F.hasLocalLinkage() || isKernel(F) || F.hasAddressTaken();
}

/// A program that needs no other module keeps no form for one.
static bool isWholeProgram(const Module &M) {
  return any_of(M, isKernel) && all_of(M, [](const Function &F) {
           return F.use_empty() || isProvided(F);
         });
}

Region Regions::declared(Type *Ty) const {
  static constexpr Region BySpace[] = {Region::Private, Region::Global,
                                       Region::Constant, Region::Local,
                                       Region::Generic};
  return BySpace[Ty->getPointerAddressSpace()];
}

Region Regions::inMemory(Type *Ty) const {
  Region Own = declared(Ty);
  if (Own == Region::Constant && ConstantsAreGlobal)
    return Region::Global;
  return Own == Region::Private ? Stored : Own;
}

Region Regions::ofVariable(GlobalVariable &Variable) const {
  if (!mayMove(J, Variable))
    return declared(Variable.getType());
  // Modules must agree on where a shared variable is.
  return Variable.isConstant() && Variable.hasInitializer() &&
                 !Variable.isExternallyInitialized() &&
                 (Variable.isDiscardableIfUnused() || IsWhole)
             ? Region::ReadOnly
             : Region::Global;
}

Region Regions::in(const Variant &Self, Value *V) const {
  if (isa<Instruction, Argument>(V))
    return Self.Known.lookup(V);
  if (auto *Variable = dyn_cast<GlobalVariable>(V))
    return ofVariable(*Variable);
  return isa<ConstantData>(V) ? Region::None : declared(V->getType());
}

Region Regions::inferCall(Variant &Self, CallInst &Call) {
  Function *Callee = Call.getCalledFunction();
  if (Call.getIntrinsicID() == Intrinsic::ptr_annotation && hasRegion(&Call))
    return in(Self, Call.getArgOperand(0));
  if (!Callee || Callee->isDeclaration())
    return hasRegion(&Call) ? declared(Call.getType()) : Region::None;
  Arguments Args;
  for (auto [Arg, Parameter] : zip(Call.args(), Callee->args())) {
    Region Given = hasRegion(Arg) ? in(Self, Arg) : Region::None;
    Args.push_back(hasRegion(Arg) && Parameter.hasByValAttr()
                       ? declared(Arg->getType())
                       : Given);
  }
  Variant *Target = &variantOf(*Callee, Args);
  Self.Callees[&Call] = Target;
  return Target->Result;
}

Region Regions::infer(Variant &Self, Instruction &I) {
  if (auto *Call = dyn_cast<CallInst>(&I))
    return inferCall(Self, *Call);
  if (isa<ReturnInst>(I) && I.getNumOperands() && hasRegion(I.getOperand(0)))
    Self.Result = join(Self.Result, in(Self, I.getOperand(0)));
  if (!hasRegion(&I))
    return Region::None;
  if (isa<AllocaInst>(I))
    return Region::Private;
  if (isa<IntToPtrInst>(I) && isa<ConstantInt>(I.getOperand(0)))
    return Region::None;
  if (!isa<GetElementPtrInst, PHINode, SelectInst, FreezeInst, BitCastInst,
           AddrSpaceCastInst>(I))
    return inMemory(I.getType());
  Region Own = declared(I.getType()), Sources = Region::None;
  for (Value *Operand : I.operands())
    if (Operand->getType()->isPointerTy())
      Sources = join(Sources, hasRegion(Operand) ? in(Self, Operand) : Own);
  if (!isa<AddrSpaceCastInst>(I) || Sources == Region::None)
    return Sources;
  if (Own == Region::Generic)
    return J.Target.narrowsGenericPointers() || IsFlat || HasQueries ? Sources
                                                                     : Own;
  if (Own == Region::Private)
    return Sources;
  Own = inMemory(I.getType());
  return Sources == Region::ReadOnly && join(Sources, Own) == Own ? Sources
                                                                  : Own;
}

static bool takesAlignmentBits(User *By) {
  if (isa<TruncInst>(By))
    return By->getType()->isIntegerTy(1) ||
           all_of(By->users(), takesAlignmentBits);
  auto *Mask = isa<BinaryOperator>(By) &&
                       cast<Instruction>(By)->getOpcode() == Instruction::And
                   ? dyn_cast<ConstantInt>(By->getOperand(1))
                   : nullptr;
  return Mask && Mask->getValue().ule(AlignmentMask);
}

/// Addresses that are only subtracted from each other, or compared, stand or
/// fall together.
void Regions::findRelative(Variant &Self) const {
  DenseSet<Value *> Seen;
  for (Instruction &First : instructions(*Self.Body)) {
    if (!isa<PtrToIntInst>(First) || !hasRegion(First.getOperand(0)) ||
        !Seen.insert(&First).second)
      continue;
    SmallVector<Instruction *> Group{&First};
    bool IsRelative = true;
    for (size_t At = 0; At < Group.size(); ++At)
      for (Use &U : Group[At]->uses()) {
        auto *By = cast<Instruction>(U.getUser());
        auto *Other =
            isa<ICmpInst>(By) || By->getOpcode() == Instruction::Sub
                ? dyn_cast<PtrToIntInst>(By->getOperand(!U.getOperandNo()))
                : nullptr;
        if (!Other || !hasRegion(Other->getOperand(0))) {
          IsRelative &= takesAlignmentBits(By);
          continue;
        }
        IsRelative &=
            in(Self, Other->getOperand(0)) == in(Self, First.getOperand(0));
        if (Seen.insert(Other).second)
          Group.push_back(Other);
      }
    if (IsRelative)
      Self.Relative.insert(Group.begin(), Group.end());
  }
}

Regions::Arguments Regions::fromOutside(Function &F) const {
  Arguments Args;
  for (Argument &Parameter : F.args()) {
    Region Own =
        hasRegion(&Parameter) ? declared(Parameter.getType()) : Region::None;
    Args.push_back(Own == Region::Constant && isKernel(F)
                       ? inMemory(Parameter.getType())
                       : Own);
  }
  return Args;
}

Regions::Variant &Regions::variantOf(Function &F, Arguments Args) {
  auto Widest = [&](Type *Ty) {
    return declared(Ty) == Region::Private && IsFlat ? Region::Generic
                                                     : inMemory(Ty);
  };
  auto Find = [&]() -> Variant * {
    for (auto &[Key, Existing] : Variants[&F])
      if (Key == Args)
        return Existing;
    return nullptr;
  };
  if (!Find() && Variants[&F].size() >= MaxVariants && Args != fromOutside(F))
    for (auto [Given, Parameter] : zip(Args, F.args()))
      if (hasRegion(&Parameter) && !Parameter.hasByValAttr() &&
          Given != Region::Constant)
        Given = Widest(Parameter.getType());
  if (Variant *Existing = Find())
    return *Existing;

  Variant &Self = Storage.emplace_back();
  Variants[&F].push_back({Args, &Self});
  Self.Body = &F;
  for (auto [Given, Parameter] : zip(Args, F.args()))
    Self.Known[&Parameter] = Given;
  Type *Result = F.getReturnType();
  if (Result->isPointerTy() &&
      Result->getPointerAddressSpace() <= GenericSpace) {
    if (Recursive.contains(&F))
      Self.Result = Widest(Result);
    else if (mayBeCalledFromOutside(F) && Args == fromOutside(F) &&
             Result->getPointerAddressSpace() != PrivateSpace)
      Self.Result = declared(Result);
  }
  ReversePostOrderTraversal<Function *> Order(&F);
  for (bool Grew = true; std::exchange(Grew, false);)
    for (BasicBlock *Block : Order)
      for (Instruction &I : *Block)
        if (Region Found = infer(Self, I); Found != Region::None) {
          Region &Old = Self.Known[&I];
          Found = isa<AddrSpaceCastInst>(I) ? Found : join(Old, Found);
          Grew |= std::exchange(Old, Found) != Found;
        }
  findRelative(Self);
  return Self;
}

void Regions::analyze() {
  Variants.clear();
  Reached.clear();
  Storage.clear();
  for (Function &F : J.M)
    if (!F.isDeclaration() && mayBeCalledFromOutside(F))
      Reached.insert(&variantOf(F, fromOutside(F)));
  for (size_t At = 0; At < Reached.size(); ++At)
    for (Variant *Callee : make_second_range(Reached[At]->Callees))
      Reached.insert(Callee);
}

/// Whether a pointer of address space 0 that leads outside the stack goes into
/// memory or a number, or one comes from memory that others fill.
bool Regions::storesFlatPointers() const {
  for (GlobalVariable &Variable : J.M.globals())
    if (!Variable.getName().starts_with("llvm.") && Variable.hasInitializer() &&
        holdsAddress(Variable.getInitializer()))
      return true;
  for (Variant *Self : Reached)
    for (Instruction &I : instructions(*Self->Body)) {
      if (!isa<StoreInst, PtrToIntInst, LoadInst>(I) ||
          Self->Relative.contains(&I))
        continue;
      Value *Moved = isa<LoadInst>(I) ? &I : I.getOperand(0);
      if (hasRegion(Moved) && declared(Moved->getType()) == Region::Private &&
          hasRegion(I.getOperand(0)) &&
          join(in(*Self, I.getOperand(0)), Region::Private) != Region::Private)
        return true;
    }
  return false;
}

void Regions::specialize() {
  for (Variant *Self : Reached) {
    if (Chosen.try_emplace(Self->Body, Self).second)
      continue;
    J.markRewritten("copy for address spaces", Self->Body->getReturnType());
    ValueToValueMapTy Copies;
    Variant Copy;
    Copy.Body = CloneFunction(Self->Body, Copies);
    makeInternal(*Copy.Body);
    J.markChanged(*Copy.Body);
    Copy.Result = Self->Result;
    for (auto [V, Found] : Self->Known)
      Copy.Known[Copies[V]] = Found;
    for (Value *V : Self->Relative)
      Copy.Relative.insert(Copies[V]);
    for (auto [Call, Callee] : Self->Callees)
      Copy.Callees[cast<CallInst>(Copies[Call])] = Callee;
    *Self = std::move(Copy);
    Chosen[Self->Body] = Self;
  }
  for (Variant *Self : Reached)
    for (auto [Call, Callee] : Self->Callees)
      Call->setCalledFunction(Callee->Body);
}

Regions::Regions(Job &J)
    : HasConstantWindow(usesConstantWindow(J)), J(J),
      HasWindows(usesWindows(J)), IsFlat(isFlat(J.M)),
      IsWhole(isWholeProgram(J.M)),
      HasQueries(!functionsReaching(J.M, isSpaceQuery).empty()),
      ConstantsAreGlobal(J.M.getNamedMetadata(GlobalConstantsMark)),
      Stored(hasFlatPointers(J.M) ? Region::Generic : Region::Private),
      Recursive(recursiveFunctions(J.M)) {
  analyze();
  if (IsFlat && Stored == Region::Private && storesFlatPointers()) {
    Stored = Region::Generic;
    analyze();
  }
  specialize();
}

Region Regions::of(Value *V) const {
  if (auto *F = dyn_cast<Function>(V))
    return Chosen.lookup(F)->Result;
  if (auto *Variable = dyn_cast<GlobalVariable>(V))
    return ofVariable(*Variable);
  return Chosen
      .lookup(isa<Argument>(V) ? cast<Argument>(V)->getParent()
                               : cast<Instruction>(V)->getFunction())
      ->Known.lookup(V);
}

Region Regions::operandOf(Use &U) const {
  return in(*Chosen.lookup(cast<Instruction>(U.getUser())->getFunction()), U);
}

/// For an operand through which memory is read or written.
static Region asAddress(Region Own, Region IfNone, bool Writes) {
  if (Own == Region::ReadOnly && Writes)
    return Region::Global;
  return Own == Region::None ? IfNone : Own;
}

Region Regions::wantedByCall(const Variant &Self, Use &U) const {
  auto &Call = cast<CallInst>(*U.getUser());
  Region Own = in(Self, U), Declared = declared(U->getType());
  if (Call.isCallee(&U))
    return Declared;
  if (Call.getIntrinsicID() == Intrinsic::ptr_annotation && !U.getOperandNo())
    return in(Self, &Call);
  if (isSpaceQuery(Call))
    return asAddress(Own, Declared, /*Writes=*/true);
  if (isa<MemIntrinsic>(Call))
    return asAddress(Own, Declared, U.getOperandNo() == 0);
  if (Call.isLifetimeStartOrEnd() || asPrintfCall(Call) ||
      (Call.isByValArgument(U.getOperandNo()) && Declared == Region::Private))
    return asAddress(Own, Declared, false);
  if (Variant *Callee = Self.Callees.lookup(&Call))
    return Callee->Known.lookup(Callee->Body->getArg(U.getOperandNo()));
  if (Declared != Region::Private && takesAnySpace(Call) &&
      (Own != Region::Private ||
       describeCall(Call).Kind != BuiltinKind::Atomic))
    return asAddress(
        Own, Declared,
        !calls<Builtin::VLoadHalf, Builtin::VLoadAlignedHalf>(Call));
  return Declared;
}

Region Regions::wantedBy(Use &U) const {
  auto &I = cast<Instruction>(*U.getUser());
  const Variant &Self = *Chosen.lookup(I.getFunction());
  Region Own = in(Self, U);
  if (isa<CallInst>(I))
    return wantedByCall(Self, U);
  if (isa<ReturnInst>(I))
    return Self.Result;
  if (isa<ICmpInst>(I))
    return join(in(Self, I.getOperand(0)), in(Self, I.getOperand(1)));
  if (isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I) &&
      U.getOperandNo() == isa<StoreInst>(I)) {
    // An address that the program spells out as a number lies in no window.
    Region OfNumber = inMemory(U->getType());
    if (OfNumber == Region::Generic && HasWindows)
      OfNumber = Region::Global;
    return asAddress(Own, OfNumber, !isa<LoadInst>(I));
  }
  if (isa<PtrToIntInst>(I) &&
      (Own == Region::None || Self.Relative.contains(&I)))
    return Own;
  if (isa<AddrSpaceCastInst>(I) && !hasRegion(&I))
    return declared(U->getType());
  return hasRegion(&I) && !isa<AtomicRMWInst>(I) ? in(Self, &I)
                                                 : inMemory(U->getType());
}

} // namespace spirv_legalize
