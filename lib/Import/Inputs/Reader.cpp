#include "Import/Inputs/Reader.h"
#include "Kernel/Device.h"
#include "Support/Compat.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Object/OffloadBinary.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace spirv_legalize {

constexpr StringLiteral InputHint =
    "give LLVM IR, as text or bitcode; clang makes it with -emit-llvm";

static bool isBitcode(StringRef Bytes) {
  return identify_magic(Bytes) == file_magic::bitcode;
}

/// With `-fgpu-rdc`, clang puts a device's code into the host's object, in one
/// way for each of its offloading drivers. For a host's own code, rustc and
/// `-fembed-bitcode` write `.llvmbc`, and `-ffat-lto-objects` writes
/// `.llvm.lto`.
SmallVector<std::string, 1> bitcodeIn(StringRef Bytes) {
  if (isBitcode(Bytes))
    return {Bytes.str()};
  auto Object =
      expectedToOptional(object::ObjectFile::createObjectFile({Bytes, ""}));
  if (!Object)
    return {};
  SmallVector<std::string, 1> OfDevice, OfHost;
  SmallVector<object::OffloadFile> Images;
  if (!errorToBool(object::extractOffloadBinaries({Bytes, ""}, Images)))
    for (const object::OffloadFile &Image : Images)
      if (isOpenCLTarget(Triple(Image.getBinary()->getTriple())) &&
          isBitcode(Image.getBinary()->getImage()))
        OfDevice.push_back(Image.getBinary()->getImage().str());
  for (const object::SectionRef &Section : (*Object)->sections()) {
    StringRef Name = expectedToOptional(Section.getName()).value_or(""),
              Contents = expectedToOptional(Section.getContents()).value_or("");
    if (isBitcode(Contents) &&
        Name.starts_with("__CLANG_OFFLOAD_BUNDLE__hip-spirv"))
      OfDevice.push_back(Contents.str());
    if (isBitcode(Contents) && is_contained({".llvmbc", ".llvm.lto"}, Name))
      OfHost = {Contents.str()};
  }
  return OfDevice.empty() ? OfHost : OfDevice;
}

static Error checkProducer(StringRef Bytes) {
  std::string Producer =
      expectedToOptional(getBitcodeProducerString({Bytes, ""})).value_or("");
  StringRef Version = Producer;
  unsigned Major = 0;
  if (Version.consume_front("LLVM") && !Version.consumeInteger(10, Major) &&
      Major > LLVM_VERSION_MAJOR)
    return fail(
        Status::Refused,
        "the bitcode is from " + Producer +
            ", which is newer than this build's LLVM " LLVM_VERSION_STRING,
        "use a build for a newer LLVM, or try the module as text");
  return Error::success();
}

/// Text as the parser wants it, however an editor saved it.
static Expected<std::string> cleanText(StringRef Bytes) {
  std::string Decoded;
  ArrayRef<char> Raw(Bytes.data(), Bytes.size());
  if (hasUTF16ByteOrderMark(Raw) && convertUTF16ToUTF8String(Raw, Decoded))
    Bytes = Decoded;
  Bytes.consume_front("\xef\xbb\xbf");
  if (Bytes.trim().empty())
    return fail(Status::Refused, "the input is empty", InputHint);
  if (Bytes.starts_with("\x03\x02\x23\x07") ||
      Bytes.starts_with("\x07\x23\x02\x03") ||
      Bytes.split('\n').first.rtrim() == "; SPIR-V")
    return fail(Status::Refused, "the input is already SPIR-V", InputHint);
  if (Bytes.contains('\0'))
    return fail(Status::Refused, "the input is neither LLVM bitcode nor text",
                InputHint);
  return Bytes.str();
}

static Expected<std::unique_ptr<Module>>
parse(StringRef Bytes, StringRef Wanted, LLVMContext &Context) {
  SmallVector<std::string, 1> Bitcode = bitcodeIn(Bytes);
  if (Bitcode.size() > 1)
    return fail(
        Status::Refused, "the object file holds several modules for a device",
        "give the objects that were joined into it, or an archive of them");
  bool IsBitcode = !Bitcode.empty();
  if (!IsBitcode && (identify_magic(Bytes) == file_magic::elf_relocatable ||
                     Bytes.starts_with("__CLANG_OFFLOAD_BUNDLE__")))
    return fail(Status::Refused,
                "the input is an object file or a bundle in which no usable "
                "bitcode was found",
                "compile it with -emit-llvm, or for --offload=spirv64 with "
                "-fgpu-rdc and without -flto");
  if (Error Problem = IsBitcode ? checkProducer(Bitcode[0]) : Error::success())
    return Problem;
  Expected<std::string> Source =
      IsBitcode ? std::move(Bitcode[0]) : cleanText(Bytes);
  if (!Source)
    return Source.takeError();
  // As in llc, a module without a layout has that of its target.
  auto InferLayout = [&](StringRef Own,
                         StringRef Layout) -> std::optional<std::string> {
    // The bitcode reader has already upgraded an empty one to "G1".
    if (!Layout.empty() && Layout != "G1")
      return std::nullopt;
    return deviceLayoutOf(Triple(Own.empty() ? Wanted : Own));
  };
  SMDiagnostic Complaint;
  if (auto M = parseIR({*Source, ""}, Complaint, Context,
                       ParserCallbacks(InferLayout)))
    return M;
  if (IsBitcode)
    return fail(Status::Refused,
                "the bitcode is truncated or damaged: " +
                    Complaint.getMessage(),
                "write it again");
  return fail(Status::Refused,
              "the input is not valid LLVM IR: " + Complaint.getMessage(),
              InputHint, Complaint.getLineContents(),
              {"", unsigned(std::max(Complaint.getLineNo(), 0)),
               unsigned(Complaint.getColumnNo() + 1), ""});
}

Error verify(Module &M, Status Result, StringRef Message, StringRef Hint) {
  std::string Complaint;
  raw_string_ostream Stream(Complaint);
  if (!verifyModule(M, &Stream))
    return Error::success();
  auto Broken = find_if(
      M, [](Function &F) { return !F.isDeclaration() && verifyFunction(F); });
  auto [Cause, Details] = StringRef(Complaint).split('\n');
  return fail(Result, Message + ": " + Cause, Hint, Details,
              {"", 0, 0, Broken == M.end() ? "" : Broken->getName().str()});
}

Expected<std::unique_ptr<Module>> readModule(StringRef Bytes, StringRef Wanted,
                                             LLVMContext &Context) {
  Expected<std::unique_ptr<Module>> Parsed = parse(Bytes, Wanted, Context);
  if (!Parsed)
    return Parsed;
  Module &M = **Parsed;
  if (Error Problem =
          verify(M, Status::Refused, "the module fails LLVM's verifier",
                 "mend the front end or the pass that made it"))
    return Problem;

  return Parsed;
}

} // namespace spirv_legalize
