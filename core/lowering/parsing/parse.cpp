#include "lowering/parsing/parse.h"

#include "lowering/parsing/diagnostics.h"
#include "lowering/parsing/macros.h"
#include "lowering/parsing/source_limits.h"
#include "model/installation.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>

namespace enqlab {
namespace {

/// All that the portable engine supplies, whatever the device.
constexpr std::array emulatedFeatures{"__opencl_c_device_enqueue",
                                      "__opencl_c_generic_address_space",
                                      "__opencl_c_program_scope_global_variables",
                                      "__opencl_c_pipes",
                                      "__opencl_c_atomic_order_acq_rel",
                                      "__opencl_c_atomic_order_seq_cst",
                                      "__opencl_c_atomic_scope_device",
                                      "__opencl_c_atomic_scope_all_devices",
                                      "__opencl_c_work_group_collective_functions"};

bool isOpenCl1(const BuildOptions &options) {
    return options.standard.starts_with("CL1");
}

std::vector<std::string> deviceFeatures(const LowerRequest &request) {
    const auto has = [&](const char *name) { return llvm::is_contained(request.device.extensions, name); };
    std::vector<std::string> features = request.device.extensions;
    if (request.options.standard == "CL3.0") {
        features.insert(features.end(), emulatedFeatures.begin(), emulatedFeatures.end());
        if (has("cl_khr_fp64"))
            features.emplace_back("__opencl_c_fp64");
        if (has("cl_khr_3d_image_writes"))
            features.emplace_back("__opencl_c_3d_image_writes");
        if (request.device.images)
            features.insert(features.end(), {"__opencl_c_images", "__opencl_c_read_write_images"});
    }
    return features;
}

std::vector<std::string> clangArguments(const LowerRequest &request, const SourceFiles &files) {
    const BuildOptions &options = request.options;
    const unsigned languageVersion = options.standard == "CL3.0" ? 300 : isOpenCl1(options) ? 100 : 200;
    std::vector<std::string> arguments{
        "-triple", request.device.addressBits == 32 ? "spir" : "spir64", "-x", "cl", "-cl-std=" + options.standard,
        "-finclude-default-header", "-fdeclare-opencl-builtins", "-nostdsysteminc", "-nobuiltininc",
        "-internal-isystem", dataPath("clang").string(), "-fno-caret-diagnostics",
        // Clang's header claims every extension for SPIR.
        "-U__SPIR__", "-U__SPIR64__", "-U__SPIR32__", "-U__IMAGE_SUPPORT__",
        "-D__OPENCL_VERSION__=" + std::to_string(std::max(request.device.version, languageVersion)),
        "-D__enq_bits_as(type,...)=__builtin_astype((__VA_ARGS__),type)",
        // Drivers built on a Clang before 16 only warn of these.
        "-Wno-error=int-conversion", "-Wno-error=incompatible-function-pointer-types", "-Wno-error=implicit-int",
        "-Wno-ignored-pragmas"};
    if (request.device.images)
        arguments.emplace_back("-D__IMAGE_SUPPORT__=1");
    std::string extensions = "-cl-ext=-all";
    for (const auto &feature : deviceFeatures(request)) {
        extensions += ",+" + feature;
        arguments.push_back("-D" + feature + "=1");
    }
    arguments.push_back(extensions);

    for (const auto &option : options.others)
        if (option == "-w" || option == "-Werror" || option == "-cl-single-precision-constant" ||
            option == "-cl-fast-relaxed-math")
            arguments.push_back(option);
    for (const auto &define : options.defines)
        if (!request.macroOverrides.contains(define.substr(0, define.find('='))))
            arguments.push_back("-D" + define);
    for (const auto &[name, value] : request.macroOverrides)
        arguments.push_back("-D" + name + "=" + std::to_string(value));
    for (const auto &directory : options.includeDirectories)
        arguments.push_back("-I" + files.absolutePath(directory));
    arguments.push_back("-I" + files.absolutePath("."));
    arguments.push_back(files.sourcePath());
    return arguments;
}

class ParseAction : public clang::ASTFrontendAction {
public:
    using Done = std::function<void(clang::ASTContext &, const MacroWatcher &, llvm::ArrayRef<clang::Token>)>;

    ParseAction(const LowerRequest &request, Leniency &leniency, Done done)
        : m_request(request), m_leniency(leniency), m_done(std::move(done)) {}

protected:
    std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance & /*compiler*/,
                                                          llvm::StringRef /*file*/) override {
        return std::make_unique<clang::ASTConsumer>();
    }

    void ExecuteAction() override {
        clang::CompilerInstance &compiler = getCompilerInstance();
        clang::Preprocessor &preprocessor = compiler.getPreprocessor();
        auto ownedMacros = std::make_unique<MacroWatcher>(preprocessor, m_request);
        const MacroWatcher &macros = *ownedMacros;
        preprocessor.addPPCallbacks(std::move(ownedMacros));
        const bool keepsText = m_request.engine == EngineKind::Native;
        if (keepsText)
            preprocessor.createPreprocessingRecord();
        std::vector<clang::Token> tokens;
        SourceLimits limits(preprocessor);
        preprocessor.setTokenWatcher([&](const clang::Token &token) {
            if (!limits.admits(token))
                return;
            if (keepsText)
                tokens.push_back(token);
            m_leniency.mend(compiler.getSema());
        });
        ASTFrontendAction::ExecuteAction();
        m_done(compiler.getASTContext(), macros, tokens);
        preprocessor.setTokenWatcher(nullptr);
    }

private:
    const LowerRequest &m_request;
    Leniency &m_leniency;
    Done m_done;
};

/// One pass of Clang. `inspect` also gets the edits that a further pass would need.
Analysis parseOnce(const LowerRequest &request, const std::vector<SourceEdit> &edits,
                   const std::function<void(Unit &, const std::vector<SourceEdit> &)> &inspect) {
    Analysis analysis;
    const auto files = llvm::makeIntrusiveRefCnt<SourceFiles>(request, edits);
    Leniency leniency(*files);
    DiagnosticCollector collector(request, *files, leniency, analysis);

    const std::vector<std::string> arguments = clangArguments(request, *files);
    std::vector<const char *> words;
    llvm::transform(arguments, std::back_inserter(words), [](const std::string &each) { return each.c_str(); });
    clang::CompilerInstance compiler;
    compiler.createDiagnostics(&collector, false);
    if (!clang::CompilerInvocation::CreateFromArgs(compiler.getInvocation(), words, compiler.getDiagnostics()))
        return analysis;
    compiler.createDiagnostics(&collector, false); // Again, now that the warning options are known.
    compiler.createFileManager(files);

    ParseAction action(request, leniency, [&](clang::ASTContext &context, const MacroWatcher &macros, auto tokens) {
        macros.describe(analysis);
        analysis.includedFiles = files->includedFiles();
        llvm::append_range(analysis.findings, files->findings());
        Unit unit{request, context, *files, analysis, compiler.getPreprocessor(), tokens};
        inspect(unit, leniency.edits());
    });
    compiler.ExecuteAction(action);
    return analysis;
}

bool parsesCleanly(const LowerRequest &request) {
    bool clean = false;
    (void)parseOnce(request, {}, [&](Unit &unit, const auto &) { clean = !unit.hasErrors(); });
    return clean;
}

/// Parses a second time if the first pass found edits that mend the source. `use` sees only the last pass.
Analysis parseAndMend(const LowerRequest &request, const std::function<void(Unit &)> &use) {
    std::vector<SourceEdit> edits;
    std::vector<Finding> warnings;
    bool again = false;
    Analysis analysis = parseOnce(request, {}, [&](Unit &unit, const std::vector<SourceEdit> &needed) {
        edits = needed;
        again = !edits.empty();
        if (!again)
            use(unit);
    });
    if (!again)
        return analysis;
    llvm::copy_if(analysis.findings, std::back_inserter(warnings),
                  [](const Finding &each) { return each.id == "non-portable-cast"; });
    return parseOnce(request, edits, [&](Unit &unit, const std::vector<SourceEdit> &stillNeeded) {
        for (Finding &finding : unit.analysis.findings)
            if (finding.id == "non-portable-cast" && !stillNeeded.empty())
                finding.severity = Severity::Error;
        llvm::append_range(unit.analysis.findings, warnings);
        use(unit);
    });
}

} // namespace

Analysis parse(const LowerRequest &request, const std::function<void(Unit &)> &use) {
    bool rejected = false;
    Analysis analysis = parseAndMend(request, [&](Unit &unit) {
        rejected = unit.hasErrors();
        use(unit);
    });
    LowerRequest other = request;
    other.options.standard = isOpenCl1(request.options) ? "CL2.0" : "CL1.2";
    if (!rejected || !parsesCleanly(other))
        return analysis;

    const Finding firstError =
        *llvm::find_if(analysis.findings, [](const Finding &each) { return each.severity == Severity::Error; });
    if (isOpenCl1(request.options)) {
        analysis.findings.insert(analysis.findings.begin(),
                                 {.id = "needs-opencl-c-2",
                                  .place = firstError.place,
                                  .title = "This is OpenCL C 2.0, but it is built as " + request.options.standard,
                                  .evidence = "Clang accepts the same source with -cl-std=CL2.0.",
                                  .fix = "Build with -cl-std=CL2.0. Without that option, drivers assume 1.2."});
        return analysis;
    }
    // Older code may use a name that 2.0 took, such as `pipe`.
    analysis = parseAndMend(other, use);
    analysis.findings.push_back(
        {.id = "read-as-opencl-c-1",
         .severity = Severity::Note,
         .place = firstError.place,
         .title = "The source was read as OpenCL C 1.2, since it is not valid as " + request.options.standard,
         .evidence = "As " + request.options.standard + ": " + firstError.title,
         .fix = "Build with -cl-std=CL1.2 to say so."});
    return analysis;
}

} // namespace enqlab
