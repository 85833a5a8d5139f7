// Calls of functions, builtins and pointers.

#include "Host/Translator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace spirv_run {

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
  auto ArgumentAt = [&](size_t At) {
    return I.getArgOperand(
        std::count_if(Constraints.begin(), Constraints.begin() + At, HasArg));
  };
  for (auto [At, Output] : enumerate(Constraints)) {
    if (Output.Type != InlineAsm::isOutput)
      continue;
    int Input = Output.isMultipleAlternative
                    ? Output.multipleAlternatives[0].MatchingInput
                    : Output.MatchingInput;
    if (!Output.hasArg() && Input < 0)
      Lacking.insert("inline assembly");
    else if (!Output.hasArg())
      Next = copy(leavesOf(ArgumentAt(Input)), Next);
    else if (Input >= 0 && !Constraints[Input].isIndirect)
      B.store(leavesOf(ArgumentAt(At))[0],
              fieldsOf(DL, ArgumentAt(Input)->getType()),
              leavesOf(ArgumentAt(Input)));
  }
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
  uint64_t End = 0, Slot = isForCpu(*I.getFunction()) ? DL.getPointerSize() : 1;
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

/// A list is x86-64's struct of 24 bytes, or else a pointer.
MaybeLeaves Translator::translateList(const CallBase &I) {
  const Function &F = *I.getFunction();
  Triple Source = sourceOf(F);
  bool IsWin64 =
      isa<VAStartInst>(I) && (F.getCallingConv() == CallingConv::Win64 ||
                              F.hasFnAttribute("legalize.win64"));
  if (isForCpu(F) && (!Source.isX86() || Source.isOSWindows()))
    return std::nullopt;
  uint64_t Size =
      Source.getArch() == Triple::x86_64 && !IsWin64 ? 24 : DL.getPointerSize();
  Value *List = leavesOf(I.getArgOperand(0))[0];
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

  if (!Callee->isDeclaration())
    return B.call(functionFor(*Callee), argumentsOf(I), Bits);
  if (MaybeLeaves Results = translateBuiltin(I, *Callee);
      Results && equal(map_range(*Results, widthOf), Bits))
    return Results;
  return translateRuntimeCall(I, *Callee);
}

/// Hints, fences, which one thread does not need, and output, which the device
/// has already printed.
static bool changesNothing(const CallBase &I, StringRef Name) {
  return isa<DbgInfoIntrinsic>(I) || I.isLifetimeStartOrEnd() ||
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
  // C's results differ from OpenCL's, and from one library to the next.
  if (isForCpu(*I.getFunction()) && Name.Text == "printf" && !I.use_empty())
    return std::nullopt;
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
  for (auto *Emit : {emitQuery, emitCollective, emitMemoryAccess, emitLibrary,
                     emitComposite, emitArithmetic})
    if (MaybeLeaves Results = Emit(Call))
      return Results;
  return std::nullopt;
}

} // namespace spirv_run
