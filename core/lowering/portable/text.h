#pragma once

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <string>
#include <vector>

namespace enqlab {

using Words = std::vector<std::string>;

template <typename... Parts>
[[nodiscard]] std::string concatenate(const Parts &...parts) {
    std::string text;
    llvm::raw_string_ostream stream(text);
    (stream << ... << parts);
    return text;
}

/// A function's, and the arguments that pass them on.
struct Parameters {
    Words declarations;
    Words names;

    void add(const std::string &type, const std::string &name) {
        declarations.push_back(type + " " + name);
        names.push_back(name);
    }

    /// A list for which the runtime has both macros.
    void addList(const char *list) {
        declarations.push_back(concatenate("ENQ_", list, "_PARAMETERS"));
        names.push_back(concatenate("ENQ_", list, "_ARGUMENTS"));
    }
};

[[nodiscard]] inline std::string commaList(const Words &words) {
    return llvm::join(words, ", ");
}

[[nodiscard]] inline std::string callText(llvm::StringRef function, const Words &arguments) {
    return concatenate(function, "(", commaList(arguments), ")");
}

[[nodiscard]] inline std::string castText(llvm::StringRef type, llvm::StringRef value) {
    return concatenate("((", type, ")(", value, "))");
}

/// A C string literal. Octal escapes end by themselves, and an escaped `?` starts no trigraph.
[[nodiscard]] inline std::string stringLiteral(llvm::StringRef bytes) {
    std::string text = "\"";
    for (const unsigned char byte : bytes) {
        if (llvm::isPrint(static_cast<char>(byte)) && byte != '"' && byte != '\\' && byte != '?')
            text += static_cast<char>(byte);
        else
            text += concatenate("\\", byte / 64, byte / 8 % 8, byte % 8);
    }
    return text + "\"";
}

} // namespace enqlab
