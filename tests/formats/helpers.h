#pragma once

#include "model/input_error.h"

#include <QString>

namespace enqlab::test {

/// What `action` returns, or "error: " and the message of its InputError.
template <typename Action>
QString answerOf(Action action) {
    try {
        return QString::fromStdString(action());
    } catch (const InputError &error) {
        return QString("error: ") + error.what();
    }
}

/// An expected "error: TEXT" is met by any error that holds the text.
inline bool meets(const QString &answer, const QString &expected) {
    const QString mark = "error: ";
    return expected.startsWith(mark) ? answer.startsWith(mark) && answer.contains(expected.sliced(mark.size()))
                                     : answer == expected;
}

} // namespace enqlab::test
