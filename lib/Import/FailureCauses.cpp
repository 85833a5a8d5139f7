#include "Import/FailureCauses.h"
#include "Import/RuntimeNames.h"
#include "Import/Steps.h"
#include "Kernel/Builtins.h"
#include "Kernel/Replace.h"
#include "Support/Functions.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace spirv_legalize {

/// Empty unless the argument is a literal in UTF-8 without control characters.
static StringRef textOf(const CallBase &Call, unsigned At) {
  StringRef Text;
  if (At >= Call.arg_size() ||
      !Call.getArgOperand(At)->getType()->isPointerTy() ||
      !getConstantStringInfo(Call.getArgOperand(At), Text) ||
      !json::isUTF8(Text) ||
      any_of(Text, [](char C) { return uint8_t(C) < ' ' && !isSpace(C); }))
    return "";
  return Text;
}

static StringRef firstTextOf(const CallBase &Call) {
  for (unsigned At = 0; At < Call.arg_size(); ++At)
    if (StringRef Text = textOf(Call, At); !Text.empty())
      return Text;
  return "";
}

static std::string withDetail(const Twine &Cause, StringRef Detail) {
  return (Detail.empty() ? Cause.str()
                         : (Cause + " (" + abridge(Detail) + ")").str());
}

static std::optional<FailureSite> siteOfAssertion(CallInst &Call) {
  struct Form {
    StringLiteral Name;
    /// The positions of the arguments. The line follows the file.
    unsigned Text, File;
  };
  constexpr Form Forms[] = {{"__assert_fail", 0, 1},
                            {"__assertfail", 0, 1},
                            {"__assert", 0, 1},
                            {"_assert", 0, 1},
                            {"__assert_rtn", 3, 1},
                            {"__assert_func", 3, 0},
                            {"_ZSt21__glibcxx_assert_failPKciS0_S0_", 3, 0}};
  const Form *Found = find_if(Forms, [&](const Form &Next) {
    return Next.Name == Call.getCalledFunction()->getName();
  });
  if (Found == std::end(Forms))
    return std::nullopt;
  StringRef Text = textOf(Call, Found->Text), File = textOf(Call, Found->File);
  FailureSite Site = FailureSite::at(
      Call, Text.empty() ? "assertion" : "assertion '" + abridge(Text) + "'");
  if (!File.empty() && Found->File + 1 < Call.arg_size())
    if (auto *Line = dyn_cast<ConstantInt>(Call.getArgOperand(Found->File + 1)))
      Site = {Site.Cause, File.str(), unsigned(Line->getLimitedValue(~0U))};
  return Site;
}

/// Rust passes a `core::panic::Location` last: the address and the length of
/// the file's name, then the line and the column.
static void readRustLocation(CallInst &Call, FailureSite &Site) {
  auto *Location =
      Call.arg_empty()
          ? nullptr
          : dyn_cast<GlobalVariable>(std::prev(Call.arg_end())->get());
  const DataLayout &DL = Call.getModule()->getDataLayout();
  unsigned Word = DL.getPointerSize();
  if (!Location || !Location->isConstant() ||
      !Location->hasDefinitiveInitializer() ||
      DL.getTypeAllocSize(Location->getValueType()) != 2 * Word + 8)
    return;
  auto Read = [&](Type *Ty, unsigned Offset) {
    return ConstantFoldLoadFromConst(Location->getInitializer(), Ty,
                                     APInt(64, Offset), DL);
  };
  Constant *Name = Read(Location->getType(), 0);
  auto *Length = dyn_cast_or_null<ConstantInt>(
      Read(DL.getIntPtrType(Call.getContext()), Word));
  auto *Line = dyn_cast_or_null<ConstantInt>(
      Read(Type::getInt32Ty(Call.getContext()), 2 * Word));
  if (StringRef File;
      Name && Length && Line && getConstantStringInfo(Name, File)) {
    Site.Place = File.take_front(Length->getZExtValue()).str();
    Site.Line = Line->getZExtValue();
  }
}

static FailureSite siteOfRustPanic(CallInst &Call) {
  std::string Path = demangle(Call.getCalledFunction()->getName().str());
  StringRef Name = withoutRustHash(Path).rsplit("::").second,
            Detail = firstTextOf(Call);
  Name.consume_front("panic_const_");
  // The optimizer merges panics whose arguments it has removed, under one of
  // their names.
  if (Detail.empty() && !Call.arg_empty() &&
      !is_contained({"panic", "panic_fmt"}, Name))
    Detail = Name == "panic_bounds_check" ? "index out of bounds" : Name;
  if (is_contained(
          {"alloc::alloc::handle_alloc_error", "alloc::raw_vec::handle_error"},
          withoutRustHash(Path)))
    Detail = "the heap has no room; see --heap-size";
  FailureSite Site = FailureSite::at(Call, withDetail("panic", Detail));
  readRustLocation(Call, Site);
  return Site;
}

/// The text is the literal that the exception's constructor gets.
static std::string describeException(CallInst &Throw) {
  std::string Cause = "uncaught exception";
  if (Throw.getCalledFunction()->getName() != "__cxa_throw" ||
      Throw.arg_size() < 2)
    return withDetail(Cause, firstTextOf(Throw));
  std::string TypeInfo = demangle(Throw.getArgOperand(1)->getName().str());
  if (StringRef Type = TypeInfo; Type.consume_front("typeinfo for "))
    Cause += " " + abridge(Type);
  if (isa<Instruction>(Throw.getArgOperand(0)))
    for (User *By : Throw.getArgOperand(0)->users())
      if (auto *Call = dyn_cast<CallBase>(By);
          Call && !textOf(*Call, 1).empty())
        return withDetail(Cause, textOf(*Call, 1));
  return Cause;
}

bool isExit(const Function &F) {
  return is_contained({"exit", "_exit", "_Exit", "quick_exit"}, F.getName()) &&
         F.arg_size() == 1 && F.getArg(0)->getType()->isIntegerTy();
}

FailureSite siteOfPanic(CallInst &Call,
                        const std::optional<FailureSite> &Inner) {
  Function &Callee = *Call.getCalledFunction();
  if (isRustPanic(Callee))
    return siteOfRustPanic(Call);
  if (Inner) {
    FailureSite Site =
        Inner->Line ? *Inner : FailureSite::at(Call, Inner->Cause);
    Site.Is = Inner->Is;
    readRustLocation(Call, Site);
    return Site;
  }
  if (std::optional<FailureSite> Site = siteOfAssertion(Call))
    return *Site;
  if (isThrow(Callee))
    return FailureSite::at(Call, describeException(Call));
  if (isExit(Callee))
    return FailureSite::at(Call, "exit with a status other than 0");
  std::string Name = demangle(Callee.getName().str());
  return FailureSite::at(
      Call, withDetail(StringRef(Name).split('(').first, firstTextOf(Call)));
}

/// clang keeps the text of `__builtin_verbose_trap`, and the reason for a
/// sanitizer's trap, in the name of an inlined function.
static std::string describeTrap(Instruction &Trap) {
  StringRef Name;
  if (const DILocation *Location = Trap.getDebugLoc().get())
    Name = Location->getScope()->getSubprogram()->getName();
  return withDetail(
      intrinsicOf(Trap) == Intrinsic::ubsantrap ? "undefined behaviour"
                                                : "trap",
      Name.consume_front("__clang_trap_msg$") ? Name.split('$').second : "");
}

/// The blocks after a `printf` from which no path returns.
static df_iterator_default_set<BasicBlock *>
blocksAfterReport(Function &F, const FunctionSet &Printing) {
  df_iterator_default_set<BasicBlock *> Returning, Found;
  for (BasicBlock &Block : F)
    if (isa<ReturnInst>(Block.back()))
      for (BasicBlock *Earlier : inverse_depth_first_ext(&Block, Returning))
        (void)Earlier;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I);
        Call && !Returning.count(I.getParent()) &&
        (asPrintfCall(I) || Printing.contains(Call->getCalledFunction())))
      for (BasicBlock *Later : depth_first_ext(I.getParent(), Found))
        (void)Later;
  return Found;
}

void describeTraps(Job &J) {
  if (J.Target.KeepTraps)
    return;
  // Julia's GPU packages print each exception before its trap.
  FunctionSet Printing;
  if (isFromJulia(J.M))
    Printing = functionsReaching(
        J.M, [](Instruction &I) { return asPrintfCall(I) != nullptr; });
  for (Function &F : J.M) {
    df_iterator_default_set<BasicBlock *> Reported;
    if (Printing.contains(&F))
      Reported = blocksAfterReport(F, Printing);
    for (Instruction &I : instructions(F)) {
      if (!isTrap(I) || FailureSite::of(I))
        continue;
      J.markChanged(F);
      FailureSite Site = FailureSite::at(I, describeTrap(I));
      if (Reported.count(I.getParent()))
        Site.Is = FailureSite::PrintedFailure;
      Site.attachTo(I);
    }
  }
}

} // namespace spirv_legalize
