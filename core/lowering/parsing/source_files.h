#pragma once

#include "model/program.h"

#include <clang/Basic/SourceManager.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <map>

namespace enqlab {

/// Text to put in place of some bytes of a file before Clang reads it.
struct SourceEdit {
    std::string path;
    unsigned offset = 0;
    unsigned length = 0;
    std::string text;
};

/// What Clang sees as the disk: the experiment's texts over the real files, with typographic spaces made plain.
class SourceFiles : public llvm::vfs::ProxyFileSystem {
public:
    SourceFiles(const LowerRequest &request, std::vector<SourceEdit> edits);

    llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine &path) override;

    [[nodiscard]] std::string absolutePath(llvm::StringRef path) const;
    [[nodiscard]] std::string sourcePath() const { return absolutePath(m_sourceName); }

    /// A location in a macro's body gives the place where the macro is used.
    [[nodiscard]] SourcePlace place(const clang::SourceManager &sources, clang::SourceLocation location) const;

    /// The character that the user typed there, or 0.
    [[nodiscard]] char32_t typedCharacter(const clang::SourceManager &sources, clang::SourceLocation location) const;

    [[nodiscard]] std::vector<SourceFile> includedFiles() const;

    /// One note for each file in which spaces were replaced.
    [[nodiscard]] const std::vector<Finding> &findings() const { return m_findings; }

private:
    [[nodiscard]] std::string userName(const std::string &path) const;
    [[nodiscard]] std::string withPlainSpaces(const std::string &path, std::string text);
    [[nodiscard]] llvm::StringRef typedText(const clang::SourceManager &sources, clang::FileID file) const;

    std::string m_sourceName;
    std::string m_directory;
    std::vector<SourceEdit> m_edits;
    std::map<std::string, std::string> m_typedTexts;
    std::vector<Finding> m_findings;
};

} // namespace enqlab
