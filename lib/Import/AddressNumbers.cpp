#include "Import/AddressNumbers.h"
#include "Import/Steps.h"
#include "Kernel/Constants.h"
#include "Kernel/Device.h"
#include "Kernel/Replace.h"
#include "Support/Functions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

using namespace llvm;

namespace spirv_legalize {

namespace {

class Renumbering final : public ValueMapTypeRemapper,
                          public ValueMaterializer {
public:
  explicit Renumbering(const SpaceNumbers &Numbers) : Numbers(Numbers) {}

  void run(Module &M);
  Type *remapType(Type *Old) override;
  Value *materialize(Value *V) override;

private:
  unsigned numberOf(unsigned Space) const {
    auto Found = Numbers.find(Space);
    return Found == Numbers.end() ? Space : Found->second;
  }
  Constant *remap(Constant *C) {
    return MapValue(C, Replaced, RF_NoModuleLevelChanges, this, this);
  }
  GlobalValue *recreate(GlobalValue &Old);
  Function *recreate(Function &Old);
  void remapBody(Function &F);

  const SpaceNumbers &Numbers;
  DenseMap<Type *, Type *> Types;
  ValueToValueMapTy Replaced;
};

} // namespace

Type *Renumbering::remapType(Type *Old) {
  if (Old->isPointerTy())
    return PointerType::get(Old->getContext(),
                            numberOf(Old->getPointerAddressSpace()));
  if (Type *Known = Types.lookup(Old))
    return Known;
  SmallVector<Type *> Parts(
      map_range(Old->subtypes(), [&](Type *Part) { return remapType(Part); }));
  Type *New = Old;
  if (ArrayRef(Parts) == Old->subtypes())
    return Types[Old] = Old;
  if (auto *Struct = dyn_cast<StructType>(Old))
    New = StructType::get(Old->getContext(), Parts, Struct->isPacked());
  else if (auto *Signature = dyn_cast<FunctionType>(Old))
    New = FunctionType::get(Parts[0], ArrayRef(Parts).drop_front(),
                            Signature->isVarArg());
  else if (auto *Vector = dyn_cast<VectorType>(Old))
    New = VectorType::get(Parts[0], Vector);
  else if (Old->isArrayTy())
    New = ArrayType::get(Parts[0], Old->getArrayNumElements());
  return Types[Old] = New;
}

/// The two spaces of a cast may have become one.
Value *Renumbering::materialize(Value *V) {
  auto *Cast = dyn_cast<ConstantExpr>(V);
  if (!Cast || Cast->getOpcode() != Instruction::AddrSpaceCast)
    return nullptr;
  return ConstantExpr::getPointerBitCastOrAddrSpaceCast(
      remap(Cast->getOperand(0)), remapType(Cast->getType()));
}

Function *Renumbering::recreate(Function &Old) {
  Function *New =
      Function::Create(cast<FunctionType>(remapType(Old.getFunctionType())),
                       Old.getLinkage(), 0, "", Old.getParent());
  New->copyAttributesFrom(&Old);
  New->splice(New->end(), &Old);
  for (auto [Before, After] : zip_equal(Old.args(), New->args())) {
    Before.mutateType(After.getType());
    Before.replaceAllUsesWith(&After);
    After.takeName(&Before);
    for (Attribute Given : Old.getAttributes().getParamAttrs(After.getArgNo()))
      if (Given.isTypeAttribute())
        After.addAttr(Attribute::get(Old.getContext(), Given.getKindAsEnum(),
                                     remapType(Given.getValueAsType())));
  }
  return New;
}

GlobalValue *Renumbering::recreate(GlobalValue &Old) {
  Type *Ty = remapType(Old.getValueType());
  unsigned Space = numberOf(Old.getAddressSpace());
  if (auto *F = dyn_cast<Function>(&Old))
    return recreate(*F);
  if (auto *Alias = dyn_cast<GlobalAlias>(&Old)) {
    GlobalAlias *New =
        GlobalAlias::create(Ty, Space, Old.getLinkage(), "", Old.getParent());
    New->copyAttributesFrom(Alias);
    return New;
  }
  auto &Variable = cast<GlobalVariable>(Old);
  auto *New = new GlobalVariable(*Old.getParent(), Ty, Variable.isConstant(),
                                 Old.getLinkage(), nullptr, "", nullptr,
                                 Old.getThreadLocalMode(), Space);
  New->copyAttributesFrom(&Variable);
  return New;
}

void Renumbering::remapBody(Function &F) {
  if (F.hasPersonalityFn())
    F.setPersonalityFn(remap(F.getPersonalityFn()));
  for (Instruction &I : instructions(F))
    RemapInstruction(&I, Replaced,
                     RF_NoModuleLevelChanges | RF_IgnoreMissingLocals, this,
                     this);
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (auto *Call = dyn_cast<CallBase>(&I))
      if (auto *Callee = dyn_cast<Function>(
              Call->getCalledOperand()->stripPointerCastsAndAliases()))
        Call->setCalledOperand(Callee);
    if (isa<AddrSpaceCastInst>(I) &&
        I.getType() == I.getOperand(0)->getType()) {
      I.replaceAllUsesWith(I.getOperand(0));
      I.eraseFromParent();
    }
  }
}

void Renumbering::run(Module &M) {
  SmallVector<std::pair<GlobalValue *, GlobalValue *>> Symbols;
  for (GlobalValue *Old : to_vector(make_pointer_range(M.global_values()))) {
    if (isa<GlobalIFunc>(Old))
      continue;
    GlobalValue *New = recreate(*Old);
    // `takeName` would not make an intrinsic of it.
    std::string Name = Old->getName().str();
    Old->setName("");
    New->setName(Name);
    if (auto *Object = dyn_cast<GlobalObject>(Old)) {
      cast<GlobalObject>(New)->copyMetadata(Object, 0);
      cast<GlobalObject>(New)->setComdat(Object->getComdat());
    }
    Replaced[Old] = ConstantExpr::getPointerBitCastOrAddrSpaceCast(
        New, remapType(Old->getType()));
    Symbols.push_back({Old, New});
  }
  // The bodies look through the aliases.
  for (auto [Old, New] : Symbols)
    if (auto *Alias = dyn_cast<GlobalAlias>(Old))
      cast<GlobalAlias>(New)->setAliasee(remap(Alias->getAliasee()));
    else if (auto *Variable = dyn_cast<GlobalVariable>(Old);
             Variable && Variable->hasInitializer())
      cast<GlobalVariable>(New)->setInitializer(
          remap(Variable->getInitializer()));
  for (GlobalValue *New : make_second_range(Symbols))
    if (auto *F = dyn_cast<Function>(New))
      remapBody(*F);
  Replaced.clear();
  for (auto [Old, New] : Symbols) {
    // Only metadata, and the other old symbols, still name it.
    Old->replaceAllUsesWith(
        ConstantExpr::getPointerBitCastOrAddrSpaceCast(New, Old->getType()));
    Old->eraseFromParent();
  }
  for (GlobalValue &Symbol : M.global_values())
    Symbol.removeDeadConstantUsers();
  for (Function &F : make_early_inc_range(M))
    if (std::optional<Function *> Renamed =
            Intrinsic::remangleIntrinsicFunction(&F)) {
      F.replaceAllUsesWith(*Renamed);
      F.eraseFromParent();
    }
}

static bool holdsNarrowPointer(Type *Ty, const DataLayout &DL,
                               DenseSet<Type *> &Seen) {
  if (Ty->isPointerTy())
    return DL.getPointerTypeSize(Ty) != DL.getPointerSize();
  return Seen.insert(Ty).second && any_of(Ty->subtypes(), [&](Type *Part) {
           return holdsNarrowPointer(Part, DL, Seen);
         });
}

/// The type whose bytes an operation reads, writes or counts, if any.
static Type *typeAsBytes(const Value &V) {
  if (const auto *Address = dyn_cast<GEPOperator>(&V))
    return Address->getSourceElementType();
  if (const auto *Variable = dyn_cast<AllocaInst>(&V))
    return Variable->getAllocatedType();
  if (const auto *Variable = dyn_cast<GlobalVariable>(&V))
    return Variable->getValueType();
  if (isa<StoreInst, PtrToIntOperator>(V))
    return cast<User>(V).getOperand(0)->getType();
  return isa<LoadInst, AtomicRMWInst, AtomicCmpXchgInst>(V) ||
                 Operator::getOpcode(&V) == Instruction::IntToPtr
             ? V.getType()
             : nullptr;
}

static const Value *findVisibleNarrowPointer(Module &M) {
  DenseSet<Type *> Seen;
  auto Shows = [&](const Value *V) {
    Type *Ty = typeAsBytes(*V);
    return Ty && holdsNarrowPointer(Ty, M.getDataLayout(), Seen);
  };
  auto ShowsInConstant = [&](const Value *V) {
    return isa<Constant>(V) && containsConstant(cast<Constant>(V), Shows);
  };
  for (GlobalVariable &Variable : M.globals())
    if (Shows(&Variable) || any_of(Variable.operand_values(), ShowsInConstant))
      return &Variable;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (Shows(&I) || any_of(I.operand_values(), ShowsInConstant))
        return &I;
  return nullptr;
}

/// The offset of a narrow pointer wraps at that pointer's width.
static void computeNarrowOffsets(Function &F) {
  const DataLayout &DL = F.getParent()->getDataLayout();
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Address = dyn_cast<GetElementPtrInst>(&I);
        Address && !Address->isInBounds() &&
        DL.getIndexTypeSizeInBits(I.getType()) < DL.getPointerSizeInBits()) {
      IRBuilder<> B(&I);
      I.replaceAllUsesWith(B.CreateGEP(B.getInt8Ty(),
                                       Address->getPointerOperand(),
                                       emitGEPOffset(&B, DL, Address)));
      I.eraseFromParent();
    }
}

bool renumberAddressSpaces(Module &M, const SpaceNumbers &Numbers,
                           Diagnostics &Diags) {
  if (const Value *At = findVisibleNarrowPointer(M)) {
    Diags.error(At,
                "a pointer that is narrower than the device's is kept in "
                "memory or in an integer",
                "compile with optimization, or for spirv64");
    return false;
  }
  for_each(M, computeNarrowOffsets);
  SmallVector<StringRef> Parts(split(M.getDataLayoutStr(), '-'));
  erase_if(Parts, [](StringRef Part) {
    return Part.starts_with("A") || Part.starts_with("P") ||
           Part.starts_with("G") || Part.starts_with("ni") ||
           (Part.starts_with("p") && !Part.starts_with("p:") &&
            !Part.starts_with("p0:"));
  });
  M.setDataLayout(join(Parts, "-"));
  Renumbering(Numbers).run(M);
  return true;
}

/// A stack in the generic address space, as AdaptiveCpp has it, becomes private
/// variables and casts.
static void moveGenericStack(Job &J) {
  auto IsGenericVariable = [](Instruction &I) {
    return isa<AllocaInst>(I) && isGeneric(&I);
  };
  replaceInstructions(J, IsGenericVariable, [](LimbBuilder &B, Instruction &I) {
    auto &Old = cast<AllocaInst>(I);
    AllocaInst *New = B.CreateAlloca(Old.getAllocatedType(), PrivateSpace,
                                     Old.getArraySize());
    New->setAlignment(Old.getAlign());
    eraseLifetimeMarkers(Old);
    return B.CreateAddrSpaceCast(New, Old.getType());
  });
}

void useOpenCLAddressSpaces(Job &J) {
  SpaceNumbers Numbers = J.Target.AddressSpaces;
  unsigned Stack = J.M.getDataLayout().getAllocaAddrSpace();
  if (Stack > GenericSpace)
    Numbers.try_emplace(Stack, PrivateSpace);
  if (!Numbers.empty() || Stack == GenericSpace || any_of(J.M, [](Function &F) {
        return F.getAddressSpace() && hasRegion(&F);
      })) {
    J.markRewritten("numbers of address spaces",
                    PointerType::get(J.M.getContext(), Stack));
    renumberAddressSpaces(J.M, Numbers, J.Diags);
  }
  moveGenericStack(J);
}

} // namespace spirv_legalize
