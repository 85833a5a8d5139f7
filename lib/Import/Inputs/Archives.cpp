#include "Import/Inputs/Archives.h"
#include "Import/Inputs/Reader.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/Archive.h"

using namespace llvm;

namespace spirv_legalize {

bool isArchive(StringRef Bytes) {
  return identify_magic(Bytes) == file_magic::archive;
}

static Expected<SmallVector<std::string>> bitcodeInArchive(StringRef Bytes) {
  if (Bytes.starts_with(object::ThinArchiveMagic))
    return makeError("it is thin, and so has only the names of its members");
  std::unique_ptr<object::Archive> Archive;
  if (Error Cause = object::Archive::create({Bytes, ""}).moveInto(Archive))
    return Cause;
  SmallVector<std::string> Found;
  Error OfList = Error::success(), OfMembers = Error::success();
  for (const object::Archive::Child &Child : Archive->children(OfList)) {
    Expected<MemoryBufferRef> Member = Child.getMemoryBufferRef();
    if (!Member)
      OfMembers = joinErrors(std::move(OfMembers), Member.takeError());
    else
      Found.append(bitcodeIn(Member->getBuffer()));
  }
  if (Error Cause = joinErrors(std::move(OfList), std::move(OfMembers)))
    return Cause;
  if (Found.empty())
    return makeError("no member has bitcode");
  return Found;
}

Error ArchiveMembers::add(StringRef Bytes, StringRef Wanted,
                          LLVMContext &Context) {
  Expected<SmallVector<std::string>> Found = bitcodeInArchive(Bytes);
  if (!Found)
    return fail(Status::Refused,
                "the archive cannot be used: " + toString(Found.takeError()),
                "make it with `llvm-ar rc`, from files that were compiled with "
                "-emit-llvm or -flto");
  for (StringRef Bitcode : *Found)
    if (Error Cause = readModule(Bitcode, Wanted, Context)
                          .moveInto(Members.emplace_back()))
      return Cause;
  return Error::success();
}

std::unique_ptr<Module> ArchiveMembers::takeNeededBy(const Module &M) {
  auto IsNeeded = [&](const GlobalValue &Offered) {
    const GlobalValue *Wanted = M.getNamedValue(Offered.getName());
    return Wanted && Wanted->isDeclarationForLinker() &&
           !Wanted->hasExternalWeakLinkage() &&
           !Offered.isDeclarationForLinker() && !Offered.hasLocalLinkage();
  };
  auto Found = find_if(Members, [&](const std::unique_ptr<Module> &Member) {
    return any_of(Member->global_values(), IsNeeded);
  });
  if (Found == Members.end())
    return nullptr;
  std::unique_ptr<Module> Member = std::move(*Found);
  Members.erase(Found);
  return Member;
}

} // namespace spirv_legalize
