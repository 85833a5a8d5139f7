// OpenCL's printf has no `*`, and takes only literals as its format and for
// `%s`. Where such an argument has few possible values, each gets a call of its
// own:
//
//   printf("%s", odd ? "odd" : "even")
//
// becomes
//
//   if (text == "odd") printf("%s", "odd"); else printf("%s", "even");
//
// Otherwise the call is cut at that conversion, and loops print the padding and
// the characters of a string. Another work-item's output may come between those
// calls, which OpenCL allows within one call too.

#include "Kernel/BuiltinCalls.h"
#include "Kernel/Device.h"
#include "Kernel/PrintfFormat.h"
#include "Kernel/Replace.h"
#include "Legalize/Steps.h"
#include "Support/Functions.h"
#include "Support/Loops.h"
#include "Support/Sources.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace spirv_legalize {

/// The calls that choices may make of one.
constexpr size_t MaxCalls = 64;

namespace {

class PrintfExpander {
public:
  explicit PrintfExpander(Job &J) : J(J), B(J.M.getContext()) {}
  /// Copies is how many calls its original has become so far.
  void expand(CallInst &Call, size_t Copies);

private:
  bool expandChoice(CallInst &Call, unsigned Argument, size_t Copies);
  void writeStarsIn(CallInst &Call, const Conversion &At, size_t Copies);
  void shapeLiteral(CallInst &Call, const Conversion &At, size_t Copies);
  void cutAt(CallInst &Call, const Conversion &At, size_t Copies);
  CallInst *print(const Twine &Format, ArrayRef<Value *> Args = {});
  void printSpaces(Value *Count);
  Value *lengthOfString(Value *Text, Value *Limit);
  Value *lengthOfInteger(const Conversion &At, Value *Number);

  Job &J;
  LimbBuilder B;
};

} // namespace

/// The constants that V may be; none if it may be anything else.
static SetVector<Value *> choicesOf(Value *V, const DataLayout &DL) {
  SetVector<Value *> Seen, Choices;
  Seen.insert(V);
  for (size_t At = 0; At < Seen.size(); ++At) {
    Value *Next = Seen[At]->stripPointerCasts();
    if (isa<ConstantInt>(Next) || (isa<Constant>(Next) && literalAt(Next))) {
      Choices.insert(Next);
      continue;
    }
    auto *Parameter = dyn_cast<Argument>(Next);
    SmallVector<Use *> Sources = sourcesOf(*Next);
    if (Parameter && (!Parameter->getParent()->hasLocalLinkage() ||
                      Parameter->getParent()->hasAddressTaken()))
      Sources.clear();
    for (Use *Source : Sources)
      Seen.insert(*Source);
    if (!Sources.empty())
      continue;
    if (!Next->getType()->isIntegerTy())
      return {};
    ConstantRange Range =
        computeConstantRangeIncludingKnownBits(Next, /*ForSigned=*/true, DL);
    if (Range.isSizeLargerThan(MaxCalls))
      return {};
    for (APInt Number = Range.getLower(); Number != Range.getUpper(); ++Number)
      Choices.insert(ConstantInt::get(Next->getType(), Number));
  }
  return Choices;
}

/// No driver's buffer holds a field as wide as the bound.
static unsigned numberIn(StringRef Digits) {
  return std::min(std::strtoul(Digits.str().c_str(), nullptr, 10), 1UL << 24);
}

static void replaceResult(CallInst &Call, Value *Result, IRBuilderBase &B) {
  if (!Call.use_empty())
    Call.replaceAllUsesWith(B.CreateSExtOrTrunc(Result, Call.getType()));
  Call.eraseFromParent();
}

bool PrintfExpander::expandChoice(CallInst &Call, unsigned Argument,
                                  size_t Copies) {
  Value *Chosen = Call.getArgOperand(Argument);
  SetVector<Value *> Choices = choicesOf(Chosen, J.Types.ModuleLayout);
  Copies *= Choices.size();
  if (!Copies || Copies > MaxCalls)
    return false;
  J.markRewritten(Call);
  hoistAllocas(Call.getFunction()->getEntryBlock());
  SmallVector<CallInst *> Calls;
  for (Value *Choice : Choices) {
    Choice = ConstantExpr::getPointerBitCastOrAddrSpaceCast(
        cast<Constant>(Choice), Chosen->getType());
    if (Calls.size() + 1 < Choices.size()) {
      B.SetInsertPoint(&Call);
      Instruction *Then, *Else;
      SplitBlockAndInsertIfThenElse(B.CreateICmpEQ(Chosen, Choice), &Call,
                                    &Then, &Else);
      B.SetInsertPoint(Then);
      auto *Copy = cast<CallInst>(B.Insert(Call.clone()));
      if (!Call.use_empty()) {
        B.SetInsertPoint(&Call);
        PHINode *Result = B.CreatePHI(Call.getType(), 2);
        Call.replaceAllUsesWith(Result);
        Result->addIncoming(Copy, Then->getParent());
        Result->addIncoming(&Call, Else->getParent());
      }
      Call.moveBefore(*Else->getParent(), Else->getIterator());
      Calls.push_back(Copy);
    } else {
      Calls.push_back(&Call);
    }
    Calls.back()->setArgOperand(Argument, Choice);
  }
  for (CallInst *Next : Calls)
    expand(*Next, Copies);
  return true;
}

CallInst *PrintfExpander::print(const Twine &Format, ArrayRef<Value *> Args) {
  SmallVector<Value *> All{
      B.CreateGlobalString(Format.str(), "legalize.string", ConstantSpace)};
  append_range(All, Args);
  return createCall(B, *declarePrintf(J.M, All[0]->getType()), All);
}

static std::pair<StringRef, StringRef> textAround(CallInst &Call,
                                                  const Conversion &At) {
  StringRef Format = *literalAt(Call.getArgOperand(0));
  size_t Start = At.Whole.begin() - Format.begin();
  return {Format.take_front(Start), Format.drop_front(Start + At.Whole.size())};
}

/// Writes the first star of the conversion that has a constant into the format.
void PrintfExpander::writeStarsIn(CallInst &Call, const Conversion &At,
                                  size_t Copies) {
  J.markRewritten(Call);
  bool IsWidth =
      At.Width == "*" && isa<ConstantInt>(Call.getArgOperand(At.FirstArgument));
  unsigned Argument = IsWidth ? At.FirstArgument : At.precisionArgument();
  int64_t Number =
      int32_t(cast<ConstantInt>(Call.getArgOperand(Argument))->getSExtValue());
  // The sign of a negative width is the flag `-`, and a negative precision is
  // none.
  std::string Width = !IsWidth ? At.Width.str()
                      : Number ? itostr(Number)
                               : "",
              Precision = IsWidth      ? At.Precision.str()
                          : Number < 0 ? ""
                                       : "." + itostr(Number);
  // C ignores the flag `0` beside `-`, and pocl does not.
  std::string Flags = At.Flags.str();
  if (IsWidth && Number < 0)
    llvm::erase(Flags, '0');
  auto [Before, After] = textAround(Call, At);
  SmallVector<Value *> Args(drop_begin(Call.args()));
  Args.erase(Args.begin() + Argument - 1);
  B.SetInsertPoint(&Call);
  CallInst *New = print(Before + "%" + Flags + Width + Precision + At.Length +
                            Twine(At.letter()) + After,
                        Args);
  replaceResult(Call, New, B);
  expand(*New, Copies);
}

static bool isShaped(const Conversion &At) {
  return !At.Width.empty() || !At.Precision.empty();
}

/// The cure of `padded-strings`: a literal is cut and padded here.
void PrintfExpander::shapeLiteral(CallInst &Call, const Conversion &At,
                                  size_t Copies) {
  J.markRewritten(Call);
  StringRef Text = *literalAt(Call.getArgOperand(At.FirstArgument));
  if (!At.Precision.empty())
    Text = Text.take_front(numberIn(At.Precision.drop_front()));
  std::string Padding(
      std::max<size_t>(numberIn(At.Width), Text.size()) - Text.size(), ' ');
  B.SetInsertPoint(&Call);
  SmallVector<Value *> Args(drop_begin(Call.args()));
  Args[At.FirstArgument - 1] = B.CreateGlobalString(
      At.Flags.contains('-') ? Text.str() + Padding : Padding + Text.str(),
      "legalize.string", ConstantSpace);
  auto [Before, After] = textAround(Call, At);
  CallInst *New = print(Before + "%s" + After, Args);
  replaceResult(Call, New, B);
  expand(*New, Copies);
}

void PrintfExpander::printSpaces(Value *Count) {
  if (!isZero(Count))
    insertLoop(B, B.getInt32(0), Count, B.getInt32(1),
               [&](Value *) { print(" "); });
}

/// Reads no byte past Limit, as a string with a precision needs no terminator.
Value *PrintfExpander::lengthOfString(Value *Text, Value *Limit) {
  Instruction *Rest = &*B.GetInsertPoint();
  BasicBlock *Before = Rest->getParent(),
             *After = Before->splitBasicBlock(Rest);
  auto *Test =
           BasicBlock::Create(B.getContext(), "", After->getParent(), After),
       *Read =
           BasicBlock::Create(B.getContext(), "", After->getParent(), After);
  Before->getTerminator()->setSuccessor(0, Test);
  B.SetInsertPoint(Test);
  PHINode *Length = B.CreatePHI(B.getInt32Ty(), 2);
  B.CreateCondBr(B.CreateICmpULT(Length, Limit), Read, After);
  B.SetInsertPoint(Read);
  Value *Byte =
      B.CreateLoad(B.getInt8Ty(), B.CreateGEP(B.getInt8Ty(), Text, Length));
  Length->addIncoming(B.getInt32(0), Before);
  Length->addIncoming(B.CreateAdd(Length, B.getInt32(1)), Read);
  B.CreateCondBr(B.CreateIsNull(Byte), After, Test);
  B.SetInsertPoint(Rest);
  return Length;
}

static bool isPlainInteger(const Conversion &At, const Value *Number) {
  return StringRef("cdiouxX").contains(At.letter()) && At.Precision.empty() &&
         !At.Length.contains('v') &&
         At.Flags.find_first_of("#0") == At.Flags.npos &&
         Number->getType()->isIntegerTy();
}

Value *PrintfExpander::lengthOfInteger(const Conversion &At, Value *Number) {
  Value *Length = B.getInt32(1);
  if (At.letter() == 'c')
    return Length;
  unsigned Bits = At.Length == "hh"  ? 8
                  : At.Length == "h" ? 16
                                     : bitsOf(Number);
  Number = B.CreateZExtOrTrunc(Number, B.getIntNTy(Bits));
  auto CountIf = [&](Value *Holds) {
    Length = B.add(Length, B.CreateZExt(Holds, B.getInt32Ty()));
  };
  if (At.letter() == 'd' || At.letter() == 'i') {
    CountIf(At.Flags.find_first_of("+ ") == At.Flags.npos
                ? B.CreateIsNeg(Number)
                : B.getTrue());
    Number = B.negateIf(B.signOf(Number), Number);
  }
  APInt Base(Bits, At.letter() == 'o'            ? 8
                   : toLower(At.letter()) == 'x' ? 16
                                                 : 10);
  bool Overflows = false;
  for (APInt Power = Base; !Overflows; Power = Power.umul_ov(Base, Overflows))
    CountIf(B.CreateICmpUGE(Number, B.getInt(Power)));
  return Length;
}

void PrintfExpander::cutAt(CallInst &Call, const Conversion &At,
                           size_t Copies) {
  J.markRewritten(Call);
  hoistAllocas(Call.getFunction()->getEntryBlock());
  B.SetInsertPoint(&Call);
  SmallVector<Value *> Args(Call.args());
  auto Number = [&](StringRef Text, unsigned Argument) -> Value * {
    return Text == "*" ? B.CreateSExtOrTrunc(Args[Argument], B.getInt32Ty())
                       : B.getInt32(numberIn(Text));
  };
  auto [Before, After] = textAround(Call, At);
  Value *Printed = Args[At.valueArgument()], *Result = B.getInt32(0);
  if (!Before.empty())
    Result = print(Before, ArrayRef(Args).slice(1, At.FirstArgument - 1));

  // As an unsigned limit, a negative precision is none.
  Value *Length =
      At.letter() != 's'
          ? lengthOfInteger(At, Printed)
          : lengthOfString(Printed, At.Precision.empty()
                                        ? B.getInt32(-1)
                                        : Number(At.Precision.drop_front(),
                                                 At.precisionArgument()));
  Value *Width = Number(At.Width, At.FirstArgument), *Padding = B.getInt32(0);
  if (!isZero(Width))
    Padding = B.CreateBinaryIntrinsic(
        Intrinsic::usub_sat, B.negateIf(B.signOf(Width), Width), Length);
  Value *IsLeft = At.Flags.contains('-') ? B.getTrue() : B.CreateIsNeg(Width);
  printSpaces(B.select(IsLeft, B.getInt32(0), Padding));
  if (At.letter() == 's')
    insertLoop(B, B.getInt32(0), Length, B.getInt32(1), [&](Value *Index) {
      print("%c", B.CreateZExt(
                      B.CreateLoad(B.getInt8Ty(),
                                   B.CreateGEP(B.getInt8Ty(), Printed, Index)),
                      B.getInt32Ty()));
    });
  else
    print("%" + At.Flags + At.Length + Twine(At.letter()), Printed);
  printSpaces(B.select(IsLeft, Padding, B.getInt32(0)));

  CallInst *Rest =
      After.empty()
          ? nullptr
          : print(After, ArrayRef(Args).drop_front(At.valueArgument() + 1));
  replaceResult(Call, Rest ? B.bitOr(Result, Rest) : Result, B);
  if (Rest)
    expand(*Rest, Copies);
}

void PrintfExpander::expand(CallInst &Call, size_t Copies) {
  if (!literalAt(Call.getArgOperand(0)))
    return void(expandChoice(Call, 0, Copies));
  for (const Conversion &At : conversionsOf(Call)) {
    if (At.letter() == 'n')
      return J.Diags.error(&Call, "OpenCL's printf has no '%n'",
                           "count the characters in the kernel");
    for (unsigned Star = At.FirstArgument; Star < At.valueArgument(); ++Star) {
      Value *Number = Call.getArgOperand(Star);
      if (isa<ConstantInt>(Number))
        return writeStarsIn(Call, At, Copies);
      if (!Number->getType()->isIntegerTy())
        return J.Diags.error(
            &Call, "the '*' of '" + At.Whole + "' is given no integer",
            "pass an int for each '*'");
      if (expandChoice(Call, Star, Copies))
        return;
    }
    Value *Printed = Call.getArgOperand(At.valueArgument());
    bool IsString = At.letter() == 's' && Printed->getType()->isPointerTy();
    if (At.hasStar() && !IsString && !isPlainInteger(At, Printed))
      return J.Diags.error(
          &Call,
          "OpenCL's printf has no '*', and that of '" + At.Whole +
              "' may have too many values to write each into a format",
          "give it at most " + Twine(MaxCalls) + " values, as with `n & 31`");
    if (At.hasStar())
      return cutAt(Call, At, Copies);
    if (IsString && literalAt(Printed) && isShaped(At) &&
        J.Target.suffers(Fault::PaddedStrings))
      return shapeLiteral(Call, At, Copies);
    if (!IsString || literalAt(Printed))
      continue;
    if (expandChoice(Call, At.valueArgument(), Copies))
      return;
    if (J.Target.suffers(Fault::VariableStrings))
      return cutAt(Call, At, Copies);
  }
}

static bool hasVariableText(CallInst &Call) {
  return !literalAt(Call.getArgOperand(0)) ||
         any_of(conversionsOf(Call), [&](const Conversion &At) {
           return At.hasStar() || At.letter() == 'n' ||
                  (At.letter() == 's' &&
                   (isShaped(At) ||
                    !literalAt(Call.getArgOperand(At.valueArgument()))));
         });
}

void expandPrintfArguments(Job &J) {
  SmallVector<CallInst *> Calls;
  for (Function &F : J.M)
    for (Instruction &I : instructions(F))
      if (CallInst *Call = asPrintfCall(I); Call && hasVariableText(*Call))
        Calls.push_back(Call);
  // Unoptimized code keeps the choices in variables.
  DenseSet<Function *> Printing;
  for (CallInst *Call : Calls)
    Printing.insert(Call->getFunction());
  for (Function *F : functionsReaching(J.M, [&](Instruction &I) {
         return Printing.contains(I.getFunction());
       })) {
    size_t Size = F->getInstructionCount();
    promoteAllocas(*F, [](AllocaInst &) { return true; });
    if (F->getInstructionCount() != Size)
      J.markChanged(*F);
  }
  for (CallInst *Call : Calls)
    PrintfExpander(J).expand(*Call, 1);
}

} // namespace spirv_legalize
