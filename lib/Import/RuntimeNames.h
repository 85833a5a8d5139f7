// Knows the functions of the runtimes of C, C++ and Rust. Their names are
// reserved by those languages, so no user's function can have one.

#ifndef SPIRV_LEGALIZE_IMPORT_RUNTIMENAMES_H
#define SPIRV_LEGALIZE_IMPORT_RUNTIMENAMES_H

#include "Kernel/Effects.h"
#include "Support/Diagnostics.h"

namespace spirv_legalize {

/// Whether F starts to unwind the stack.
bool isThrow(const llvm::Function &F);

/// Whether F throws, or ends the program.
bool isPanic(const llvm::Function &F);

/// Whether F starts a panic of Rust's.
bool isRustPanic(const llvm::Function &F);

/// The `#[panic_handler]` of a Rust program, if the module defines one.
llvm::Function *findPanicHandler(llvm::Module &M);

/// Whether F is in the standard library of C++.
bool isInStandardLibrary(const llvm::Function &F);
/// Whether F is in Rust's `core`, `alloc` or `std`.
bool isInRustLibrary(const llvm::Function &F);
/// Whether F is in Rust's `std`, and not in `core` or `alloc`.
bool isInRustStd(const llvm::Function &F);

/// Whether only a module that is linked in later can define F, which may then
/// do anything.
bool isForeign(const llvm::Function &F);

bool isFromJulia(const llvm::Module &M);

bool isAllocation(const llvm::Function &F);
bool isDeallocation(const llvm::Function &F);
bool isFileOutput(const llvm::Function &F);

bool allocatesException(const llvm::Value &V);
bool isErrorStream(const llvm::Value &V);

/// Takes `crate::name::h0123456789abcdef` to `crate::name`.
llvm::StringRef withoutRustHash(llvm::StringRef Demangled);

/// For a work-item that is about to fail. What it writes to the heap, to an
/// exception or to a stream is only the message, which no device can show.
/// `IsOwn` may know of further pointers that lead only to the item's own
/// memory.
LastingEffects
effectsBesideFailure(llvm::function_ref<bool(llvm::Value &)> IsOwn = nullptr);

/// Why no device can provide this declared function, if none can.
Verdict refusalOfRuntime(const llvm::Function &F);

} // namespace spirv_legalize

#endif
