// Parses the inputs into one verified module for an OpenCL target.

#ifndef SPIRV_LEGALIZE_IMPORT_INPUTS_READER_H
#define SPIRV_LEGALIZE_IMPORT_INPUTS_READER_H

#include "Support/Failure.h"
#include "llvm/IR/Module.h"

namespace spirv_legalize {

/// Bytes is bitcode, or an object file that may hold some.
llvm::SmallVector<std::string, 1> bitcodeIn(llvm::StringRef Bytes);

/// A module that names no target gets the layout of Wanted.
llvm::Expected<std::unique_ptr<llvm::Module>>
readModule(llvm::StringRef Bytes, llvm::StringRef Wanted,
           llvm::LLVMContext &Context);

/// Wanted may be empty if the module has an OpenCL triple, or none.
llvm::Error retarget(llvm::Module &M, llvm::StringRef Wanted);

llvm::Error link(llvm::Module &Into, std::unique_ptr<llvm::Module> Next);

/// Fails with Result if M does not pass LLVM's verifier.
llvm::Error verify(llvm::Module &M, Status Result, llvm::StringRef Message,
                   llvm::StringRef Hint);

} // namespace spirv_legalize

#endif
