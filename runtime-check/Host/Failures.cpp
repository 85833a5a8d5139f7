// Calls into the runtimes of C, C++ and Rust, which the module only declares.
// The host run goes through the code before a failure as a native run does.
// Where it cannot, it says so, and assumes nothing about what would follow.

#include "Host/Translator.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace spirv_run {

Leaves Translator::translateTrap(const CallBase &I) {
  B.perform([&Items = Items, Place = B.Place](Operands) { Items.trap(Place); });
  return B.zeros(widthsOf(DL, I.getType()));
}

Leaves Translator::translateInvoke(const InvokeInst &I) {
  const LandingPadInst *Pad = I.getUnwindDest()->getLandingPadInst();
  auto Count = [&](int Change) {
    if (!Pad || Pad->getNumClauses())
      B.perform(
          [&Items = Items, Change](Operands) { Items.countHandlers(Change); });
  };
  Count(1);
  Leaves Results =
      translateCall(I).value_or(B.zeros(widthsOf(DL, I.getType())));
  Count(-1);
  return Results;
}

/// These change nothing that a kernel can read. They write to a stream, free
/// memory, or keep the text of an exception.
static bool leavesNoTrace(StringRef Name) {
  static const Regex Known(
      "^(fprintf|fputs|fputc|fwrite|fflush|perror|free|atexit|__cxa_atexit|__"
      "cxa_free_exception|_Zd[al]Pv.*|_ZNSt.*D[012]Ev|_ZNSt8ios_base4InitC1Ev|"
      "_ZNSt[0-9]+([a-z]+_error|invalid_argument|out_of_range)C[12]EPKc)$");
  return Known.match(Name);
}

/// These give their stream back.
static bool writesToStream(StringRef Name) {
  return Name.starts_with("_ZNSolsE") || Name.starts_with("_ZNSo9_M_insert") ||
         Name.starts_with("_ZSt16__ostream_insert") ||
         Name.starts_with("_ZStlsISt11char_traits");
}

static bool mayReturnAfter(const Instruction &I) {
  return any_of(depth_first(I.getParent()), [](const BasicBlock *Block) {
    return isa<ReturnInst>(Block->back());
  });
}

/// Whether a Rust program has a handler that does more than end or spin.
static bool hasPanicHandler(const Module &M) {
  auto Acts = [](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    return I.mayWriteToMemory() &&
           !(Callee && Callee->isDeclaration() && Call->doesNotReturn());
  };
  return any_of(M, [&](const Function &F) {
    return F.getName().ends_with("rust_begin_unwind") &&
           any_of(instructions(F), Acts);
  });
}

MaybeLeaves Translator::translateRuntimeCall(const CallBase &I,
                                             const Function &Callee) {
  Widths Bits = widthsOf(DL, I.getType());
  StringRef Name = Callee.getName();
  if (is_contained({"exit", "_exit", "_Exit", "quick_exit"}, Name) &&
      I.arg_size() == 1 && I.getArgOperand(0)->getType()->isIntegerTy()) {
    B.perform([&Items = Items, Place = B.Place](
                  Operands Status) { Items.exit(Status[0].isZero(), Place); },
              leavesOf(I.getArgOperand(0)));
    return B.zeros(Bits);
  }
  if (I.doesNotReturn() && Name.contains("4core") &&
      hasPanicHandler(*I.getModule())) {
    B.perform([&Items = Items, Place = B.Place](Operands) {
      Items.giveUp("the part of Rust's core that calls the panic handler",
                   Place);
    });
    return B.zeros(Bits);
  }
  if (I.doesNotReturn() || is_contained({"abort", "__assert_fail"}, Name)) {
    if (I.doesNotThrow())
      return translateTrap(I);
    B.perform(
        [&Items = Items, Place = B.Place](Operands) { Items.unwind(Place); });
    return B.zeros(Bits);
  }
  Leaves Words;
  for (const Value *Arg : I.args())
    if (Arg->getType()->isIntOrPtrTy())
      Words.push_back(leavesOf(Arg)[0]);
  if (MaybeLeaves Block = emitAllocation(I, Words, B, Heap))
    return Block;
  if (leavesNoTrace(Name))
    return B.zeros(Bits);
  if (writesToStream(Name) && Bits.size() == 1)
    return leavesOf(I.getArgOperand(0));
  if (Name == "__cxa_allocate_exception")
    return Leaves{B.resize(
        B.allocate(B.resize(leavesOf(I.getArgOperand(0))[0], 64), Align(16)),
        Bits[0])};

  std::string What = "the builtin " + demangle(Name.str());
  // A failure may never happen, and then the run need not know its code.
  if (!Callee.hasExternalWeakLinkage() &&
      (Callee.isIntrinsic() || I.isConvergent() || mayReturnAfter(I))) {
    Lacking.insert(What);
    return std::nullopt;
  }
  B.perform([&Items = Items, What, Place = B.Place](Operands) {
    Items.giveUp(What, Place);
  });
  return B.zeros(Bits);
}

} // namespace spirv_run
