#pragma once

#include "model/trace.h"

#include <QWidget>

namespace enqlab {

/// The queue's slots in one generation, sorted by their state. A large queue has several slots to a square.
class SlotGrid : public QWidget {
    Q_OBJECT
public:
    SlotGrid();

    void setSlots(const Generation &inUse, std::uint64_t capacity);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Generation m_inUse;
    std::uint64_t m_capacity = 0;
};

} // namespace enqlab
