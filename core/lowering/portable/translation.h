#pragma once

#include "lowering/analysis/group_needs.h"
#include "lowering/parsing/unit.h"
#include "lowering/portable/shared_arguments.h"
#include "lowering/portable/storage.h"
#include "lowering/portable/type_writer.h"

namespace enqlab {

/// What all the writers of one portable program share.
class Translation {
public:
    Translation(Unit &unit, const Slice &slice, const PointerSpaces &spaces);

    /// Defines a function once for each distinct text, and gives its name. `rest` is its parameters and body.
    [[nodiscard]] std::string helper(llvm::StringRef stem, const std::string &result, const std::string &rest);

    /// Puts the text before all the user's code, once.
    void require(const std::string &definition);
    [[nodiscard]] const std::string &helpers() const { return m_helpers; }

    /// Refuses the program, and gives a placeholder so that the writers can go on to find more.
    std::string unsupported(clang::SourceLocation location, const std::string &what, const std::string &fix = {});

    /// With `volatile` and `restrict`.
    [[nodiscard]] std::string typeOf(const clang::VarDecl *variable);

    /// Makes the next line of the program count as this place in the user's text.
    [[nodiscard]] std::string lineMark(clang::SourceLocation location) const;

    [[nodiscard]] std::string functionName(const Routine &routine);

    /// A call with the hidden arguments in front.
    [[nodiscard]] std::string call(const Routine &routine, const Words &arguments);

    /// A block's value is a struct of this type.
    [[nodiscard]] std::string capturesType(const Routine &block);
    [[nodiscard]] std::string capturedType(const clang::VarDecl *variable);

    Unit &unit;
    const Slice &slice;
    const PointerSpaces &spaces;
    GroupAnalysis groups;
    Names names;
    Storage storage;
    TypeWriter types;
    SharedArguments shared;

private:
    std::string m_helpers;
    std::map<std::string, std::string> m_helperNames;
    std::set<std::string> m_required;
    std::set<const Routine *> m_capturesDefined;
};

} // namespace enqlab
