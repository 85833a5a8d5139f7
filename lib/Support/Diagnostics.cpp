#include "Support/Diagnostics.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace spirv_legalize {
namespace {

class TextDiagnostic : public DiagnosticInfo {
public:
  TextDiagnostic(DiagnosticSeverity Level, StringRef Text)
      : DiagnosticInfo(kind(), Level), Text(Text.rtrim()) {}
  void print(DiagnosticPrinter &Printer) const override { Printer << Text; }

private:
  static int kind() {
    static const int Kind = getNextAvailablePluginDiagnosticKind();
    return Kind;
  }
  StringRef Text;
};

} // namespace

constexpr size_t MaxQuotedChars = 200;
// Printing an instruction numbers its whole function first.
constexpr size_t MaxQuotedInstructions = 100;

static bool isQuickToPrint(const Type *Ty, unsigned Depth = 0) {
  return Depth < 4 && Ty->getNumContainedTypes() < 16 &&
         all_of(
             Ty->subtypes(),
             [&](const Type *Member) {
               return isQuickToPrint(Member, Depth + 1);
             });
}

std::string describe(const Type *Ty) {
  if (Ty->isStructTy() && cast<StructType>(Ty)->hasName())
    return ("%" + Ty->getStructName()).str();
  if (!isQuickToPrint(Ty))
    return Ty->isArrayTy() ? "an array" : "a struct";
  std::string Text;
  raw_string_ostream(Text) << *Ty;
  return Text;
}

static std::string quote(const Instruction &I) {
  // The decimal form of a million-bit constant takes minutes.
  bool Quick =
      isQuickToPrint(I.getType()) &&
      all_of(I.operands(), [](const Value *Operand) {
        Type *Ty = Operand->getType();
        return isQuickToPrint(Ty) && (!isa<Constant>(Operand) ||
                                      Ty->getScalarSizeInBits() <= 1U << 14);
      });
  if (!Quick)
    return (I.getOpcodeName() + Twine(" ...")).str();
  std::string Text;
  raw_string_ostream(Text) << I;
  StringRef Line = StringRef(Text).trim().split('\n').first;
  Line = Line.split(", !dbg").first;
  if (Line.size() <= MaxQuotedChars)
    return Line.str();
  return (Line.take_front(MaxQuotedChars) + "...").str();
}

static Place placeOf(const DILocation &Location) {
  return {Location.getFilename().str(), Location.getLine(),
          Location.getColumn(),
          Location.getScope()->getSubprogram()->getName().str()};
}

Problem problemAt(const Module &M, const Value *At) {
  Problem P;
  P.Where.File = M.getModuleIdentifier();
  const auto *I = dyn_cast_or_null<Instruction>(At);
  const Function *F = I ? I->getFunction() : dyn_cast_or_null<Function>(At);
  if (!F)
    return P;
  if (const DILocation *Location = I ? I->getDebugLoc().get() : nullptr) {
    P.Where = placeOf(*Location);
    while ((Location = Location->getInlinedAt()))
      P.InlinedAt.push_back(placeOf(*Location));
  } else if (const DISubprogram *Source = F->getSubprogram()) {
    P.Where = {Source->getFilename().str(), Source->getLine(), 0, ""};
  }
  // The outermost function goes by the name that it has in the module.
  (P.InlinedAt.empty() ? P.Where : P.InlinedAt.back()).Function = F->getName();
  return P;
}

Diagnostics::Diagnostics(const Module &M) : M(M) {
  for (const GlobalObject &Global :
       concat<const GlobalObject>(M.globals(), M.functions()))
    Positions.insert({&Global, Positions.size() + 1});
}

std::vector<Problem> Diagnostics::problems() const {
  auto InOrder = make_second_range(Problems);
  return {InOrder.begin(), InOrder.end()};
}

void Diagnostics::add(Severity Level, const Value *At, const Twine &Message,
                      const Twine &Hint) {
  if (auto Known = Causes.find(Message.str()); Known != Causes.end()) {
    auto &[First, OwnHint, Others] = Known->second;
    First->Hint = (OwnHint + " (" + Twine(Others + 1) +
                   (Others ? " more places have" : " more place has") +
                   " the same cause)")
                      .str();
    ++Others;
    return;
  }
  Problem P = problemAt(M, At);
  P.Level = Level;
  P.Message = Message.str();
  P.Hint = Hint.str();
  if (const auto *I = dyn_cast_or_null<Instruction>(At)) {
    if (Problems.size() < MaxQuotedInstructions)
      P.Instruction = quote(*I);
  } else if (At && !isa<Function>(At)) {
    P.Message = ("in global '" + At->getName() + "': " + P.Message).str();
  }
  if (const auto *I = dyn_cast_or_null<Instruction>(At))
    At = I->getFunction();
  Problem &Added =
      Problems.insert({Positions.lookup(At), std::move(P)})->second;
  if (Level == Severity::Error)
    Causes[Message.str()] = {&Added, Added.Hint, 0};
}

void Diagnostics::error(const Value *At, const Twine &Message,
                        const Twine &Hint) {
  Failed = true;
  add(Severity::Error, At, Message, Hint);
}

void Diagnostics::warning(const Value *At, const Twine &Message,
                          const Twine &Hint) {
  add(Severity::Warning, At, Message, Hint);
}

void Diagnostics::reportToContext() const {
  // LLVM's default handler exits at the first error, so one carries them all.
  std::string Errors;
  for (const Problem &P : problems()) {
    if (P.Level == Severity::Error)
      Errors += (Errors.empty() ? "" : "error: ") + render(P, false);
    else
      M.getContext().diagnose(TextDiagnostic(DS_Warning, render(P, false)));
  }
  if (Failed)
    M.getContext().diagnose(TextDiagnostic(DS_Error, Errors));
}

void remarkOnCost(const Instruction &At, StringRef Name, const Twine &Message) {
  OptimizationRemark Remark("spirv-legalize", Name, &At);
  Remark << Message.str();
  At.getContext().diagnose(Remark);
}

} // namespace spirv_legalize
