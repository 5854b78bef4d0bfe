#pragma once

#include "lowering/analysis/call_graph.h"

namespace enqlab {

enum class Space : std::uint8_t { Private, Local, Global, Constant, Varying };

/// The address spaces that a pointer can point into.
class SpaceSet {
public:
    SpaceSet() = default;
    explicit SpaceSet(Space space) : m_bits(1U << static_cast<unsigned>(space)) {}

    SpaceSet &operator|=(SpaceSet other) {
        m_bits |= other.m_bits;
        return *this;
    }

    [[nodiscard]] bool contains(Space space) const { return m_bits & SpaceSet(space).m_bits; }

    /// Varying for several. Global for none, which is a pointer that is only ever null.
    [[nodiscard]] Space space() const;

private:
    unsigned m_bits = 0;
};

/// The space of anything but `generic`.
[[nodiscard]] Space namedSpace(clang::LangAS space);
[[nodiscard]] bool isGenericPointer(clang::QualType type);

/// Infers where generic pointers point, by uniting all that flow into each other. Pointers that live in memory
/// (members, elements, variables whose address is taken) form one class, so no cast or union can hide a flow.
class PointerSpaces {
public:
    PointerSpaces(clang::ASTContext &context, const Slice &slice);

    /// These answer for any pointer, generic or not.
    [[nodiscard]] SpaceSet of(const clang::Expr *pointer) const;
    [[nodiscard]] SpaceSet of(const clang::VarDecl *pointer) const;
    [[nodiscard]] SpaceSet ofResult(const Routine &routine) const;
    [[nodiscard]] SpaceSet inMemory() const { return spacesOf(nullptr); }

    /// Whether some integer becomes a generic pointer, so that addresses must keep their space as integers too.
    [[nodiscard]] bool integersBecomePointers() const { return m_integersBecomePointers; }

private:
    /// A variable, a routine for its result, or an expression that is a source. Null stands for memory.
    using Node = const void *;

    void constrain(const clang::Stmt &node);
    void constrainCast(const clang::CastExpr &cast);
    void flow(const clang::Expr *value, Node into);
    void unite(Node a, Node b);
    [[nodiscard]] Node nodeOf(const clang::Expr *pointer) const;
    [[nodiscard]] Node nodeOfCast(const clang::CastExpr &cast) const;
    [[nodiscard]] Node nodeBehind(const clang::Expr *lvalue) const;
    [[nodiscard]] Node leader(Node node) const;
    [[nodiscard]] SpaceSet spacesOf(Node node) const;

    clang::ASTContext &m_context;
    const CallGraph &m_graph;
    std::map<Node, Node> m_parents;
    std::map<Node, SpaceSet> m_spaces;
    bool m_integersBecomePointers = false;
};

} // namespace enqlab
