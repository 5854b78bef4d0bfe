#include "formats/npy_file.h"

#include "formats/text.h"
#include "formats/value_text.h"

#include <algorithm>
#include <cstring>

namespace enqlab {
namespace {

constexpr std::string_view npyMagic = "\x93NUMPY";

/// In the order of Scalar.
constexpr auto npyCodes =
    std::to_array<std::string_view>({"i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", "f8"});

struct NpyRecord {
    struct Part {
        Scalar scalar = Scalar::Int;
        std::size_t offset = 0;
        bool bigEndian = false;
    };

    std::vector<Part> parts;
    std::size_t size = 0;
};

/// The text after a key of the header's Python dictionary, up to the next of the closing characters.
std::string_view npyEntry(std::string_view header, const std::string &key, std::string_view closers) {
    const auto start = header.find(':', header.find('\'' + key + '\''));
    if (start == std::string_view::npos)
        throw InputError("its header has no " + key);
    const auto rest = trimmed(header.substr(start + 1));
    return rest.substr(0, rest.find_first_of(closers));
}

void addNpyPart(NpyRecord &record, std::string_view type) {
    const auto code = type.substr(std::min<std::size_t>(type.size(), 1));
    if (code.starts_with('V')) { // Padding.
        record.size += std::min<std::uint64_t>(parseCount(code.substr(1)), 1 << 20);
        return;
    }
    const auto *const found = std::ranges::find(npyCodes, code == "b1" ? "u1" : code);
    if (found == npyCodes.end())
        throw InputError("its type " + inQuotes(type) + " is not an integer or a real number");
    const auto scalar = static_cast<Scalar>(found - npyCodes.begin());
    record.parts.push_back({scalar, record.size, type.starts_with('>')});
    record.size += scalarSize(scalar);
}

NpyRecord npyRecord(std::string_view header) {
    NpyRecord record;
    const bool structured = npyEntry(header, "descr", ",").starts_with('[');
    const auto description = npyEntry(header, "descr", structured ? ":" : ",");
    const auto pieces = splitAt(description.substr(0, description.rfind(']')), "'");
    // Quoted pieces are at the odd places: a type, or names and types in turn.
    for (std::size_t i = structured ? 3 : 1; i + 1 < pieces.size(); i += 4) {
        if (structured && (pieces[i - 1] != "," || !pieces[i + 1].starts_with(')')))
            throw InputError("its records are nested; save them with flat fields");
        addNpyPart(record, pieces[i]);
    }
    if (record.parts.empty())
        throw InputError("its header names no type of number");
    return record;
}

std::uint64_t npyRecordCount(std::string_view header, std::uint64_t most) {
    std::uint64_t count = 1;
    int longSides = 0;
    for (const auto piece : splitAt(npyEntry(header, "shape", ")"), "(,")) {
        const std::uint64_t side = piece.empty() ? 1 : parseCount(piece);
        if (side != 0 && count > most / side)
            throw InputError("it is cut short");
        count *= side;
        longSides += side > 1 ? 1 : 0;
    }
    if (longSides > 1 && npyEntry(header, "fortran_order", ",}") == "True")
        throw InputError("it is in Fortran order; save numpy.ascontiguousarray of it");
    return count;
}

std::string npyType(Scalar scalar) {
    return (scalarSize(scalar) == 1 ? "'|" : "'<") + std::string(npyCodes.at(static_cast<std::size_t>(scalar))) + '\'';
}

} // namespace

Bytes cellsFromNpy(std::string_view file, const ValueType &element) {
    constexpr std::size_t lengthAt = npyMagic.size() + 2;
    std::uint32_t length = 0;
    if (!file.starts_with(npyMagic) || file.size() < lengthAt + sizeof length)
        throw InputError("it is not a NumPy array file");
    const std::size_t lengthBytes = file[npyMagic.size()] == 1 ? 2 : 4;
    std::memcpy(&length, &file[lengthAt], lengthBytes);
    file.remove_prefix(lengthAt + lengthBytes);
    if (length > file.size())
        throw InputError("it is cut short");
    const auto header = file.substr(0, length);
    const auto data = file.substr(length);

    const NpyRecord record = npyRecord(header);
    const std::uint64_t count = npyRecordCount(header, data.size() / record.size);
    const auto fields = fieldsOf(element);
    const std::uint64_t numbers = count * record.parts.size();
    if (fields.empty() || numbers % fields.size() != 0)
        throw InputError("its " + std::to_string(numbers) + " numbers do not make whole cells of " +
                         std::to_string(fields.size()) + " each");
    Bytes bytes = zeroCells(element, numbers / fields.size());
    for (std::uint64_t i = 0; i < numbers; ++i) {
        const auto &part = record.parts[i % record.parts.size()];
        const auto size = static_cast<std::ptrdiff_t>(scalarSize(part.scalar));
        std::array<std::uint8_t, 8> stored{};
        std::copy_n(&data[(i / record.parts.size() * record.size) + part.offset], size, stored.begin());
        if (part.bigEndian)
            std::reverse(stored.begin(), stored.begin() + size);
        const Field &field = fields[i % fields.size()];
        storeScalar(field.scalar, fitted(loadScalar(part.scalar, stored.data()), field.scalar),
                    &bytes[(i / fields.size() * element.size) + field.offset]);
    }
    return bytes;
}

std::string cellsToNpy(const BufferContents &buffer) {
    const auto fields = fieldsOf(buffer.element);
    const auto kind = buffer.element.kind;
    std::string shape = std::to_string(cellCount(buffer)) + ',';
    std::string type = npyType(buffer.element.scalar);
    if (kind == ValueType::Kind::Vector) {
        shape += ' ' + std::to_string(fields.size());
    } else if (kind != ValueType::Kind::Scalar) {
        std::vector<std::string> parts;
        parts.reserve(fields.size());
        for (const auto &field : fields)
            parts.push_back("('" + field.name + "', " + npyType(field.scalar) + ')');
        type = '[' + joinedWith(parts) + ']';
    }

    // Version 3 allows a long header, and names in UTF-8.
    constexpr std::size_t preambleBytes = npyMagic.size() + 6;
    std::string header = "{'descr': " + type + ", 'fortran_order': False, 'shape': (" + shape + "), }";
    const bool plain = kind == ValueType::Kind::Scalar || kind == ValueType::Kind::Vector;
    const std::size_t start = plain ? preambleBytes - 2 : preambleBytes;
    header.append(63 - ((start + header.size()) % 64), ' ').push_back('\n');
    std::string file(npyMagic);
    file += {plain ? '\1' : '\3', '\0'};
    for (std::size_t shift = 0; file.size() < start; shift += 8)
        file += static_cast<char>(header.size() >> shift);
    file += header;
    file.reserve(file.size() + buffer.bytes.size());
    for (std::uint64_t cell = 0; cell < cellCount(buffer); ++cell) {
        for (const auto &field : fields) {
            const auto *const first = &buffer.bytes[(cell * buffer.element.size) + field.offset];
            file.append(first, first + scalarSize(field.scalar));
        }
    }
    return file;
}

} // namespace enqlab
