// Calls of functions, builtins and pointers.

#include "Host/Translator.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace spirv_run {

Leaves Translator::translateTrap(const CallBase &I) {
  B.perform([&Items = Items, Place = B.Place](Operands) { Items.trap(Place); });
  return B.zeros(widthsOf(DL, I.getType()));
}

/// A statement without text passes on each input that is tied to an output.
MaybeLeaves Translator::translateAssembly(const CallBase &I) {
  const auto &Assembly = cast<InlineAsm>(*I.getCalledOperand());
  if (!StringRef(Assembly.getAsmString()).trim().empty()) {
    Lacking.insert("inline assembly");
    return std::nullopt;
  }
  Leaves Results = B.zeros(widthsOf(DL, I.getType()));
  InlineAsm::ConstraintInfoVector Constraints = Assembly.ParseConstraints();
  auto HasArg = std::mem_fn(&InlineAsm::ConstraintInfo::hasArg);
  auto *Next = Results.begin();
  for (InlineAsm::ConstraintInfo &Output : Constraints)
    if (Output.Type == InlineAsm::isOutput && !Output.hasArg())
      Next =
          !Output.hasMatchingInput()
              ? Next + 1
              : copy(leavesOf(I.getArgOperand(std::count_if(
                         Constraints.begin(),
                         Constraints.begin() + Output.MatchingInput, HasArg))),
                     Next);
  return Results;
}

/// Variadic arguments lie in memory, as on a CPU that has no register left.
Leaves Translator::argumentsOf(const CallBase &I) {
  unsigned Named = I.getFunctionType()->getNumParams();
  Leaves Args;
  for (const Value *Arg : make_range(I.arg_begin(), I.arg_begin() + Named))
    Args.append(leavesOf(Arg));
  if (!I.getFunctionType()->isVarArg())
    return Args;
  Value *Start = B.allocate(B.getInt64(1), Align(64));
  uint64_t End = 0,
           Slot = StringRef(DL.getStringRepresentation()).contains("m:")
                      ? DL.getPointerSize()
                      : 1;
  for (const Use &Arg : drop_begin(I.args(), Named)) {
    Type *Copied = I.getParamByValType(Arg.getOperandNo()),
         *Ty = Copied ? Copied : Arg->getType();
    End = alignTo(End, std::max(Align(Slot), DL.getABITypeAlign(Ty)));
    B.store(B.CreateAdd(Start, B.getInt64(End)), fieldsOf(DL, Ty),
            Copied ? B.load(leavesOf(Arg)[0], fieldsOf(DL, Ty))
                   : leavesOf(Arg));
    End += DL.getTypeAllocSize(Ty);
  }
  cast<AllocaInst>(cast<User>(Start)->getOperand(0))
      ->setOperand(0, B.getInt64(End + 1));
  Args.push_back(Start);
  return Args;
}

/// A list is a pointer, or x86-64's struct of 24 bytes.
MaybeLeaves Translator::translateList(const CallBase &I) {
  const auto *Variable =
      dyn_cast<AllocaInst>(I.getArgOperand(0)->stripPointerCasts());
  uint64_t Size =
      Variable
          ? DL.getTypeAllocSize(Variable->getAllocatedType()).getFixedValue()
          : 0;
  Value *List = leavesOf(I.getArgOperand(0))[0];
  if (Size != 24 && Size != DL.getPointerSize())
    return std::nullopt;
  if (isa<VACopyInst>(I))
    B.copy(List, leavesOf(I.getArgOperand(1))[0], B.getInt64(Size));
  else if (Size == 24)
    B.store(List, {Field{0, 32, 2}, Field{8, 64, 1}},
            {B.getInt32(48), B.getInt32(304), FurtherArguments});
  else
    B.store(List, Field{0, unsigned(8 * Size), 1},
            B.resize(FurtherArguments, 8 * Size));
  return Leaves();
}

void Translator::buildDispatcher() {
  B.beginFunction(Dispatcher);
  auto NewBlock = [&] {
    return BasicBlock::Create(B.getContext(), "", Dispatcher);
  };
  SwitchInst *Switch =
      B.CreateSwitch(B.load(NextTarget, Field{0, 64, 1})[0], NewBlock());
  B.SetInsertPoint(Switch->getDefaultDest());
  B.perform([&Items = Items](Operands) {
    Items.trap("in a call through a pointer to no function");
  });
  B.CreateUnreachable();
  for (auto [At, Target] : enumerate(Targets)) {
    if (Target->isDeclaration())
      continue;
    B.SetInsertPoint(NewBlock());
    Switch->addCase(B.getInt64((At + 1) * TargetSpacing), B.GetInsertBlock());
    B.CreateCall(functionFor(*Target), Dispatcher->getArg(0));
    B.CreateRetVoid();
  }
}

/// Rust's panics only make a message for a handler that never ends.
static bool isRustPanic(const Function &F) {
  return F.doesNotReturn() && F.hasFnAttribute(Attribute::Cold) &&
         F.getName().contains("4core");
}

static bool mayReturnAfter(const Instruction &I) {
  return any_of(depth_first(I.getParent()), [](const BasicBlock *Block) {
    return isa<ReturnInst>(Block->back());
  });
}

MaybeLeaves Translator::translateCall(const CallBase &I) {
  if (I.isInlineAsm())
    return translateAssembly(I);
  const auto *Callee =
      dyn_cast<Function>(I.getCalledOperand()->stripPointerCastsAndAliases());
  Widths Bits = widthsOf(DL, I.getType());
  if (!Callee) {
    if (!Dispatcher) {
      Dispatcher = B.declareFunction();
      NextTarget = B.getInt64(
          reinterpret_cast<uint64_t>(Heap.allocate(8, Align(8), "")));
    }
    B.store(NextTarget, Field{0, 64, 1},
            B.resize(leavesOf(I.getCalledOperand())[0], 64));
    return B.call(Dispatcher, argumentsOf(I), Bits);
  }
  if (isRustPanic(*Callee))
    return translateTrap(I);
  if (!Callee->isDeclaration())
    return B.call(functionFor(*Callee), argumentsOf(I), Bits);
  if (MaybeLeaves Results = translateBuiltin(I, *Callee);
      Results && equal(map_range(*Results, widthOf), Bits))
    return Results;
  // What a library does on the way to a failure only makes its message.
  if (!Callee->isIntrinsic() && !I.isConvergent() ? !mayReturnAfter(I)
                                                  : I.doesNotReturn())
    return translateTrap(I);
  Lacking.insert("the builtin " + demangle(Callee->getName().str()));
  return std::nullopt;
}

/// Hints, fences, which one thread does not need, and output, which the device
/// has already printed.
static bool changesNothing(const CallBase &I, StringRef Name) {
  // With no heap, the destructors of C++'s library and `delete` have nothing to
  // free.
  static const Regex Frees("^(_ZNSt.*D[012]Ev|_Zd[al]Pv.*|free)$");
  return Frees.match(I.getCalledOperand()->getName()) ||
         isa<DbgInfoIntrinsic>(I) || I.isLifetimeStartOrEnd() ||
         is_contained({"__spirv_MemoryBarrier",
                       "assume",
                       "atomic_work_item_fence",
                       "debugtrap",
                       "donothing",
                       "experimental_noalias_scope_decl",
                       "fake_use",
                       "invariant_end",
                       "invariant_start",
                       "is_constant",
                       "mem_fence",
                       "prefetch",
                       "printf",
                       "putchar",
                       "puts",
                       "va_end",
                       "read_mem_fence",
                       "sideeffect",
                       "stackrestore",
                       "stacksave",
                       "var_annotation",
                       "write_mem_fence"},
                      Name);
}

static bool returnsFirstArgument(StringRef Name) {
  return is_contained({"annotation", "arithmetic_fence", "canonicalize",
                       "expect", "expect_with_probability",
                       "launder_invariant_group", "ptr_annotation", "ssa_copy",
                       "strip_invariant_group"},
                      Name);
}

MaybeLeaves Translator::translateBuiltin(const CallBase &I,
                                         const Function &Callee) {
  BuiltinName Name = builtinName(Callee);
  Widths ResultBits = widthsOf(DL, I.getType());
  if (changesNothing(I, Name.Text))
    return B.zeros(ResultBits);
  if (Callee.isIntrinsic() && returnsFirstArgument(Name.Text))
    return leavesOf(I.getArgOperand(0));
  if (Name.Text == "trap" || Name.Text == "ubsantrap")
    return translateTrap(I);
  if (isa<VAStartInst, VACopyInst>(I))
    return translateList(I);
  SmallVector<Leaves> Args;
  for (const Value *Arg : I.args())
    if (!Arg->getType()->isSized() || Args.emplace_back(leavesOf(Arg)).empty())
      return std::nullopt;
  BuiltinCall Call = {B,         Items,       DL,   I,
                      Name.Text, Name.Signed, Args, ResultBits};
  for (auto *Emit : {emitQuery, emitCollective, emitMemoryAccess, emitComposite,
                     emitLibrary, emitArithmetic})
    if (MaybeLeaves Results = Emit(Call))
      return Results;
  return std::nullopt;
}

} // namespace spirv_run
