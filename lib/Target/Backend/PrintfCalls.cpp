// Back end 22 looks up the type of each printf's format among the registers of
// the module's last function, and so asks for an extension that the format does
// not need. All calls move into one function, which comes last:
//
//   call i32 @printf(ptr addrspace(2) @format, i64 %x)
//
// becomes
//
//   call i32 @legalize.printf({ i32 } { i32 0 }, i64 %x)
//
// whose case 0 prints @format. The back end appends its own functions to the
// module, and after them those that take an aggregate; hence the struct.

#include "Kernel/Builtins.h"
#include "Kernel/Leaves.h"
#include "Kernel/Marks.h"
#include "Support/Functions.h"
#include "Target/Steps.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Local.h"
#include <map>

using namespace llvm;

namespace spirv_legalize {

constexpr StringLiteral PrinterName = "legalize.printf";

/// A type that no signature may have is put together from pieces at the call.
static void gatherFromPieces(const Legality &Types, CallInst &Call) {
  LeafLayout Layout(Types);
  LimbBuilder B(&Call);
  for (Use &Arg : Call.args()) {
    Type *Ty = Arg->getType();
    if (isa<Constant>(Arg))
      continue;
    if (isByteTriple(Ty))
      Arg = narrowToLeaf(B, widenByteTriple(B, Arg), Ty);
    else if (!Types.isLegal(Ty) && !isa<BitCastInst, InsertElementInst>(Arg))
      Arg = Layout.join(B, Ty, Layout.split(B, Arg));
  }
}

/// Constants are left out, as a driver wants to see each string at the call.
static void addPieces(const Legality &Types, Value *V,
                      SetVector<Value *> &Pieces) {
  if (isa<Constant>(V))
    return;
  if (!Types.needsCarrier(V->getType(), false)) {
    Pieces.insert(V);
    return;
  }
  for (Value *Operand : cast<User>(V)->operands())
    addPieces(Types, Operand, Pieces);
}

static Value *rebuild(IRBuilder<> &B, Value *V,
                      const DenseMap<Value *, Value *> &Parameters) {
  if (isa<Constant>(V) || Parameters.contains(V))
    return isa<Constant>(V) ? V : Parameters.lookup(V);
  Instruction *Copy = cast<Instruction>(V)->clone();
  for (Use &Operand : Copy->operands())
    Operand = rebuild(B, Operand, Parameters);
  Copy->setDebugLoc({});
  return B.Insert(Copy);
}

/// For each value that is passed, its parameter. Calls share parameters of the
/// same type, and Params grows as needed.
static MapVector<Value *, unsigned>
assignParameters(const Legality &Types, CallInst &Call,
                 SmallVectorImpl<Type *> &Params) {
  SetVector<Value *> Pieces;
  for (Value *Arg : Call.args())
    addPieces(Types, Arg, Pieces);
  MapVector<Value *, unsigned> Assigned;
  for (Value *Arg : Pieces) {
    unsigned At = 1;
    while (At < Params.size() &&
           (Params[At] != Arg->getType() ||
            is_contained(make_second_range(Assigned), At)))
      ++At;
    if (At == Params.size())
      Params.push_back(Arg->getType());
    Assigned[Arg] = At;
  }
  return Assigned;
}

void gatherPrintfCalls(Job &J) {
  SmallVector<CallInst *> Calls;
  for (Function &F : J.M)
    for (Instruction &I : instructions(F))
      if (CallInst *Call = asPrintfCall(I))
        Calls.push_back(Call);
  Function *Last = nullptr;
  for (Function &F : J.M)
    if (!F.isDeclaration())
      Last = &F;
  if (all_of(Calls, [&](CallInst *Call) {
        return Call->getFunction() == Last &&
               Last->getName().starts_with(PrinterName);
      }))
    return;

  IRBuilder<> B(J.M.getContext());
  auto *SelectorTy = StructType::get(B.getInt32Ty());
  SmallVector<Type *> Params{SelectorTy};
  for (CallInst *Call : Calls) {
    gatherFromPieces(J.Types, *Call);
    assignParameters(J.Types, *Call, Params);
  }
  Function *Printer = createFunction(
      J.M, FunctionType::get(B.getInt32Ty(), Params, false), PrinterName);
  auto NewBlock = [&] {
    return BasicBlock::Create(B.getContext(), "", Printer);
  };
  B.SetInsertPoint(NewBlock());
  Value *Selector = B.CreateExtractValue(Printer->getArg(0), 0);
  SwitchInst *Switch = B.CreateSwitch(Selector, NewBlock());
  IRBuilder<>(Switch->getDefaultDest()).CreateRet(B.getInt32(0));

  std::map<SmallVector<Value *>, ConstantInt *> Cases;
  SmallVector<WeakTrackingVH> Glue;
  for (CallInst *Call : Calls) {
    J.markRewritten(*Call);
    SmallVector<Value *> Passed(map_range(Params, Constant::getNullValue)),
        Printed(Call->operands());
    DenseMap<Value *, Value *> Parameters;
    for (auto [Piece, At] : assignParameters(J.Types, *Call, Params)) {
      Passed[At] = Piece;
      Parameters[Piece] = Printer->getArg(At);
    }
    IRBuilder<> Body(NewBlock());
    for (Value *&Arg : Printed)
      Arg = rebuild(Body, Arg, Parameters);
    ConstantInt *&Case = Cases[Printed];
    if (Case) {
      Body.GetInsertBlock()->eraseFromParent();
    } else {
      Case = B.getInt32(Switch->getNumCases());
      Switch->addCase(Case, Body.GetInsertBlock());
      CallInst *Print = Body.CreateCall(Call->getFunctionType(), Printed.back(),
                                        ArrayRef(Printed).drop_back());
      Print->setCallingConv(Call->getCallingConv());
      // The callers have corrected the result where they use it.
      Print->setMetadata(GuardedMark, MDNode::get(B.getContext(), {}));
      Body.CreateRet(Print->getType()->isIntegerTy(32) ? cast<Value>(Print)
                                                       : B.getInt32(0));
    }
    Passed[0] = ConstantStruct::get(SelectorTy, Case);
    B.SetInsertPoint(Call);
    CallInst *New = B.CreateCall(Printer, Passed);
    New->setCallingConv(CallingConv::SPIR_FUNC);
    if (!Call->use_empty())
      Call->replaceAllUsesWith(B.CreateSExtOrTrunc(New, Call->getType()));
    append_range(Glue, make_filter_range(Call->operand_values(), [](Value *V) {
                   return isa<Instruction>(V);
                 }));
    Call->eraseFromParent();
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Glue);
}

} // namespace spirv_legalize
