#include "Support/Problem.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace spirv_legalize {

StringRef nameOf(Severity Level) {
  return Level == Severity::Error     ? "error"
         : Level == Severity::Warning ? "warning"
                                      : "remark";
}

// Names come from the input, and must neither start a line nor steer a
// terminal.
static std::string printable(StringRef Text, bool KeepLines = false) {
  std::string Result;
  for (unsigned char C : Text) {
    if ((C >= ' ' && C != 0x7f) || C == '\t' || (KeepLines && C == '\n'))
      Result += static_cast<char>(C);
    else
      Result += "\\" + utohexstr(C, false, 2);
  }
  return Result;
}

static std::string prefixOf(const Place &Where) {
  std::string Prefix =
      Where.File.empty() ? "spirv-legalize" : printable(Where.File);
  if (Where.Line)
    Prefix += ":" + utostr(Where.Line);
  if (Where.Line && Where.Column)
    Prefix += ":" + utostr(Where.Column);
  return Prefix + ": ";
}

std::string render(const Problem &P, bool WithSeverity) {
  std::string Text = prefixOf(P.Where);
  raw_string_ostream OS(Text);
  if (WithSeverity)
    OS << nameOf(P.Level) << ": ";
  if (!P.Where.Function.empty())
    OS << "in function '" << printable(P.Where.Function) << "': ";
  OS << printable(P.Message) << '\n';
  if (!P.Instruction.empty())
    OS << "    " << printable(P.Instruction, true) << '\n';
  for (const Place &Caller : P.InlinedAt)
    OS << prefixOf(Caller) << "note: inlined into '"
       << printable(Caller.Function) << "' here\n";
  if (!P.Hint.empty())
    OS << prefixOf(P.Where) << "note: " << printable(P.Hint) << '\n';
  return Text;
}

} // namespace spirv_legalize
