// The back end writes no OpLine. So it is given a call of an empty function
// wherever the source line changes, with the number of that place:
//
//   call void @legalize.line(i32 3)
//
// and each such call in its output is replaced.

#include "Emit/Emit.h"
#include "Support/Functions.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Support/Path.h"
#include <cstring>

using namespace llvm;

namespace spirv_legalize {

constexpr StringLiteral LineMarker = "legalize.line";

std::vector<SourceLine> markLines(Module &M) {
  std::vector<SourceLine> Lines;
  DenseMap<std::tuple<DIFile *, unsigned, unsigned>, size_t> Numbers;
  IRBuilder<> B(M.getContext());
  Function *Marker = nullptr;
  for (Function &F : M)
    for (BasicBlock &Block : F) {
      const DILocation *Last = nullptr;
      for (Instruction &I :
           make_range(Block.getFirstInsertionPt(), Block.end())) {
        const DILocation *Own = I.getDebugLoc().get();
        if (!Own || !Own->getLine() || isa<AllocaInst, DbgInfoIntrinsic>(I) ||
            (Last && Last->getLine() == Own->getLine() &&
             Last->getFile() == Own->getFile()))
          continue;
        if (!Marker) {
          Marker = createFunction(
              M, FunctionType::get(B.getVoidTy(), B.getInt32Ty(), false),
              LineMarker);
          IRBuilder<>(BasicBlock::Create(M.getContext(), "", Marker))
              .CreateRetVoid();
        }
        auto [Entry, IsNew] = Numbers.try_emplace(
            {Own->getFile(), Own->getLine(), Own->getColumn()}, Lines.size());
        if (IsNew)
          Lines.push_back({Own->getDirectory(), Own->getFilename(),
                           Own->getLine(), Own->getColumn()});
        B.SetInsertPoint(&I);
        createCall(B, *Marker, B.getInt32(Entry->second));
        Last = Own;
      }
    }
  return Lines;
}

static SpirvInstruction stringOf(const SourceLine &Place, uint32_t Id) {
  constexpr size_t MaxPathBytes = 4096;
  SmallString<128> Path(sys::path::is_absolute(Place.File) ? "" : Place.Folder);
  sys::path::append(Path, Place.File);
  StringRef Text = Path.str().take_front(MaxPathBytes).split('\0').first;
  SpirvInstruction String{spv::OpString, {Id}};
  String.Operands.resize(2 + Text.size() / sizeof(uint32_t));
  std::memcpy(&String.Operands[1], Text.data(), Text.size());
  return String;
}

std::string restoreLines(std::string Spirv, ArrayRef<SourceLine> Lines) {
  // The validator reports what cannot be parsed.
  std::optional<SpirvModule> Binary =
      Lines.empty() ? std::nullopt : expectedToOptional(parseModule(Spirv));
  if (!Binary)
    return Spirv;
  uint32_t Marker = 0;
  bool IsInMarker = false;
  DenseMap<uint32_t, uint32_t> Constants;
  DenseMap<std::pair<StringRef, StringRef>, uint32_t> Files;
  std::vector<SpirvInstruction> Strings;
  for (SpirvInstruction &I : std::exchange(Binary->Instructions, {})) {
    if (I.Opcode == spv::OpName && I.textAt(1) == LineMarker) {
      Marker = I[0];
      continue;
    }
    IsInMarker |= I.Opcode == spv::OpFunction && I[1] == Marker;
    if (IsInMarker) {
      IsInMarker = I.Opcode != spv::OpFunctionEnd;
      continue;
    }
    if (I.Opcode == spv::OpConstant)
      Constants[I[1]] = I[2];
    if (I.Opcode == spv::OpFunctionCall && I[2] == Marker) {
      const SourceLine &Place = Lines[Constants.lookup(I[3])];
      uint32_t &File = Files[{Place.Folder, Place.File}];
      if (!File)
        Strings.push_back(stringOf(Place, File = Binary->Bound++));
      I = {spv::OpLine, {File, Place.Line, Place.Column}};
    }
    Binary->Instructions.push_back(std::move(I));
  }
  auto AfterHeader =
      find_if(Binary->Instructions, [](const SpirvInstruction &I) {
        return !is_contained({spv::OpCapability, spv::OpExtension,
                              spv::OpExtInstImport, spv::OpMemoryModel,
                              spv::OpEntryPoint, spv::OpExecutionMode,
                              spv::OpExecutionModeId},
                             I.Opcode);
      });
  Binary->Instructions.insert(AfterHeader, Strings.begin(), Strings.end());
  return Binary->bytes();
}

} // namespace spirv_legalize
