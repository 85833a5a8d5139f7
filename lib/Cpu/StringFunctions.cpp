// The searches, compares and copies of <string.h>, byte by byte.

#include "Cpu/Library.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace spirv_legalize {

namespace {

class StringWriter {
public:
  StringWriter(IRBuilderBase &B, Function &F)
      : B(B), F(F),
        SizeTy(F.getParent()->getDataLayout().getIntPtrType(F.getContext())) {}
  Value *write(StringRef Name, StringRef Shape);

private:
  using Test = function_ref<Value *(Value *At)>;
  Value *arg(unsigned At) const { return F.getArg(At); }
  Value *size(int64_t N) const { return ConstantInt::getSigned(SizeTy, N); }
  /// An integer argument, or no limit if the function has no such argument.
  Value *limit(unsigned At) {
    return At < F.arg_size() ? B.CreateZExtOrTrunc(arg(At), SizeTy) : size(-1);
  }
  Value *wanted() { return B.CreateTrunc(arg(1), B.getInt8Ty()); }
  Value *offset(Value *Base, Value *At) {
    return B.CreateGEP(B.getInt8Ty(), Base, At);
  }
  Value *byte(Value *Base, Value *At) {
    return B.CreateLoad(B.getInt8Ty(), offset(Base, At));
  }
  Value *found(Value *Holds, Value *At) {
    return B.CreateSelect(Holds, offset(arg(0), At),
                          Constant::getNullValue(arg(0)->getType()));
  }
  void copy(Value *To, Value *From, Value *Size) {
    B.CreateMemCpy(To, Align(1), From, Align(1), Size);
  }

  Value *search(Value *End, Test Stops);
  Value *length(Value *Text, Value *End);
  Value *findByte(Value *Bytes, Value *End, Value *Byte);
  Value *findLast(Value *End);
  Value *compare(bool EndsAtNull);
  Value *span(bool OfMembers);
  Value *findBytes(Value *Size, Value *Needle, Value *NeedleSize);
  Value *copyString(Value *To, StringRef Name);

  IRBuilderBase &B;
  Function &F;
  IntegerType *SizeTy;
};

} // namespace

/// The first number below End that stops the search, or else End.
Value *StringWriter::search(Value *End, Test Stops) {
  auto NewBlock = [&] { return BasicBlock::Create(F.getContext(), "", &F); };
  BasicBlock *Before = B.GetInsertBlock(), *Header = NewBlock(),
             *Body = NewBlock();
  B.CreateBr(Header);
  B.SetInsertPoint(Header);
  PHINode *At = B.CreatePHI(SizeTy, 2);
  At->addIncoming(size(0), Before);
  B.SetInsertPoint(Body);
  Value *Stopped = Stops(At);
  At->addIncoming(B.CreateAdd(At, size(1)), B.GetInsertBlock());
  BasicBlock *After = NewBlock();
  B.CreateCondBr(Stopped, After, Header);
  B.SetInsertPoint(Header);
  B.CreateCondBr(B.CreateICmpEQ(At, End), After, Body);
  B.SetInsertPoint(After);
  return At;
}

Value *StringWriter::findByte(Value *Bytes, Value *End, Value *Byte) {
  return search(
      End, [&](Value *At) { return B.CreateICmpEQ(byte(Bytes, At), Byte); });
}

Value *StringWriter::length(Value *Text, Value *End) {
  return findByte(Text, End, B.getInt8(0));
}

Value *StringWriter::findLast(Value *End) {
  auto Mirrored = [&](Value *At) { return B.CreateAdd(End, B.CreateNot(At)); };
  Value *Back = search(End, [&](Value *At) {
    return B.CreateICmpEQ(byte(arg(0), Mirrored(At)), wanted());
  });
  Value *Holds = B.CreateICmpNE(Back, End);
  return found(Holds, Mirrored(Back));
}

Value *StringWriter::compare(bool EndsAtNull) {
  Type *Ty = F.getReturnType();
  BasicBlock *Last = nullptr;
  Value *Difference = nullptr;
  auto *At = cast<PHINode>(search(limit(2), [&](Value *Next) {
    Value *Left = B.CreateZExt(byte(arg(0), Next), Ty);
    Difference = B.CreateSub(Left, B.CreateZExt(byte(arg(1), Next), Ty));
    Last = B.GetInsertBlock();
    Value *Differs = B.CreateIsNotNull(Difference);
    return EndsAtNull ? B.CreateOr(Differs, B.CreateIsNull(Left)) : Differs;
  }));
  PHINode *Result = B.CreatePHI(Ty, 2);
  Result->addIncoming(Constant::getNullValue(Ty), At->getParent());
  Result->addIncoming(Difference, Last);
  return Result;
}

Value *StringWriter::span(bool OfMembers) {
  Value *SetSize = length(arg(1), size(-1));
  return search(size(-1), [&](Value *At) {
    Value *Byte = byte(arg(0), At);
    Value *IsOther = B.CreateICmpEQ(findByte(arg(1), SetSize, Byte), SetSize);
    return OfMembers ? IsOther : B.CreateICmpUGE(B.CreateIsNull(Byte), IsOther);
  });
}

Value *StringWriter::findBytes(Value *Size, Value *Needle, Value *NeedleSize) {
  Value *Places = B.CreateBinaryIntrinsic(
      Intrinsic::usub_sat, B.CreateAdd(Size, size(1)), NeedleSize);
  Value *First = search(Places, [&](Value *Start) {
    Value *Equal = search(NeedleSize, [&](Value *At) {
      Value *Left = byte(arg(0), B.CreateAdd(Start, At));
      return B.CreateICmpNE(Left, byte(Needle, At));
    });
    return B.CreateICmpEQ(Equal, NeedleSize);
  });
  return found(B.CreateICmpNE(First, Places), First);
}

/// strncpy fills the rest with zeros, and all others end the string with one.
Value *StringWriter::copyString(Value *To, StringRef Name) {
  Value *Size = length(arg(1), limit(2));
  copy(To, arg(1), Size);
  Value *End = offset(To, Size);
  if (Name.ends_with("ncpy"))
    B.CreateMemSet(End, B.getInt8(0), B.CreateSub(limit(2), Size), Align(1));
  else
    B.CreateStore(B.getInt8(0), End);
  return Name.starts_with("stp") ? End : arg(0);
}

Value *StringWriter::write(StringRef Name, StringRef Shape) {
  auto Is = [&](StringRef Wanted, std::initializer_list<StringRef> Names) {
    return Shape == Wanted && is_contained(Names, Name);
  };
  if (Is("ippi", {"memcmp", "bcmp", "strncmp"}) || Is("ipp", {"strcmp"}))
    return compare(Name.starts_with("str"));
  if (Is("ip", {"strlen"}) || Is("ipi", {"strnlen"}))
    return length(arg(0), limit(1));
  if (Is("ppii", {"memchr"}) || Is("ppi", {"strchr"})) {
    Value *End = Name == "memchr"
                     ? limit(2)
                     : B.CreateAdd(length(arg(0), size(-1)), size(1));
    Value *At = findByte(arg(0), End, wanted());
    return found(B.CreateICmpNE(At, End), At);
  }
  if (Is("ppii", {"memrchr"}))
    return findLast(limit(2));
  if (Is("ppi", {"strrchr"}))
    return findLast(B.CreateAdd(length(arg(0), size(-1)), size(1)));
  if (Is("ipp", {"strspn", "strcspn"}))
    return span(Name == "strspn");
  if (Is("ppp", {"strpbrk"})) {
    Value *At = span(false);
    return found(B.CreateIsNotNull(byte(arg(0), At)), At);
  }
  if (Is("ppp", {"strstr"})) {
    Value *Size = length(arg(0), size(-1));
    return findBytes(Size, arg(1), length(arg(1), size(-1)));
  }
  if (Is("ppipi", {"memmem"}))
    return findBytes(limit(1), arg(2), limit(3));
  if (Is("ppp", {"strcpy", "stpcpy"}) || Is("pppi", {"strncpy", "stpncpy"}))
    return copyString(arg(0), Name);
  if (Is("ppp", {"strcat"}) || Is("pppi", {"strncat"}))
    return copyString(offset(arg(0), length(arg(0), size(-1))), Name);
  if (Is("pppi", {"memcpy", "mempcpy"}) || Is("pppii", {"__memcpy_chk"})) {
    copy(arg(0), arg(1), limit(2));
    return Name == "mempcpy" ? offset(arg(0), limit(2)) : arg(0);
  }
  if (Is("pppi", {"memmove"}) || Is("pppii", {"__memmove_chk"}))
    B.CreateMemMove(arg(0), Align(1), arg(1), Align(1), limit(2));
  else if (Is("ppii", {"memset"}) || Is("ppiii", {"__memset_chk"}))
    B.CreateMemSet(arg(0), wanted(), limit(2), Align(1));
  else if (Is("vpi", {"bzero", "explicit_bzero"}))
    B.CreateMemSet(arg(0), B.getInt8(0), limit(1), Align(1));
  else
    return nullptr;
  return arg(0);
}

Value *emitStringFunction(IRBuilderBase &B, Function &F) {
  return StringWriter(B, F).write(F.getName(), shapeOf(F));
}

} // namespace spirv_legalize
