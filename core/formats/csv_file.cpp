#include "formats/csv_file.h"

#include "formats/text.h"
#include "formats/value_text.h"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace enqlab {
namespace {

struct CsvRow {
    std::size_t line = 0;
    std::vector<std::string> cells;
};

struct CsvTable {
    char separator = ',';
    std::vector<std::string> headings;
    std::vector<CsvRow> rows;
};

[[noreturn]] void failAtRow(const CsvRow &row, const std::string &problem) {
    throw InputError("line " + std::to_string(row.line) + ": " + problem);
}

std::vector<std::string> csvCells(std::string_view line, char separator) {
    std::vector<std::string> cells(1);
    bool quoted = false;
    for (const char c : line) {
        if (c == '"')
            quoted = !quoted;
        else if (c == separator && !quoted)
            cells.emplace_back();
        else
            cells.back() += c;
    }
    for (auto &cell : cells)
        cell = std::string(trimmed(replacedAll(cell, "\u00A0", " ")));
    if (separator == ' ')
        std::erase(cells, "");
    while (!cells.empty() && cells.back().empty())
        cells.pop_back();
    return cells;
}

/// Also one that is mistyped, which must not pass for a heading.
bool startsAsNumber(const std::string &cell) {
    const std::string plain = replacedAll(cell, "\u2212", "-");
    const auto first = plain.find_first_not_of("+-.(");
    return readNumber(cell) || (first != std::string::npos && plain[first] >= '0' && plain[first] <= '9');
}

bool isComment(std::string_view line) {
    line = trimmed(line);
    return line == "#" || line.starts_with("# ") || line.starts_with("sep=") || line.starts_with("```");
}

/// The last row decides, since titles above the numbers may hold any punctuation.
char csvSeparator(const std::vector<std::string_view> &lines) {
    for (const std::string_view line : std::views::reverse(lines)) {
        if (isComment(line) || line.find_first_of("0123456789") == std::string_view::npos)
            continue;
        for (const char separator : {';', '\t', '|', ',', ' '}) {
            if (csvCells(std::string(trimmed(line)) + "x", separator).size() > 1)
                return separator;
        }
        break;
    }
    return ',';
}

/// Above a single column, a spoilt first value looks like a heading, and skipping it would shift every cell.
void refuseDoubtfulHeading(const std::vector<CsvRow> &titles, const CsvRow &top) {
    if (titles.empty() || top.cells.size() != 1 || titles.back().line + 1 != top.line)
        return;
    const CsvRow &heading = titles.back();
    constexpr std::array missing{"n/a", "na", "null", "none", "-", "?"};
    const std::string &text = heading.cells.front();
    const bool followsAnother = titles.size() > 1 && titles[titles.size() - 2].line + 1 == heading.line;
    if (followsAnother || std::ranges::count(missing, lowerCased(text)) != 0 ||
        (text.starts_with('#') && text.find_first_of("/!?") != std::string::npos))
        failAtRow(heading, inQuotes(text) + " may be a heading, or a value that is not a number. Correct or remove it");
}

CsvTable csvTable(std::string_view text) {
    std::vector<std::string_view> lines;
    for (std::size_t start = 0; start < text.size(); start += lines.back().size() + 1)
        lines.push_back(text.substr(start, text.find('\n', start) - start));
    CsvTable table{.separator = csvSeparator(lines)};
    std::vector<CsvRow> titles;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        auto cells = csvCells(lines[i], table.separator);
        if (cells.empty() || isComment(lines[i]))
            continue;
        const bool isTitle = !startsAsNumber(cells.front()) &&
                             (table.separator == ' ' || std::ranges::none_of(cells, [](const std::string &cell) {
                                  return readNumber(replacedAll(cell, ",", ".")).has_value();
                              }));
        (table.rows.empty() && isTitle ? titles : table.rows).push_back({i + 1, std::move(cells)});
    }
    if (table.rows.empty())
        throw InputError("it holds no numbers");
    for (std::size_t line = std::max<std::size_t>(table.rows.front().line - 1, 1); line < table.rows.back().line;
         ++line) {
        if (trimmed(lines[line - 1]) == "\"\"") // How a single column has a cell with no value.
            failAtRow({line}, "a value is missing");
    }
    refuseDoubtfulHeading(titles, table.rows.front());
    if (!titles.empty())
        table.headings = titles.back().cells;
    return table;
}

/// In a single column of real numbers, "1,5" may be one number or two.
void refuseDoubtfulCommas(const CsvTable &table, const std::vector<Field> &fields) {
    if (table.separator != ',' || fields.size() != 1 || !isFloating(fields.front().scalar) || table.headings.size() > 1)
        return;
    const auto mayBeOne = [](const CsvRow &row) {
        return row.cells.size() <= 2 && row.cells.front().find('.') == std::string::npos &&
               (row.cells.size() == 1 || row.cells.back().find_first_not_of("0123456789") == std::string::npos);
    };
    const auto pair = std::ranges::find_if(table.rows, [](const CsvRow &row) { return row.cells.size() == 2; });
    if (pair != table.rows.end() && std::ranges::all_of(table.rows, mayBeOne))
        failAtRow(*pair,
                  inQuotes(joinedWith(pair->cells, ",")) +
                      " may be two numbers, or one with a decimal comma. Use decimal points, or head both columns");
}

/// The columns to read, in order: by name if the headings name every field, else all but a nameless first one, which
/// is a data frame's index.
std::vector<std::size_t> csvColumns(const CsvTable &table, const std::vector<Field> &fields, std::size_t width) {
    std::vector<std::string> headings;
    std::ranges::transform(table.headings, std::back_inserter(headings), lowerCased);
    std::vector<std::size_t> columns;
    const bool headed = headings.size() == width;
    std::vector<std::string> missing;
    for (const auto &field : fields) {
        const auto found = std::ranges::find(headings, lowerCased(field.name));
        if (!field.name.empty() &&
            static_cast<std::size_t>(found - headings.begin()) < std::min(width, headings.size()))
            columns.push_back(static_cast<std::size_t>(found - headings.begin()));
        else
            missing.push_back(field.name);
    }
    if (!columns.empty() && !missing.empty())
        failAtRow(table.rows.front(), "it has no number in a column headed " + joinedWith(missing, " or "));
    if (headings.size() >= width && missing.empty())
        return columns;
    const std::size_t first = headed && headings.front().empty() ? 1 : 0;
    columns.resize(width - first);
    std::iota(columns.begin(), columns.end(), first);
    if (columns.size() > 1 && table.rows.size() > 1 && columns.size() % fields.size() != 0)
        failAtRow(table.rows.front(), "it has " + std::to_string(columns.size()) +
                                          " columns, but a cell of the buffer has " + std::to_string(fields.size()) +
                                          " numbers");
    return columns;
}

Number csvNumber(std::string cell, Scalar scalar, char separator) {
    const auto mark = cell.find_first_of(".,");
    if (mark == std::string::npos)
        return parseScalar(cell, scalar);
    const std::size_t digitsBefore = mark - (cell.starts_with('-') ? 1 : 0);
    const bool looksGrouped = cell.size() - mark == 4 && digitsBefore >= 1 && digitsBefore <= 3 &&
                              cell[mark - digitsBefore] != '0' &&
                              cell.find_first_not_of("0123456789", mark + 1) == std::string::npos;
    // Semicolons go with decimal commas, and other separators with decimal points.
    const bool isUsualMark = (cell[mark] == ',') == (separator == ';');
    if (looksGrouped && (!isFloating(scalar) || !isUsualMark))
        throw InputError(inQuotes(cell) + " may have a decimal mark or a thousands separator. Save numbers without "
                                          "thousands separators, with decimal points, and with commas between them");
    std::string pointed = cell;
    pointed[mark] = '.';
    return parseScalar(readNumber(pointed) ? pointed : cell, scalar);
}

} // namespace

Bytes cellsFromCsv(std::string_view text, const ValueType &element) {
    const CsvTable table = csvTable(text);
    const auto fields = fieldsOf(element);
    if (fields.empty())
        throw InputError("the buffer's cells hold no numbers");
    refuseDoubtfulCommas(table, fields);
    const CsvRow &top = table.rows.front();
    const auto columns = csvColumns(table, fields, top.cells.size());

    std::vector<Number> numbers;
    for (const auto &row : table.rows) {
        if (row.cells.size() != top.cells.size())
            failAtRow(row, "it has " + counted(row.cells.size(), "value") + ", but line " + std::to_string(top.line) +
                               " has " + std::to_string(top.cells.size()));
        try {
            for (const auto column : columns)
                numbers.push_back(
                    csvNumber(row.cells[column], fields[numbers.size() % fields.size()].scalar, table.separator));
        } catch (const InputError &error) {
            failAtRow(row, error.what());
        }
    }
    return packCells(element, numbers);
}

std::string csvLine(const std::vector<std::string> &cells) {
    std::string line;
    for (const auto &cell : cells) {
        const bool looksLikeFormula =
            (cell.find_first_of("\t\r") == 0 || trimmed(cell).find_first_of("=+-@") == 0) && !readNumber(cell);
        const std::string text = looksLikeFormula ? '\'' + cell : cell;
        const bool needsQuotes = text.find_first_of(",;\"\t\r\n") != std::string::npos;
        line.append(&cell == cells.data() ? "" : ",")
            .append(needsQuotes ? '"' + replacedAll(text, "\"", "\"\"") + '"' : text);
    }
    return line + '\n';
}

std::string cellsToCsv(const BufferContents &buffer) {
    const auto fields = fieldsOf(buffer.element);
    std::string text;
    const auto addRow = [&](auto textOf) {
        for (const auto &field : fields)
            text.append(textOf(field)).push_back(&field == &fields.back() ? '\n' : ',');
    };
    if (fields.size() > 1)
        addRow([](const Field &field) { return field.name; });
    for (std::uint64_t cell = 0; cell < cellCount(buffer); ++cell)
        addRow([&](const Field &field) { return numberText(fieldValue(buffer, cell, field)); });
    return text;
}

} // namespace enqlab
