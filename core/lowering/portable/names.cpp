#include "lowering/portable/names.h"

#include "lowering/portable/text.h"

namespace enqlab {
namespace {

std::string inAscii(llvm::StringRef name) {
    std::string plain = name.str();
    std::ranges::replace_if(plain, [](char each) { return !llvm::isAlnum(each); }, '_');
    return plain;
}

} // namespace

const std::string &Names::of(const clang::NamedDecl *declaration) {
    std::string &name = m_names[declaration->getCanonicalDecl()];
    if (name.empty()) {
        const std::string stem = inAscii(declaration->getName());
        const unsigned use = ++m_uses[stem];
        name = use == 1 ? "u_" + stem : concatenate("u", use, "_", stem);
    }
    return name;
}

std::string Names::ofField(const clang::FieldDecl *field) {
    const std::string stem = inAscii(field->getName());
    return !stem.empty() && stem == field->getName() ? "u_" + stem
                                                     : concatenate("u", field->getFieldIndex(), "_", stem);
}

std::string Names::make(llvm::StringRef stem) {
    return concatenate("enq_", stem, "_", m_made++);
}

} // namespace enqlab
