// What a module asks of a driver. The cause of each is what the validator
// misses when that one is taken away.

#include "Emit/Binary.h"
#include "Emit/Emit.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;

namespace spirv_legalize {

/// The instruction that the validator objects to; empty if the module is valid.
static std::string objectionTo(const SpirvModule &Binary) {
  std::string Objection;
  handleAllErrors(validate(Binary.bytes()), [&](const Failure &Rejected) {
    StringRef Quote =
        StringRef(Rejected.Details.Instruction).trim().split('\n').first;
    Objection = Quote.empty()
                    ? StringRef(Rejected.Details.Message).split(": ").second
                    : Quote;
  });
  return Objection;
}

Expected<std::string> describeRequirements(StringRef Spirv,
                                           const Expectations &Wanted) {
  Expected<SpirvModule> Binary = SpirvModule::parse(Spirv);
  Expected<std::string> Assembly =
      Binary ? disassemble(Spirv) : Binary.takeError();
  if (!Assembly)
    return Assembly;
  std::string Text;
  auto Add = [&](const Twine &What, StringRef Cause, StringRef Otherwise) {
    Text += (What + ": " + (Cause.empty() ? Otherwise : Cause) + "\n").str();
  };
  SpirvModule Older = *Binary;
  Older.MinorVersion -= Older.MinorVersion > 0;
  Add("version 1." + Twine(Binary->MinorVersion), objectionTo(Older),
      Binary->MinorVersion ? "only the header says so" : "the first");

  // These instructions come first, and the disassembly has their names.
  StringRef Lines = StringRef(*Assembly).substr(Assembly->find("OpCapability"));
  for (auto [At, I] : enumerate(Binary->Instructions)) {
    if (I.Opcode == spv::OpCapability || I.Opcode == spv::OpExtension) {
      SpirvModule Without = *Binary;
      Without.Instructions.erase(Without.Instructions.begin() + At);
      Add((I.Opcode == spv::OpCapability ? "capability " : "extension ") +
              Lines.split('\n').first.rsplit(' ').second.trim('"'),
          objectionTo(Without), "the emitter declares it");
      Lines = Lines.split('\n').second;
    } else if (I.isImport() && !I.textAt(2).starts_with("__spirv_BuiltIn")) {
      std::string Caller = Wanted.Callers.lookup(I.textAt(2));
      Add("import " + demangle(I.textAt(2).str()),
          Caller.empty() ? "" : "used in '" + Caller + "'", "only declared");
    }
  }
  return Text;
}

} // namespace spirv_legalize
